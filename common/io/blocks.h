/*
 * A large input on every core.  Each thread takes a block, runs the reader's
 * own step over it, hands the records on in its turn, formats them, and writes
 * them in its turn.  While it waits for a turn, it reads one more block.
 *
 * At a block that has anything to report, the threads stop and the same step
 * reads it again in the ordinary way, so neither the results nor the messages
 * depend on the threads.
 */
#ifndef BLOCKS_H
#define BLOCKS_H

#include "io/feed.h"
#include "io/input.h"

/* The tests make it tiny, so that every seam is tried. */
#ifndef BLOCK_SIZE
#define BLOCK_SIZE (128 << 10)
#endif

enum { WORTH_THREADS = 16 * BLOCK_SIZE };

struct scanner {
	/* Reads a few records.  False at the end of the input, or the block. */
	bool (*step)(void *state, struct input *, struct feed *);

	/*
	 * A block holds whole records of this size, and its padding is what
	 * follows them in the input.  If it is 0, a block holds whole lines.
	 */
	size_t record_size;
	/* It starts at this newline and what follows; if NULL, at any line. */
	const char *boundary;

	/*
	 * A copy of the state or of a copy; NULL if a block cannot start here.
	 * Without this function the threads share the state, and only read it.
	 */
	void *(*fork)(const void *state, struct input *block);
	void (*free)(void *copy);

	/* Unless NULL, in the block's turn.  False if it must be read again. */
	bool (*join)(void *state, void *copy);
};

/* Calls step until the input ends, or the feed wants no more. */
void blocks_scan(
    struct input *, struct feed *, const struct scanner *, void *state);

#endif
