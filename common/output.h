/*
 * Buffered, checked writing.  Hot loops keep a cursor of their own: they
 * start at next, call output_room() before each short piece, and store the
 * cursor back when a whole row stands.  No message may be given in between.
 */
#ifndef OUTPUT_H
#define OUTPUT_H

#include <sys/stat.h>

#include "span.h"

enum { OUTPUT_ROOM = 128 }; /* bytes that output_room() promises */

struct output {
	char *start, *next, *limit;
	int fd; /* -1: the temporary is opened for each write */
	const char *name, *temporary;
};

/* Standard output, or the file of -o. */
extern struct output standard_output;

void output_open_standard(const char *path);

/* A file that holds no descriptor, so that there can be any number. */
void output_open_file(struct output *, const char *path, size_t buffer_size);

char *output_spill(struct output *, char *cursor)
    __attribute__((returns_nonnull));
char *output_copy(struct output *, char *cursor, struct span)
    __attribute__((returns_nonnull));
void output_write(struct output *, struct span);
void output_printf(struct output *, const char *, ...)
    __attribute__((format(printf, 2, 3)));
void output_flush_standard(void);
void output_close(struct output *);

/* If not, no input can be overwritten. */
bool output_writes_files(void);

/* Whether reading this file would mean reading or losing our own result. */
bool output_overwrites(const struct stat *);

static inline char *
output_room(struct output *out, char *cursor)
{
	return __builtin_expect(cursor > out->limit, 0) ?
	    output_spill(out, cursor) :
	    cursor;
}

#endif
