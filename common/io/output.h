/*
 * Buffered, checked writing.  Hot loops keep a cursor of their own: they
 * start at next, call output_room() before each short piece, and store the
 * cursor back when a whole row stands.  No message may be given in between.
 */
#ifndef OUTPUT_H
#define OUTPUT_H

#include <sys/stat.h>

#include <stdint.h>

#include "io/compression.h"

enum { OUTPUT_ROOM = 128 }; /* bytes that output_room() promises */

struct output {
	char *start, *next, *limit;
	int fd; /* -1: the temporary is opened for each write */
	const char *name, *temporary;
	struct stat file;
	bool widened;
	struct coder coder;
	/* A thread's share of another output is written in its turn. */
	struct turn *turn;
	uint64_t ticket;
};

/* Standard output for NULL or "-".  A file is replaced; see replace.h. */
void output_open(struct output *, const char *path);

/* A file that holds no descriptor, so that there can be any number. */
void output_open_file(struct output *, const char *path, size_t buffer_size);

void output_open_share(
    struct output *, const struct output *whole, struct turn *);

/* Writes a share in its ticket's turn, and passes that. */
void output_pass_turn(struct output *share);

[[gnu::returns_nonnull]] char *output_spill(struct output *, char *cursor);
[[gnu::returns_nonnull]] char *output_copy(
    struct output *, char *cursor, struct span);
void output_write(struct output *, struct span);
[[gnu::format(printf, 2, 3)]] void output_printf(
    struct output *, const char *, ...);
void output_flush(struct output *);
void output_close(struct output *);

/* Whether reading this file would mean reading or losing our own result. */
bool output_overwrites(const struct output *, const struct stat *);

static inline char *
output_room(struct output *out, char *cursor)
{
	return __builtin_expect(cursor > out->limit, 0) ?
	    output_spill(out, cursor) :
	    cursor;
}

#endif
