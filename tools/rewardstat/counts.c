#include "counts.h"

static size_t
counts_size(void)
{
	return keymap_count(&actions) * sizeof(uint64_t);
}

/* Adds step for each action up to the first unknown one, which it returns. */
static const char *
add_actions(uint64_t *counts, struct span list, int step)
{
	const char *end = span_end(list);

	for (const char *p = list.p, *stop; p < end; p = stop + 1) {
		const struct action *action;

		for (stop = p; stop < end && *stop != ','; stop++)
			continue;
		if ((action = action_find(span_between(p, stop))) == NULL)
			return p;
		counts[action->position] += (uint64_t)step;
	}
	return NULL;
}

void
counts_take(const struct episode *episode)
{
	uint64_t *counts = group_of(episode, counts_size());
	struct place at = place_of(episode, ACTIONS);
	struct span rest, action = NO_SPAN;
	const char *unknown;

	if (!is_summarised(episode) ||
	    (unknown = add_actions(counts, episode->actions, 1)) == NULL)
		return;
	add_actions(counts, episode->actions, -1);
	rest = span_between(unknown, span_end(episode->actions));
	span_split(&rest, ',', &action);
	damage(&at,
	    "actions: %s is not in the action map, so the episode is left out; "
	    "see --action-map",
	    quote(action));
}

uint64_t *
counts_first(void)
{
	groups_ensure_one(counts_size());
	return keymap_first(&groups);
}

uint64_t
counts_sum(const uint64_t *counts, const void *class)
{
	const struct action *action;
	uint64_t sum = 0;

	KEYMAP_FOREACH (action, &actions)
		if (class == NULL || action->class == class)
			sum += counts[action->position];
	return sum;
}

char *
cells_count_and_share(char *p, uint64_t count, uint64_t total)
{
	p = cell_uint(&table, p, count);
	return total == 0 ?
	    cell_missing(&table, p) :
	    cell_double(&table, p, (double)count / (double)total);
}
