#include "select.h"
#include "alloc.h"
#include "diag.h"
#include "globs.h"
#include "parse.h"

static struct range {
	uint64_t low, width;
} * ranges;
static size_t range_count, range_capacity;
static struct globs types;
static bool type_refused[TYPE_CODES], direction_refused[2];
static bool filtering;

/* A pattern that can match nothing is a slip, not a question. */
static void
check_pattern(const char *pattern)
{
	for (uint32_t type = 0; type < TYPE_CODES; type++)
		if (type_is_known(type) &&
		    glob_matches(pattern, type_names[type]))
			return;
	if (!span_starts(span_of(pattern), "ERROR"))
		usage_error("--type: %s matches no branch type; try '*.CBR', "
			    "'*.CALL' or '*.RET'",
		    quote(span_of(pattern)));
}

void
select_types(const char *list)
{
	globs_add(&types, "--type", list);
	for (size_t i = 0; i < types.count; i++)
		check_pattern(types.patterns[i]);
	for (uint32_t type = 0; type < TYPE_CODES; type++)
		type_refused[type] = !globs_match(&types, type_name(type));
	filtering = true;
}

void
select_addresses(const char *range)
{
	struct span second = span_of(range), first = NO_SPAN;
	uint64_t low, high;

	span_split(&second, '-', &first);
	if (!parse_address(first, &low) ||
	    !parse_address(second.p != NULL ? second : first, &high) ||
	    high < low)
		usage_error(
		    "--pc: %s is not LO or LO-HI, in decimal or after 0x",
		    quote(span_of(range)));
	ranges = grow(ranges, range_count, &range_capacity, sizeof(*ranges));
	ranges[range_count++] = (struct range){ low, high - low };
	filtering = true;
}

void
select_direction(bool taken)
{
	direction_refused[!taken] = true;
	filtering = true;
}

/* Free of branches that depend on the trace, which no predictor foresees. */
static bool
passes(const struct branch *b)
{
	bool inside = range_count == 0, refused;

	for (size_t i = 0; i < range_count; i++)
		inside |= b->pc - ranges[i].low <= ranges[i].width;
	refused = b->type < TYPE_CODES ?
	    type_refused[b->type] :
	    !globs_match(&types, type_name(b->type));
	refused |= direction_refused[b->taken != 0];
	return inside > refused;
}

void
select_branches(const struct batch *all, void (*take)(const struct batch *))
{
	struct branch passed[BATCH_MAX];
	struct batch batch = *all;

	if (filtering) {
		batch.branches = passed;
		batch.count = 0;
		for (size_t i = 0; i < all->count; i++) {
			passed[batch.count] = all->branches[i];
			batch.count += passes(&all->branches[i]);
		}
	}
	if (batch.count > 0)
		take(&batch);
}
