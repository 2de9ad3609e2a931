#include "window.h"
#include "base/alloc.h"

enum { FIRST_TRIM = 256 };

static void
append(struct window *w, const struct episode *e)
{
	w->episodes = grow(w->episodes, w->count, &w->capacity, sizeof(*e));
	w->episodes[w->count] = *e;
	w->episodes[w->count].has &= ~HAS(ABORTED); /* it was counted at once */
	w->episodes[w->count++].actions = arena_copy(&w->actions, e->actions);
}

/* It trims in bulk, since rows that went through sort come in any order. */
void
window_add(struct window *w, const struct episode *e, uint64_t wanted)
{
	append(w, e);
	if (w->count > w->trim_at + FIRST_TRIM && w->count > wanted)
		window_trim(w, wanted);
}

/* As a directory lists its workers, however the rows were sorted. */
static int
compare_sources(const void *a, const void *b, void *episodes)
{
	uint64_t i = ((const struct keyed *)a)->index,
		 j = ((const struct keyed *)b)->index;
	const struct episode *e = episodes;
	int order = strverscmp(e[i].source->name, e[j].source->name);

	return order != 0 ? order : (i > j) - (i < j);
}

struct keyed *
window_order(const struct window *w)
{
	struct keyed *order = xcalloc(w->count + 1, sizeof(*order));

	for (size_t i = 0; i < w->count; i++)
		order[i] =
		    (struct keyed){ order_of(&w->episodes[i]), .index = i };
	sort_keyed(order, w->count);
	for (size_t i = 0, j; i < w->count; i = j) {
		for (j = i + 1; j < w->count && order[j].key == order[i].key;
		    j++)
			continue;
		if (j > i + 1)
			qsort_r(order + i, j - i, sizeof(*order),
			    compare_sources, w->episodes);
	}
	return order;
}

void
window_trim(struct window *w, uint64_t wanted)
{
	struct keyed *order = window_order(w);
	struct window kept = {};
	size_t first = w->count;

	while (first > 0 && wanted > 0)
		wanted -= !has_failed(&w->episodes[order[--first].index]);
	for (size_t i = first; i < w->count; i++)
		append(&kept, &w->episodes[order[i].index]);
	kept.trim_at = 4 * kept.count;
	free(order);
	window_free(w);
	*w = kept;
}

void
window_free(struct window *w)
{
	free(w->episodes);
	arena_free(&w->actions);
}
