/* What the libFuzzer targets share. */
#ifndef FUZZ_H
#define FUZZ_H

#include <sys/mman.h>

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "input.h"
#include "tags.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void
require(bool condition)
{
	if (!condition)
		abort();
}

/* Reads every byte, so that the sanitizer sees a span that is not one. */
static inline void
touch(struct span s)
{
	static volatile char sink;

	for (size_t i = 0; i < s.len; i++)
		sink = (char)(sink ^ s.p[i]);
}

/* Gives the data to the reader as a file. */
static inline int
fuzz_reader(const uint8_t *data, size_t size, input_reader *reader)
{
	static char path[32];
	static int fd = -1;

	if (fd == -1) {
		fd = memfd_create("input", 0);
		snprintf(path, sizeof(path), "/proc/self/fd/%d", fd);
	}
	require(ftruncate(fd, 0) == 0 &&
	    pwrite(fd, data, size, 0) == (ssize_t)size);
	input_read(path, reader);
	tags_free();
	return 0;
}

#endif
