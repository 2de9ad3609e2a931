/* One operand, read in blocks that readers look at in place. */
#ifndef INPUT_H
#define INPUT_H

#include <sys/stat.h>

#include "diag.h"
#include "span.h"

struct input {
	/* The unread bytes.  A NUL and SIMD_PAD readable bytes follow. */
	char *next, *end;
	struct place place;
	bool failed;   /* and said so: nothing more need be reported */
	bool rejected; /* and what was read of it is of no use */

	/* For a reader that holds records back; may be NULL. */
	void (*before_waiting)(void *context);
	void *context;

	/* For lines.h. */
	char *window;	/* the 64 bytes in which the next line end is sought */
	uint64_t marks; /* its unusual bytes that are not yet passed */
	bool seen_text, after_cr, unterminated;

	int fd, file; /* they differ under a decompressor */
	bool regular, ended;
	off_t origin, size;
	uint64_t offset; /* of end, in the uncompressed input */
	uint64_t stored; /* how much of file has been consumed */
	char *buffer;
	size_t capacity;
	const struct compression *compression;
	pid_t decompressor;
	struct readahead *ahead;
};

typedef void input_reader(struct input *);

/* Opens path, gives it to the reader unless it is empty, and closes it. */
void input_read(const char *path, input_reader *);

/* A usage error if the output would overwrite this input. */
bool input_stat(const char *path, struct stat *);

/* Adds to the unread bytes, which may move.  False at the end. */
bool input_more(struct input *);

/* Gives the whole input up, with one message that names no line. */
void input_reject(struct input *, const char *, ...) PRINTF_LIKE(2);

/* Random access, which only a plain regular file has. */
uint64_t input_size(const struct input *);
bool input_peek_at(const struct input *, uint64_t offset, void *, size_t);
void input_seek(struct input *, uint64_t offset);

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
