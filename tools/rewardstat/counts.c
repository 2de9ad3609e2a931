#include "counts.h"

void
counts_open(struct run *run)
{
	const struct settings *settings = run->settings;
	struct counts *c = run->state;

	actions_load(&c->map, run, settings->map_path);
	c->groups =
	    groups_open(run, keymap_count(&c->map.actions) * sizeof(uint64_t));
}

/* Adds to the count of each action, up to the first that the map lacks. */
static inline bool
add_actions(const struct action_map *map, uint64_t *group, struct span list,
    int amount, struct span *name)
{
	const char *end = span_end(list), *stop;
	const struct action *action;

	for (const char *p = list.p; p < end; p = stop + 1) {
		for (stop = p; stop < end && *stop != ','; stop++)
			continue;
		if ((action = action_find(map, span_between(p, stop))) ==
		    NULL) {
			*name = span_between(p, stop);
			return false;
		}
		group[action->place] += (uint64_t)amount;
	}
	return true;
}

static void
count_actions(
    const struct action_map *map, uint64_t *group, const struct episode *e)
{
	struct place at = place_of(e, STEPS);
	struct span unknown;

	if (add_actions(map, group, e->actions, 1, &unknown))
		return;
	add_actions(map, group, e->actions, -1, &unknown);
	damage(&at,
	    "actions: %s is not in the action map, so the episode is left "
	    "out; see --action-map",
	    quote(unknown));
}

void
counts_take(struct run *run, struct batch *batch)
{
	struct counts *c = run->state;
	uint64_t *group = group_of(&c->groups, batch);
	const struct episode *e;

	for (e = batch->records; e < batch_end(batch); e++)
		if (is_summarised(&c->groups, e))
			count_actions(&c->map, group, e);
}

void
counts_free(struct counts *c)
{
	groups_free(&c->groups);
	actions_free(&c->map);
}

uint64_t *
counts_first(struct counts *c)
{
	const struct settings *settings = c->groups.settings;

	if (settings->grouping == BY_ALL && keymap_count(&c->groups.all) == 0)
		group_of(&c->groups,
		    &(struct batch){
			.origin.tags = tags_absent(settings->request.tags) });
	return keymap_first(&c->groups.all);
}

uint64_t
counts_sum(const struct counts *c, const uint64_t *group, const void *class)
{
	const struct action *action;
	uint64_t sum = 0;

	KEYMAP_FOREACH (action, &c->map.actions)
		if (class == NULL || action->class == class)
			sum += group[action->place];
	return sum;
}
