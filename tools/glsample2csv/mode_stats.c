/* --stats: the power of each function. */
#include "keymap.h"
#include "mode.h"
#include "stats.h"

static struct table table;
static struct keymap powers;

static void
begin(void)
{
	table_open(&table, &standard_output, "function");
	stats_columns(&table);
}

static void
take(struct function *function, const struct sample *sample)
{
	if (function->state == NULL)
		function->state = keymap_get(
		    &powers, sample->function, sizeof(struct stats), NULL);
	stats_add(function->state, sample->power);
}

static void
end(void)
{
	struct stats *power;

	keymap_sort(&powers);
	KEYMAP_FOREACH (power, &powers) {
		char *p = cell_text(
		    &table, row_begin(&table, NO_SPAN), keymap_key(power));

		row_end(&table, stats_cells(&table, p, power));
	}
	table_close(&table);
}

const struct mode stats_mode = { false, begin, take, end };
