/* --actions and --classes: what the agent chose, singly or by class. */
#include "counts.h"

static void
end_with_count(struct table *t, char *p, uint64_t count, uint64_t total)
{
	p = cell_uint(t, p, count);
	row_end(t,
	    total == 0 ? cell_missing(t, p) :
			 cell_double(t, p, (double)count / (double)total));
}

static void
write_actions(struct run *run)
{
	struct counts *c = run->state;
	struct table *t = c->groups.table;
	const struct action *action;

	for (uint64_t *g = counts_first(c); g != NULL; g = keymap_next(g)) {
		uint64_t total = counts_sum(c, g, NULL);

		KEYMAP_FOREACH (action, &c->map.actions) {
			char *p = group_row(&c->groups, g);

			p = cell_text(t, p, keymap_key(action));
			p = cell_string(t, p, action->name);
			p = cell_text(t, p, keymap_key(action->class));
			end_with_count(t, p, g[action->place], total);
		}
	}
	counts_free(c);
}

static void
write_classes(struct run *run)
{
	struct counts *c = run->state;
	struct table *t = c->groups.table;
	const void *class;

	for (uint64_t *g = counts_first(c); g != NULL; g = keymap_next(g)) {
		uint64_t total = counts_sum(c, g, NULL);

		KEYMAP_FOREACH (class, &c->map.classes) {
			char *p = group_row(&c->groups, g);

			p = cell_text(t, p, keymap_key(class));
			end_with_count(t, p, counts_sum(c, g, class), total);
		}
	}
	counts_free(c);
}

const struct mode actions_mode = { &actions_layout, SUMMARISES | COUNTS_ACTIONS,
	COUNTS, .close = write_actions };
const struct mode classes_mode = { &classes_layout, SUMMARISES | COUNTS_ACTIONS,
	COUNTS, .close = write_classes };
