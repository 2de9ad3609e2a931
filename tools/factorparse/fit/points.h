/* Measured times, gathered by message size. */
#ifndef POINTS_H
#define POINTS_H

#include "read/read.h"

struct point {
	uint64_t bytes;
	uint64_t n; /* of the samples that the times stand for */
	union {
		struct times *times;
		double seconds; /* their median, in the end */
	};
};

/* All zeros is empty. */
struct points {
	struct point *at;
	size_t count, capacity;
	uint32_t *slots; /* a hash table of each point's index + 1 */
	size_t slot_count;
	size_t time_count;
};

/* The times are kept in the arena, and stay there when they are moved. */
void points_add(
    struct points *, struct arena *, const struct timing *, size_t count);

/* Moves all times of from, which is then empty. */
void points_move(struct points *to, struct points *from);

/* Sorts by size and leaves only the medians.  Nothing can be added after it. */
void points_settle(struct points *, unsigned jobs);

void points_clear(struct points *);

#endif
