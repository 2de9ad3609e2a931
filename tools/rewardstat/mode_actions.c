/* --actions and --classes: what the agent chose, singly or by class. */
#include "counts.h"

static void
write_actions(void)
{
	const struct action *action;

	for (uint64_t *counts = counts_first(); counts != NULL;
	     counts = keymap_next(counts)) {
		uint64_t total = counts_sum(counts, NULL);

		KEYMAP_FOREACH (action, &actions) {
			char *p = cell_text(
			    &table, group_row(counts), keymap_key(action));

			p = cell_string(&table, p, action->name);
			p = cell_text(&table, p, keymap_key(action->class));
			row_end(&table,
			    cells_count_and_share(
				p, counts[action->position], total));
		}
	}
}

static void
write_classes(void)
{
	const void *class;

	for (uint64_t *counts = counts_first(); counts != NULL;
	     counts = keymap_next(counts)) {
		uint64_t total = counts_sum(counts, NULL);

		KEYMAP_FOREACH (class, &classes) {
			char *p = cell_text(
			    &table, group_row(counts), keymap_key(class));

			row_end(&table,
			    cells_count_and_share(
				p, counts_sum(counts, class), total));
		}
	}
}

const struct mode actions_mode = { .columns =
				       "source action name class count share",
	.counts_actions = true,
	.take = counts_take,
	.end = write_actions };
const struct mode classes_mode = { .columns = "source class count share",
	.counts_actions = true,
	.take = counts_take,
	.end = write_classes };
