/* --samples: a row for each sample, as it comes. */
#include "modes/modes.h"

struct samples {
	struct arena text; /* the cells of this input's series */
	struct buffer scratch;
};

static void
take(struct run *run, struct batch *batch)
{
	struct samples *s = run->state;
	const struct sample *samples = batch->records;

	if (batch->starts)
		arena_clear(&s->text);
	for (size_t i = 0; i < batch->count; i++) {
		struct series *series = samples[i].series;

		if (series->cells.len == 0) {
			series_cells(&s->scratch, run, batch->origin.source,
			    series->label, series->bytes);
			series->cells =
			    arena_copy(&s->text, buffer_span(&s->scratch));
		}
	}
}

HOT_LOOP static void
print(const struct run *, const struct batch *batch, struct table *t)
{
	const struct sample *sample = batch->records,
			    *end = sample + batch->count;

	for (; sample < end; sample++) {
		char *p = cells_encoded(
		    t, row_begin(t, batch->origin.tags), sample->series->cells);

		row_end(t,
		    cell_double(
			t, cell_uint(t, p, sample->number), sample->value));
	}
}

static void
close_samples(struct run *run)
{
	struct samples *s = run->state;

	arena_free(&s->text);
	buffer_free(&s->scratch);
}

const struct mode samples_mode = { &ib_samples_layout, LISTS_METRICS,
	.state_size = sizeof(struct samples), .take = take, .print = print,
	.close = close_samples };
