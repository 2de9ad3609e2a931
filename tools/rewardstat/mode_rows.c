/* The default: a row for each episode. */
#include "mode.h"

static void
take(const struct episode *episode)
{
	static struct buffer source;
	static uint64_t serial;
	char *p;

	if (episode->origin->serial != serial) {
		serial = episode->origin->serial;
		source.len = 0;
		encode_cell(&source, episode->origin->source);
	}
	p = cells_encoded(
	    &table, row_begin(&table, episode->origin->tags), &source);
	p = cell_uint(&table, p, episode->number);
	p = cell_uint(&table, p, episode->failed);
	p = cell_uint(&table, p, episode->steps);
	p = cell_double(&table, p, episode->total_return);
	p = cell_double(&table, p, episode->slowdown);
	p = cell_double(&table, p, episode->similarity);
	row_end(&table, cell_text(&table, p, episode->actions));
}

const struct mode rows_mode = {
	.columns =
	    "source episode failed steps return slowdown similarity actions",
	.take = take,
};
