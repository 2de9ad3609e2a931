/* --stats: a row for each type.  Each thread counts for itself. */
#include "groups.h"
#include "modes.h"
#include "totals.h"

struct counting {
	struct groups groups;
	struct sites sites[JOBS_MAX];
};

static void
take(struct run *run, struct batch *batch)
{
	struct counting *c = run->state;

	batch->note = group_of(&c->groups, batch->origin.tags);
}

static void
tally(const struct run *run, const struct batch *batch, unsigned lane)
{
	struct counting *c = run->state;

	sites_count(&c->sites[lane], batch, (uint32_t)batch->note);
}

static void
close_stats(struct run *run)
{
	struct counting *c = run->state;
	struct table *t = &run->table;
	struct keymap totals = {};
	struct total *total;

	for (unsigned lane = 1; lane < run->consumer.jobs; lane++) {
		sites_merge(c->sites, &c->sites[lane]);
		sites_free(&c->sites[lane]);
	}
	sum_by_type(&totals, c->sites);
	KEYMAP_FOREACH (total, &totals) {
		char *p = row_begin(t, c->groups.tags[total->group]);

		p = cell_string(t, p, type_name(total->type));
		p = cell_uint(t, p, total->sites);
		p = cell_uint(t, p, total->executions);
		p = cell_uint(t, p, total->taken);
		row_end(t, cell_uint(t, p, total->executions - total->taken));
	}
	keymap_free(&totals);
	sites_free(c->sites);
	groups_free(&c->groups);
}

const struct mode stats_mode = { &branch_stats_layout,
	SELECTS | IGNORES_INDEXES | IGNORES_TARGETS,
	.state_size = sizeof(struct counting), .take = take, .tally = tally,
	.close = close_stats };
