/* The default: statistics of each series. */
#include "modes/modes.h"
#include "modes/results.h"

static void
close_summary(struct run *run)
{
	struct results *r = run->state;
	struct table *t = &run->table;
	struct result *result;

	KEYMAP_FOREACH (result, &r->all) {
		char *p;

		series_cells(&r->scratch, run, result->source, &result->label,
		    result->bytes);
		p = cells_encoded(
		    t, row_begin(t, result->tags), buffer_span(&r->scratch));
		row_end(t, cells_stats(t, p, &result->stats));
	}
	results_free(r);
}

const struct mode summary_mode = { &ib_summary_layout,
	SUMMARISES | LISTS_METRICS | PRINTS_SPREAD,
	.state_size = sizeof(struct results), .take = results_take,
	.close = close_summary };
