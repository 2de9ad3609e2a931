/* The default: a row for each sample, with the values as stored. */
#include "mode.h"

static struct table table;
static struct buffer unused_params[PARAMS_MAX + 1]; /* by param_count */

static void
begin(void)
{
	table_open(&table, &standard_output,
	    "function power graphic_clock mem_clock sm_clock func_time "
	    "system_time param_count p0 p1 p2 p3 p4 p5 p6 p7 p8 p9");
	for (size_t used = 0; used < PARAMS_MAX; used++)
		for (size_t i = used; i < PARAMS_MAX; i++)
			encode_cell(&unused_params[used], NO_SPAN);
}

static void
take(struct function *function, const struct sample *sample)
{
	char *p =
	    cells_encoded(&table, row_begin(&table, NO_SPAN), &function->cell);

	p = cell_uint(&table, p, sample->power);
	p = cell_uint(&table, p, sample->graphic_clock);
	p = cell_uint(&table, p, sample->mem_clock);
	p = cell_uint(&table, p, sample->sm_clock);
	p = cell_int(&table, p, sample->func_time);
	p = cell_uint(&table, p, sample->system_time);
	p = cell_uint(&table, p, sample->param_count);
	for (uint32_t i = 0; i < sample->param_count; i++)
		p = cell_param(&table, p, &sample->params[i]);
	if (sample->param_count < PARAMS_MAX)
		p = cells_encoded(
		    &table, p, &unused_params[sample->param_count]);
	row_end(&table, p);
}

static void
end(void)
{
	table_close(&table);
}

const struct mode rows_mode = { false, begin, take, end };
