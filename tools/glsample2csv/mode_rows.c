/* The default: a row for each sample, with the values as stored. */
#include "modes.h"

static void
print(const struct run *, const struct batch *batch, struct table *t)
{
	const struct sample *s = batch->records, *end = s + batch->count;

	for (; s < end; s++) {
		char *p = cell_text(t, row_begin(t, NO_SPAN), function_of(s));

		p = cell_uint(t, p, s->power);
		p = cell_uint(t, p, s->graphic_clock);
		p = cell_uint(t, p, s->mem_clock);
		p = cell_uint(t, p, s->sm_clock);
		p = cell_int(t, p, s->func_time);
		p = cell_uint(t, p, s->system_time);
		p = cell_uint(t, p, s->param_count);
		for (uint32_t i = 0; i < s->param_count; i++)
			p = cell_param(t, p, &s->params[i]);
		row_end(t, cells_missing(t, p, PARAMS_MAX - s->param_count));
	}
}

const struct mode rows_mode = { &gl_samples_layout, .print = print };
