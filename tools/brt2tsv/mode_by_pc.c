/* --by-pc: a row for each site. */
#include "base/alloc.h"
#include "groups.h"
#include "modes.h"
#include "trace/sites.h"

enum { PREFETCH_DISTANCE = 16 };

struct profile {
	struct groups groups;
	struct sites sites;
	struct targets left; /* targets that a site had before its last */
};

static void
take(struct run *run, struct batch *batch)
{
	struct profile *p = run->state;

	sites_follow(&p->sites, batch, group_of(&p->groups, batch->origin.tags),
	    &p->left);
}

static int
compare_type_names(const void *a, const void *b, void *sites)
{
	const struct site *at = sites;

	return strcmp(type_name(at[((const struct keyed *)a)->index].type),
	    type_name(at[((const struct keyed *)b)->index].type));
}

static bool
same_pc(const struct site *a, const struct site *b)
{
	return a->pc == b->pc && a->group == b->group;
}

/* For each site, its targets other than the last. */
static uint32_t *
count_other_targets(const struct profile *p)
{
	uint32_t *others = xcalloc(p->sites.count, sizeof(*others));
	struct target target;

	for (size_t cursor = 0; targets_next(&p->left, &cursor, &target);)
		others[target.site] +=
		    target.address != p->sites.at[target.site].last_target;
	return others;
}

static void
write_site(struct run *run, const struct site *site, uint32_t targets)
{
	const struct settings *settings = run->settings;
	const struct profile *profile = run->state;
	struct table *t = &run->table;
	char *p = row_begin(t, profile->groups.tags[site->group]);

	p = cell_address(t, p, site->pc, settings->addresses);
	p = cell_word(t, p, type_name(site->type));
	p = cell_uint(t, p, site->executions);
	p = cell_uint(t, p, site->taken);
	p = cell_uint(t, p, site->executions - site->taken);
	p = cell_uint(t, p, site_flips(site));
	p = cell_uint(t, p, targets);
	p = cell_uint(t, p, site->first);
	row_end(t, cell_uint(t, p, site->last));
}

static void
close_profile(struct run *run)
{
	struct profile *p = run->state;
	struct site *sites = p->sites.at;
	struct keyed *order = sites_by_pc(&p->sites);
	uint32_t *other_targets = count_other_targets(p);
	size_t count = p->sites.count;

	for (size_t i = 0, stop; i < count;) {
		for (stop = i + 1; stop < count &&
		    same_pc(&sites[order[i].index], &sites[order[stop].index]);
		    stop++)
			continue;
		if (stop - i > 1)
			qsort_r(&order[i], stop - i, sizeof(*order),
			    compare_type_names, sites);
		if (i + PREFETCH_DISTANCE < count)
			__builtin_prefetch(
			    &sites[order[i + PREFETCH_DISTANCE].index]);
		for (; i < stop; i++)
			write_site(run, &sites[order[i].index],
			    other_targets[order[i].index] + 1);
	}
	free(order);
	free(other_targets);
	targets_free(&p->left);
	sites_free(&p->sites);
	groups_free(&p->groups);
}

const struct mode by_pc_mode = { &branch_sites_layout,
	SELECTS | PRINTS_ADDRESSES | NEEDS_ORDER,
	.state_size = sizeof(struct profile), .take = take,
	.close = close_profile };
