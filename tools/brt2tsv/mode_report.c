/* --report: the statistics table of the original parser, BRTParser. */
#include <inttypes.h>
#include <stdlib.h>

#include "diag.h"
#include "mode.h"
#include "totals.h"

/* There, a pc is a site of its first type only. */
static void
discount_later_types(struct keymap *totals)
{
	struct keyed *order = sites_by_pc();

	for (size_t i = 1; i < site_count; i++)
		if (order[i].key == order[i - 1].key)
			total_of(totals, &sites[order[i].index])->sites--;
	free(order);
}

static void
write_cells(size_t index, const char *name, const struct total *total)
{
	output_printf(&standard_output,
	    "%5zu %8s %8" PRIu64 " %8" PRIu64 " %8" PRIu64, index, name,
	    total->sites, total->taken, total->executions - total->taken);
}

static void
end(void)
{
	struct keymap totals = { 0 };
	struct total *total, all = { 0 };
	uint64_t returns = 0, calls = 0;
	size_t index = 0;

	if (group_count() > 1)
		fatal(NULL,
		    "--report cannot keep different tags apart; use --stats, "
		    "or cut the tags off");
	sum_by_type(&totals);
	discount_later_types(&totals);
	output_printf(&standard_output, "\n%5s %8s %8s %8s %8s\n", "Index",
	    "Type", "icount", "taken", "notaken");
	KEYMAP_FOREACH (total, &totals) {
		const char *name = type_name(total->type);

		write_cells(index++, name, total);
		output_printf(&standard_output, "\n");
		all.sites += total->sites;
		all.executions += total->executions;
		all.taken += total->taken;
		returns += span_ends(span_of(name), ".RET") ? total->taken : 0;
		calls += span_ends(span_of(name), ".CALL") ? total->taken : 0;
	}
	write_cells(index, "ALL", &all);
	output_printf(&standard_output,
	    " (%" PRIu64 " checks, ins.ret - ins.call = %" PRId64 ")\n\n",
	    all.executions, (int64_t)(returns - calls));
	keymap_free(&totals);
}

const struct mode report_mode = { NULL, NULL, sites_count, end };
