/* --samples: a row for each sample, as it comes. */
#include "mode.h"

static void
take(struct series *series, uint64_t number, double value)
{
	char *p;

	if (series->cells.len == 0)
		label_cells(&series->cells, series->label, series->bytes);
	p = cells_encoded(
	    &table, row_begin(&table, series->label->tags), &series->cells);
	row_end(
	    &table, cell_double(&table, cell_uint(&table, p, number), value));
}

static void
begin(struct request *request)
{
	table_open(&table, &standard_output, KEY_NAMES " sample value");
	request->take = take;
	request->sample_option = "--samples";
}

const struct mode samples_mode = { begin, NULL };
