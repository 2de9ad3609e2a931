/* --stats: the power of each function. */
#include "modes.h"

static void
take(struct run *run, struct batch *batch)
{
	const struct sample *s = batch->records, *end = s + batch->count;

	for (; s < end; s++)
		stats_add(keymap_get(run->state, function_of(s),
			      sizeof(struct stats), NULL),
		    s->power, table_has_percentiles(&run->table));
}

static void
close_stats(struct run *run)
{
	struct table *t = &run->table;
	struct stats *power;

	keymap_sort(run->state);
	KEYMAP_FOREACH (power, run->state) {
		char *p =
		    cell_text(t, row_begin(t, NO_SPAN), keymap_key(power));

		row_end(t, cells_stats(t, p, power));
		stats_free(power);
	}
	keymap_free(run->state);
}

const struct mode stats_mode = { &gl_stats_layout, SUMMARISES,
	.state_size = sizeof(struct keymap), .take = take,
	.close = close_stats };
