/* The default: statistics of each series. */
#include "mode.h"
#include "results.h"

static void
begin(struct request *request)
{
	table_open(&table, &standard_output, KEY_NAMES);
	stats_columns(&table);
	results_collect(request);
}

static void
end(void)
{
	struct buffer cells = { 0 };
	struct result *result;

	KEYMAP_FOREACH (result, &results) {
		char *p;

		cells.len = 0;
		label_cells(&cells, &result->label, result->bytes);
		p = cells_encoded(
		    &table, row_begin(&table, result->label.tags), &cells);
		row_end(&table, stats_cells(&table, p, &result->stats));
	}
	buffer_free(&cells);
}

const struct mode summary_mode = { begin, end };
