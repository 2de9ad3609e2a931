#include "last.h"
#include "alloc.h"
#include "keymap.h"
#include "sort.h"

enum { FIRST_TRIM = 64 };

/* Trimmed in bulk, since rows that went through sort come in any order. */
struct window {
	struct episode *episodes;
	size_t count, capacity, trim_at;
	struct buffer actions; /* the episodes', end to end */
	bool unordered;
};

static struct keymap windows; /* by origin */
static struct window *current;
static uint64_t current_serial;

static void
append(struct window *w, const struct episode *episode)
{
	w->unordered |=
	    w->count > 0 && episode->number < w->episodes[w->count - 1].number;
	w->episodes =
	    grow(w->episodes, w->count, &w->capacity, sizeof(*episode));
	w->episodes[w->count++] = *episode;
	buffer_add(&w->actions, episode->actions);
}

/* The buffer moves as it grows, so only the lengths hold meanwhile. */
static void
point_at_actions(struct window *w)
{
	const char *p = w->actions.data;

	for (size_t i = 0; i < w->count; p += w->episodes[i++].actions.len)
		w->episodes[i].actions.p = p;
}

static void
free_window(struct window *w)
{
	free(w->episodes);
	buffer_free(&w->actions);
}

static void
trim(struct window *w, uint64_t wanted)
{
	struct keyed *order = xreallocarray(NULL, w->count, sizeof(*order));
	struct window kept = { 0 };
	size_t first = w->count;

	point_at_actions(w);
	for (size_t i = 0; i < w->count; i++)
		order[i] =
		    (struct keyed){ .key = w->episodes[i].number, .index = i };
	if (w->unordered)
		sort_keyed(order, w->count);
	while (first > 0 && wanted > 0)
		wanted -= !w->episodes[order[--first].index].failed;
	for (size_t i = first; i < w->count; i++)
		append(&kept, &w->episodes[order[i].index]);
	kept.trim_at = 4 * kept.count;
	free(order);
	free_window(w);
	*w = kept;
}

void
last_hold(const struct episode *episode, uint64_t wanted)
{
	if (episode->origin->serial != current_serial) {
		current = keymap_get(&windows,
		    buffer_span(&episode->origin->key), sizeof(*current), NULL);
		current_serial = episode->origin->serial;
	}
	append(current, episode);
	if (current->count > current->trim_at + FIRST_TRIM)
		trim(current, wanted);
}

void
last_release(uint64_t wanted, void (*take)(const struct episode *))
{
	struct origin origin = { 0 };
	struct window *w;

	KEYMAP_FOREACH (w, &windows) {
		origin_restore(&origin, keymap_key(w));
		trim(w, wanted);
		point_at_actions(w);
		for (size_t i = 0; i < w->count; i++) {
			w->episodes[i].origin = &origin;
			take(&w->episodes[i]);
		}
		free_window(w);
	}
	keymap_free(&windows);
	origin_free(&origin);
}
