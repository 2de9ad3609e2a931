#include "runs.h"

static struct table table;
static struct {
	struct buffer cell;
	uint64_t count;
	size_t width;
} run;

static void
end_run(void)
{
	char *p;

	if (run.count == 0)
		return;
	p = cells_encoded(&table, row_begin(&table, NO_SPAN), &run.cell);
	p = cell_uint(&table, p, run.count);
	row_end(&table, cell_uint(&table, p, run.width));
	run.count = 0;
}

void
runs_open(struct output *out)
{
	table_open(&table, out, "function count input_dim");
}

void
runs_add(const struct function *function, size_t width)
{
	struct span cell = buffer_span(&function->cell);

	if (width != run.width || !span_equal(cell, buffer_span(&run.cell))) {
		end_run();
		buffer_set(&run.cell, cell);
		run.width = width;
	}
	run.count++;
}

void
runs_close(void)
{
	end_run();
	table_close(&table);
}
