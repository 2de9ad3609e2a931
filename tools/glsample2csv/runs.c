#include "runs.h"

void
runs_end(struct runs *runs, struct table *t)
{
	char *p;

	if (runs->count == 0)
		return;
	p = cell_string(t, row_begin(t, NO_SPAN), runs->function);
	row_end(t, cell_uint(t, cell_uint(t, p, runs->count), runs->width));
	runs->count = 0;
}

void
runs_add(struct runs *runs, struct table *t, const struct sample *sample,
    size_t width)
{
	if (width != runs->width ||
	    strcmp(sample->function, runs->function) != 0) {
		runs_end(runs, t);
		memcpy(runs->function, sample->function, NAME_SIZE);
		runs->width = width;
	}
	runs->count++;
}
