/* --by-pc: a row for each predictor and each site that it is judged on. */
#include "base/alloc.h"
#include "simulator.h"

static void
count(struct simulator *, struct trial *trial, const struct branch *branches,
    size_t branch_count)
{
	struct sites *sites = &trial->sites;

	for (size_t done = 0, left; (left = branch_count - done) > 0;) {
		struct batch batch = { .records = (void *)(branches + done),
			.count = left < BATCH_MAX ? left : BATCH_MAX };

		sites_count(sites, &batch, 0);
		done += batch.count;
	}
	for (size_t i = 0; i < trial->panel.count; i++) {
		struct seat *seat = &trial->panel.seats[i];

		seat->site_misses = grow_zeroed(seat->site_misses, sites->count,
		    &seat->site_capacity, sizeof(uint64_t));
		for (size_t n = 0; n < seat->latest.misses; n++)
			seat->site_misses[site_number(
			    sites, &branches[seat->missed[n]], 0)]++;
	}
}

static uint64_t
judged_executions(const struct design *design, const struct site *site)
{
	struct branch taken = { .taken = true, .type = site->type };
	struct branch not_taken = { .type = site->type };

	return design->judges(&taken) * site->taken +
	    design->judges(&not_taken) * (site->executions - site->taken);
}

static void
write_predictor(
    struct simulator *s, const struct trial *trial, const struct seat *seat)
{
	const struct sites *sites = &trial->sites;
	const struct predictor *predictor = seat->predictor;
	struct keyed *order = sites_by_pc(sites);
	struct table *t = s->table;

	for (size_t i = 0; i < sites->count; i++)
		order[i].key =
		    seat->total.misses - seat->site_misses[order[i].index];
	sort_keyed(order, sites->count);
	for (size_t i = 0; i < sites->count; i++) {
		const struct site *site = &sites->at[order[i].index];
		uint64_t executions =
		    judged_executions(predictor->design, site);
		uint64_t missed = seat->site_misses[order[i].index];
		char *p;

		if (executions == 0)
			continue;
		p = cell_text(t, trial_row_begin(trial, t), predictor->name);
		p = cell_address(t, p, site->pc, s->settings->addresses);
		p = cell_word(t, p, type_name(site->type));
		p = cell_uint(t, p, executions);
		p = cell_uint(t, p, missed);
		p = cell_ratio(t, p, missed, executions);
		row_end(t, cell_ratio(t, p, missed, seat->total.misses));
	}
	free(order);
}

static void
report(struct simulator *s, struct trial *trial)
{
	for (size_t i = 0; i < trial->panel.count; i++)
		write_predictor(s, trial, &trial->panel.seats[i]);
}

static void
open_by_pc(struct run *run)
{
	struct simulator *s = simulator_open(run);

	s->observe = count;
	s->report = report;
}

const struct mode by_pc_mode = { &misses_by_pc_layout, PRINTS_ADDRESSES,
	.open = open_by_pc, SIMULATES };
