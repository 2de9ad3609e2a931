/* Bytes that stay in place until all go at once.  All zeros is empty. */
#ifndef ARENA_H
#define ARENA_H

#include "base/span.h"

struct arena {
	struct chunk *chunks; /* the newest first */
	char *bytes;	      /* of that one */
	size_t at, size, older_size;
};

void arena_grow(struct arena *, size_t len);

/* Drops them, and keeps some memory for the next ones. */
void arena_clear(struct arena *);
void arena_free(struct arena *);

/* Drops what was taken since the arena was copied, and not cleared. */
void arena_rewind(struct arena *, struct arena copy);

/* Makes sure that takings of so much in all will lie side by side. */
static inline void
arena_reserve(struct arena *a, size_t len)
{
	if (len >= a->size - a->at)
		arena_grow(a, len);
}

/* Takes from what is reserved.  It is padded, as simd.h asks. */
static inline void *
arena_take(struct arena *a, size_t len)
{
	a->at += len;
	return a->bytes + a->at - len;
}

static inline struct span
arena_copy(struct arena *a, struct span s)
{
	arena_reserve(a, s.len);
	return (struct span){ memcpy(arena_take(a, s.len), s.p, s.len), s.len };
}

static inline size_t
arena_used(const struct arena *a)
{
	return a->older_size + a->at;
}

#endif
