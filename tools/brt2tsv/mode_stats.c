/* --stats: a row for each type. */
#include "mode.h"
#include "totals.h"

static void
end(void)
{
	struct keymap totals = { 0 };
	struct total *total;

	sum_by_type(&totals);
	KEYMAP_FOREACH (total, &totals) {
		char *p = row_begin(&table, group_tags(total->group));

		p = cell_string(&table, p, type_name(total->type));
		p = cell_uint(&table, p, total->sites);
		p = cell_uint(&table, p, total->executions);
		p = cell_uint(&table, p, total->taken);
		p = cell_uint(&table, p, total->executions - total->taken);
		row_end(&table, p);
	}
	keymap_free(&totals);
}

const struct mode stats_mode = { "type sites executions taken not_taken", NULL,
	sites_count, end };
