/* --check: a row for each thing that a sound trace should not hold. */
#include <inttypes.h>

#include "base/alloc.h"
#include "groups.h"
#include "modes.h"
#include "trace/sites.h"

/* What the last branches of a group leave to expect. */
struct course {
	uint32_t trace; /* the one that it belongs to, counted from 1 */
	uint64_t next_index, least_pc;
};

/* How a pc was last seen. */
struct sighting {
	uint32_t trace, type;
};

struct check {
	struct groups groups;
	struct sites pcs;
	struct course *courses;	    /* by group */
	struct sighting *sightings; /* by the number of the pc */
	size_t course_capacity, sighting_capacity;
	uint32_t traces;
	uint64_t notes;
};

[[gnu::always_inline]] static inline void
write_finding(struct run *run, const struct branch *b, struct span tags,
    bool error, const char *kind)
{
	const struct settings *s = run->settings;
	struct table *t = &run->table;
	char *p = cell_uint(t, row_begin(t, tags), b->index);

	p = cell_address(t, p, b->pc, s->addresses);
	p = error || s->strict ? cell_word(t, p, "error") :
				 cell_word(t, p, "note");
	row_end(t, cell_word(t, p, kind));
	((struct check *)run->state)->notes += !error;
}

static struct course *
course_of(struct check *c, const struct batch *batch, uint32_t group)
{
	const struct branch *first = batch->records;

	c->courses = grow_zeroed(
	    c->courses, group, &c->course_capacity, sizeof(*c->courses));
	c->traces += batch->starts;
	if (c->courses[group].trace != c->traces)
		c->courses[group] =
		    (struct course){ c->traces, first->index, 0 };
	return &c->courses[group];
}

static void
take(struct run *run, struct batch *batch)
{
	struct check *c = run->state;
	struct span tags = batch->origin.tags;
	uint32_t group = group_of(&c->groups, tags), numbers[BATCH_MAX];
	struct course *kept = course_of(c, batch, group), course = *kept;
	const struct branch *b = batch->records;

	sites_number_pcs(&c->pcs, batch, group, numbers);
	c->sightings = grow_zeroed(c->sightings, c->pcs.count,
	    &c->sighting_capacity, sizeof(*c->sightings));
	for (size_t i = 0; i < batch->count; i++, b++) {
		struct sighting *last = &c->sightings[numbers[i]];

		if (!type_is_known(b->type))
			write_finding(run, b, tags, true, "unknown_type");
		if (b->pc < course.least_pc)
			write_finding(run, b, tags, false, "backward_pc");
		if (b->index != course.next_index)
			write_finding(run, b, tags, false, "index_gap");
		if (last->type != b->type && last->trace == course.trace)
			write_finding(run, b, tags, false, "type_change");
		*last = (struct sighting){ course.trace, b->type };
		course.next_index = b->index + 1;
		course.least_pc ^=
		    (course.least_pc ^ b->target) & -(uint64_t)b->taken;
	}
	*kept = course;
}

static void
close_check(struct run *run)
{
	struct check *c = run->state;

	if (((struct settings *)run->settings)->strict && c->notes > 0)
		damage(NULL, "%" PRIu64 " finding%s under --strict", c->notes,
		    c->notes == 1 ? "" : "s");
	groups_free(&c->groups);
	sites_free(&c->pcs);
	free(c->courses);
	free(c->sightings);
}

const struct mode check_mode = { &branch_findings_layout,
	PRINTS_ADDRESSES | JUDGES, .state_size = sizeof(struct check),
	.take = take, .close = close_check };
