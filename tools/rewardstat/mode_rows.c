/* The default: a row for each episode. */
#include "settings.h"

static inline char *
cell_figure(
    struct table *t, char *p, const struct episode *e, enum metric metric)
{
	if (!(e->has & HAS(metric)))
		return cell_missing(t, p);
	return metric == FAILED || metric == STEPS ?
	    cell_uint(t, p, (uint64_t)e->figures[metric]) :
	    cell_double(t, p, e->figures[metric]);
}

HOT_LOOP static void
print(const struct run *, const struct batch *batch, struct table *t)
{
	struct buffer source = {};
	const struct episode *e;

	encode_cell(&source, batch->origin.source, t->separator);
	for (e = batch->records; e < batch_end(batch); e++) {
		char *p = row_begin(t, batch->origin.tags);

		p = cells_encoded(t, p, buffer_span(&source));
		p = cell_uint(t, p, e->number);
		p = cell_figure(t, p, e, FAILED);
		p = cell_figure(t, p, e, STEPS);
		p = cell_figure(t, p, e, RETURN);
		p = cell_figure(t, p, e, SLOWDOWN);
		p = cell_figure(t, p, e, SIMILARITY);
		row_end(t, cell_text(t, p, e->actions));
	}
	buffer_free(&source);
}

const struct mode rows_mode = { &episodes_layout, USES_RETURNS,
	.print = print };
