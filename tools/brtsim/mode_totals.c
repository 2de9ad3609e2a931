/* The default, and --window: a row for each predictor. */
#include "simulator.h"

static void
report(struct simulator *s, struct trial *trial)
{
	struct table *t = s->table;

	for (size_t i = 0; i < trial->panel.count; i++) {
		const struct predictor *predictor =
		    trial->panel.seats[i].predictor;
		const struct score *total = &trial->panel.seats[i].total;
		char *p = trial_row_begin(trial, t);

		if (s->settings->window > 0)
			p = cell_uint(t, p, trial->first_index);
		p = cell_text(t, p, predictor->name);
		p = cell_uint(t, p, predictor->design->bits(predictor->sizes));
		p = cell_uint(t, p, total->judged);
		p = cell_uint(t, p, total->misses);
		p = cell_ratio(t, p, total->misses, total->judged);
		p = cell_ratio(t, p, 1000 * total->misses, trial->instructions);
		row_end(t, p);
	}
}

static void
open_totals(struct run *run)
{
	simulator_open(run)->report = report;
}

const struct mode totals_mode = { &misses_layout, TAKES_INSTRUCTIONS,
	.open = open_totals, SIMULATES };

const struct mode window_mode = { &misses_by_window_layout, PRINTS_INDEXES,
	.open = open_totals, SIMULATES };
