/* --summary: the index to the rows of --train --ragged. */
#include "runs.h"
#include "training.h"

static void
take(struct run *run, struct batch *batch)
{
	const struct sample *s = batch->records, *end = s + batch->count;
	size_t width;

	for (; s < end; s++)
		if ((width = training_width(batch, s)) > 0)
			runs_add(run->state, &run->table, s, width);
}

static void
close_summary(struct run *run)
{
	runs_end(run->state, &run->table);
}

const struct mode summary_mode = { &gl_runs_layout, TRAINS,
	.state_size = sizeof(struct runs), .take = take,
	.close = close_summary };
