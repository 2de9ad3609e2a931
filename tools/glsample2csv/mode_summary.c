/* --summary: the index to the rows of --train --ragged. */
#include "runs.h"
#include "training.h"

static void
begin(void)
{
	runs_open(&standard_output);
}

static void
take(struct function *function, const struct sample *sample)
{
	size_t width = training_width(function, sample);

	if (width > 0)
		runs_add(function, width);
}

const struct mode summary_mode = { false, begin, take, runs_close };
