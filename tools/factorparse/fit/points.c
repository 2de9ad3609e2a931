#include <sys/param.h>

#include "base/alloc.h"
#include "fit/points.h"
#include "number/stats.h"

enum { WORTH_A_CREW = 100000, PIECE_MAX = 256 }; /* times */

/* A list of pieces, the newest first, so that no time is ever copied. */
struct times {
	struct times *older;
	uint32_t count, capacity;
	double at[];
};

static inline uint32_t *
find_slot(const struct points *p, uint64_t bytes)
{
	size_t i =
	    bytes * 0x9e3779b97f4a7c15 >> (__builtin_clzll(p->slot_count) + 1);

	while (p->slots[i] > 0 && p->at[p->slots[i] - 1].bytes != bytes)
		i = (i + 1) & (p->slot_count - 1);
	return &p->slots[i];
}

static void
double_slots(struct points *p)
{
	if (p->slot_count > UINT32_MAX)
		out_of_memory();
	free(p->slots);
	p->slot_count = p->slot_count > 0 ? 2 * p->slot_count : 4096;
	p->slots = xcalloc(p->slot_count, sizeof(*p->slots));
	for (uint32_t i = 0; i < p->count; i++)
		*find_slot(p, p->at[i].bytes) = i + 1;
}

static inline struct point *
point_of(struct points *p, uint64_t bytes)
{
	uint32_t *slot;

	if (2 * p->count >= p->slot_count)
		double_slots(p);
	if (*(slot = find_slot(p, bytes)) == 0) {
		p->at = grow(p->at, p->count, &p->capacity, sizeof(*p->at));
		p->at[p->count++] = (struct point){ .bytes = bytes };
		*slot = (uint32_t)p->count;
	}
	return &p->at[*slot - 1];
}

static struct times *
add_piece(struct arena *arena, struct times *older)
{
	uint32_t capacity =
	    older != NULL ? MIN(2 * older->capacity, PIECE_MAX) : 1;
	size_t size = sizeof(*older) + capacity * sizeof(double);
	struct times *piece;

	arena_reserve(arena, size);
	piece = arena_take(arena, size);
	*piece = (struct times){ older, 0, capacity };
	return piece;
}

void
points_add(
    struct points *p, struct arena *arena, const struct timing *t, size_t count)
{
	p->time_count += count;
	for (; count > 0; count--, t++) {
		struct point *point = point_of(p, t->bytes);
		struct times *times = point->times;

		if (times == NULL || times->count == times->capacity)
			point->times = times = add_piece(arena, times);
		times->at[times->count++] = t->seconds;
		point->n += t->n;
	}
}

void
points_move(struct points *to, struct points *from)
{
	if (to->count == 0) {
		*to = *from;
		*from = (struct points){};
	}
	for (size_t i = 0; i < from->count; i++) {
		struct point *point = point_of(to, from->at[i].bytes);
		struct times *oldest = from->at[i].times;

		while (oldest->older != NULL)
			oldest = oldest->older;
		oldest->older = point->times;
		point->times = from->at[i].times;
		point->n += from->at[i].n;
	}
	to->time_count += from->time_count;
	points_clear(from);
}

struct medians {
	struct points *points;
	atomic_size_t next;
};

static void
take_medians(void *context, unsigned)
{
	struct medians *m = context;
	struct keyed *values = NULL;
	size_t capacity = 0;

	for (size_t i; (i = m->next++) < m->points->count;) {
		struct point *point = &m->points->at[i];
		size_t count = 0;

		for (struct times *t = point->times; t != NULL; t = t->older) {
			if (count + t->count > capacity)
				values = xreallocarray(values,
				    capacity = 2 * count + t->count,
				    sizeof(*values));
			for (size_t j = 0; j < t->count; j++)
				values[count++].value = t->at[j];
		}
		point->seconds = median(values, count);
	}
	free(values);
}

static int
compare_sizes(const void *left, const void *right)
{
	const struct point *a = left, *b = right;

	return (a->bytes > b->bytes) - (a->bytes < b->bytes);
}

void
points_settle(struct points *p, unsigned jobs)
{
	free(p->slots);
	p->slots = NULL;
	crew_run(p->time_count - p->count > WORTH_A_CREW ? jobs : 1,
	    take_medians, &(struct medians){ .points = p });
	if (p->count > 1)
		qsort(p->at, p->count, sizeof(*p->at), compare_sizes);
}

void
points_clear(struct points *p)
{
	free(p->at);
	free(p->slots);
	*p = (struct points){};
}
