/* Compressed files, read through the programs that made them. */
#ifndef DECOMPRESS_H
#define DECOMPRESS_H

#include <sys/types.h>

#include "span.h"

struct compression {
	const char *suffix, *program, *package;
	struct span magic;
};

const struct compression *compression_by_name(const char *path);

/* The one whose magic number agrees with these bytes as far as both go. */
const struct compression *compression_by_start(struct span);

/* Returns the pipe that carries file's contents, or -1 with errno set. */
int decompress_start(const struct compression *, int file, pid_t *);

/* Waits for the program and returns whether it succeeded. */
bool decompress_wait(pid_t);

#endif
