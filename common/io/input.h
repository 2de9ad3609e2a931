/* One operand, read in blocks that readers look at in place. */
#ifndef INPUT_H
#define INPUT_H

#include "base/buffer.h"
#include "base/diag.h"
#include "io/compression.h"

struct input {
	/* The unread bytes.  A NUL and SIMD_PAD readable bytes follow. */
	char *next, *end;
	struct place place;
	bool failed;   /* and said so: nothing more need be reported */
	bool rejected; /* and what was read of it is of no use */

	/* For lines.h. */
	char *window;	/* the 64 bytes in which the next line end is sought */
	uint64_t marks; /* its unusual bytes that are not yet passed */
	bool seen_text, after_cr, unterminated;

	int fd, file; /* they differ under a decompressor */
	bool regular, ended;
	bool may_be_empty; /* then input_open() says nothing of it */
	bool tentative;	   /* a block that may have to be read again */
	off_t origin, size;
	uint64_t offset; /* of end, in the uncompressed input */
	uint64_t furthest;
	uint64_t stored; /* how much of file has been consumed */
	struct buffer buffer;
	struct coder coder;

	/* Each may be NULL. */
	struct output *pending; /* flushed before the input is waited for */
	struct progress *progress;
};

/*
 * Opens in->place.file; the rest is zeros, but for the gate, a buffer to
 * reuse and the last two fields.  False, with a message, if there is nothing
 * to read.  It must be closed either way, which leaves the buffer to free.
 */
bool input_open(struct input *);
void input_close(struct input *);

/* Adds to the unread bytes, which may move.  False at the end. */
bool input_more(struct input *);

/* Notes that the reading has come so far. */
void input_reach(struct input *, uint64_t offset);

/* Makes these the unread bytes; the last of them is the last one read. */
void input_put_back(struct input *, struct span);

/* Gives the whole input up, with one message that names no line. */
PRINTF_LIKE(2) void input_reject(struct input *, const char *, ...);

/* Random access, which only a plain regular file has. */
uint64_t input_size(const struct input *);
bool input_peek_at(const struct input *, uint64_t offset, void *, size_t);
void input_seek(struct input *, uint64_t offset);

/*
 * Waits until all that was read before has been taken, after which a reader
 * may use shared state.  False in a tentative block, which is then given up.
 */
static inline bool
input_sync(const struct input *in)
{
	return gate_opens(&in->place);
}

/* Where from p on the kernel copies the bytes at this offset fastest. */
static inline char *
input_aligned(const struct input *in, uint64_t offset, char *p)
{
	return p + ((uint64_t)in->origin + offset - (uintptr_t)p) % CACHE_LINE;
}

/* For a reader's message about another line than the latest; 0 is none. */
static inline struct place
input_place(const struct input *in, uint64_t line)
{
	return (struct place){ in->place.file, line, .gate = in->place.gate };
}

static inline struct span
input_unread(const struct input *in)
{
	return span_between(in->next, in->end);
}

static inline uint64_t
input_tell(const struct input *in)
{
	return in->offset - input_unread(in).len;
}

/* Reads until count bytes are unread.  False if the input ends first. */
static inline bool
input_want(struct input *in, size_t count)
{
	while (input_unread(in).len < count)
		if (!input_more(in))
			return false;
	return true;
}

#endif
