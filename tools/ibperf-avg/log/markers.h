/*
 * Finds the producers' markers in a line.  A marker has two bytes or more, and
 * starts with '#', '[' or a letter; with a small letter, it must start a word.
 * markers_index() asserts this.
 */
#ifndef MARKERS_H
#define MARKERS_H

#include "base/simd.h"
#include "base/span.h"

struct marker {
	struct span text;
	uint64_t head, mask; /* of its first eight bytes */
	unsigned producer;
	enum marker_kind { STARTS_LINE, SECOND_WORD, STARTS_FAILURE } kind;
};

struct markers {
	struct marker at[256];
	size_t count;
	/* For each of the first bytes: bit i % 64 if marker i has it. */
	uint64_t candidates[3][256];
};

void markers_index(struct markers *);

/* Where a marker can start in 64 bytes that do not start the line. */
static inline uint64_t
marker_starts(const char *p)
{
	uint64_t large = 0, small = 0;

#pragma GCC unroll 4
	for (unsigned i = 0; i < 64; i += 16) {
		bytes16 bytes = load16(p + i);

		large |= bits16(within(bytes, 'A', '[') | (bytes == '#')) << i;
		small |= bits16(within(bytes, 'a', 'z')) << i;
	}
	return large | (small & ~(small << 1 | (p[-1] >= 'a' && p[-1] <= 'z')));
}

/* A bit for each marker that may be at p. */
static inline uint64_t
marker_candidates(const struct markers *m, const char *p)
{
	const unsigned char *byte = (const unsigned char *)p;

	return m->candidates[0][byte[0]] & m->candidates[1][byte[1]] &
	    m->candidates[2][byte[2]];
}

/* Whether padded text starts with the marker. */
static inline bool
marker_matches(const struct marker *marker, struct span text)
{
	return (load8(text.p) & marker->mask) == marker->head &&
	    text.len >= marker->text.len &&
	    (marker->text.len <= 8 ||
		memcmp(text.p, marker->text.p, marker->text.len) == 0);
}

#endif
