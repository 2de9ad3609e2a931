/* --report: the statistics table of the original parser, BRTParser. */
#include <inttypes.h>
#include <stdlib.h>

#include "groups.h"
#include "modes.h"
#include "totals.h"

struct report {
	struct groups groups;
	struct sites sites;
};

static void
take(struct run *run, struct batch *batch)
{
	struct report *r = run->state;

	if (group_of(&r->groups, batch->origin.tags) > 0)
		fatal(NULL,
		    "--report cannot keep different tags apart; use --stats, "
		    "or cut the tags off");
	sites_count(&r->sites, batch, 0);
}

/* BRTParser counts a pc as a site of its first type only. */
static void
discount_later_types(struct keymap *totals, const struct sites *sites)
{
	struct keyed *order = sites_by_pc(sites);

	for (size_t i = 1; i < sites->count; i++)
		if (order[i].key == order[i - 1].key)
			total_of(totals, &sites->at[order[i].index])->sites--;
	free(order);
}

static void
write_cells(struct output *out, size_t index, const char *name,
    const struct total *total)
{
	output_printf(out, "%5zu %8s %8" PRIu64 " %8" PRIu64 " %8" PRIu64,
	    index, name, total->sites, total->taken,
	    total->executions - total->taken);
}

static void
close_report(struct run *run)
{
	struct report *r = run->state;
	struct output *out = &run->out;
	struct keymap totals = {};
	struct total *total, all = {};
	uint64_t returns = 0, calls = 0;
	size_t index = 0;

	sum_by_type(&totals, &r->sites);
	discount_later_types(&totals, &r->sites);
	output_printf(out, "\n%5s %8s %8s %8s %8s\n", "Index", "Type", "icount",
	    "taken", "notaken");
	KEYMAP_FOREACH (total, &totals) {
		const char *name = type_name(total->type);

		write_cells(out, index++, name, total);
		output_printf(out, "\n");
		all.sites += total->sites;
		all.executions += total->executions;
		all.taken += total->taken;
		returns += span_ends(span_of(name), ".RET") ? total->taken : 0;
		calls += span_ends(span_of(name), ".CALL") ? total->taken : 0;
	}
	write_cells(out, index, "ALL", &all);
	output_printf(out,
	    " (%" PRIu64 " checks, ins.ret - ins.call = %" PRId64 ")\n\n",
	    all.executions, (int64_t)(returns - calls));
	keymap_free(&totals);
	sites_free(&r->sites);
	groups_free(&r->groups);
}

const struct mode report_mode = { .traits = SELECTS | IGNORES_INDEXES |
	    IGNORES_TARGETS,
	.lacks = TABLE_TRAIT | DIGITS_TRAIT,
	.state_size = sizeof(struct report),
	.take = take,
	.close = close_report };
