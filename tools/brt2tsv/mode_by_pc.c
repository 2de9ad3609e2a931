/* --by-pc: a row for each site. */
#include "alloc.h"
#include "mode.h"
#include "sites.h"
#include "targets.h"

enum { PREFETCH_DISTANCE = 16 };

static int
compare_type_names(const void *a, const void *b)
{
	char name[TYPE_NAME_SIZE];

	strlcpy(name, type_name(sites[((const struct keyed *)a)->index].type),
	    sizeof(name));
	return strcmp(
	    name, type_name(sites[((const struct keyed *)b)->index].type));
}

static bool
same_pc(const struct site *a, const struct site *b)
{
	return a->pc == b->pc && a->group == b->group;
}

/* For each site, its targets other than the last. */
static uint32_t *
count_other_targets(void)
{
	uint32_t *others = xcalloc(site_count, sizeof(*others));
	struct target target;

	for (size_t cursor = 0; targets_next(&cursor, &target);)
		others[target.site] +=
		    target.address != sites[target.site].last_target;
	return others;
}

static void
write_site(const struct site *site, const uint32_t *other_targets)
{
	char *p =
	    cell_address(row_begin(&table, group_tags(site->group)), site->pc);

	p = cell_string(&table, p, type_name(site->type));
	p = cell_uint(&table, p, site->executions);
	p = cell_uint(&table, p, site->taken);
	p = cell_uint(&table, p, site->executions - site->taken);
	p = cell_uint(&table, p, site_flips(site));
	p = cell_uint(&table, p, other_targets[site - sites] + 1);
	p = cell_uint(&table, p, site->first);
	p = cell_uint(&table, p, site->last);
	row_end(&table, p);
}

static void
end(void)
{
	struct keyed *order = sites_by_pc();
	uint32_t *other_targets = count_other_targets();

	for (size_t i = 0, stop; i < site_count;) {
		for (stop = i + 1; stop < site_count &&
		     same_pc(&sites[order[i].index], &sites[order[stop].index]);
		     stop++)
			continue;
		if (stop - i > 1)
			qsort(&order[i], stop - i, sizeof(*order),
			    compare_type_names);
		if (i + PREFETCH_DISTANCE < site_count)
			__builtin_prefetch(
			    &sites[order[i + PREFETCH_DISTANCE].index]);
		while (i < stop)
			write_site(&sites[order[i++].index], other_targets);
	}
	free(order);
	free(other_targets);
}

const struct mode by_pc_mode = {
	"pc type executions taken not_taken flips targets first last", NULL,
	sites_follow, end
};
