/* --check: a row for each thing that a sound trace should not hold. */
#include <inttypes.h>

#include "alloc.h"
#include "diag.h"
#include "mode.h"
#include "sites.h"

/* What the last branches of each group leave to expect. */
static struct course {
	uint64_t trace; /* the one that it belongs to, counted from 1 */
	uint64_t next_index, least_pc;
} * courses;
static size_t course_count, course_capacity;
static uint64_t traces, notes;

static inline __attribute__((always_inline)) void
write_finding(
    const struct branch *b, struct span tags, bool error, const char *kind)
{
	char *p = cell_uint(&table, row_begin(&table, tags), b->index);

	p = cell_address(p, b->pc);
	p = error || settings.strict ? cell_word(&table, p, "error") :
				       cell_word(&table, p, "note");
	row_end(&table, cell_word(&table, p, kind));
	notes += !error;
}

/* One site stands for a pc here, and remembers its trace and type. */
static bool
type_changed(const struct branch *b, struct site *site)
{
	bool changed = site->executions == traces && site->last != b->type;

	site->executions = traces;
	site->last = b->type;
	return changed;
}

static struct course *
course_of(const struct batch *batch, uint32_t group)
{
	if (group == course_count) {
		courses = grow(
		    courses, course_count, &course_capacity, sizeof(*courses));
		courses[course_count++].trace = 0;
	}
	traces += batch->starts_trace;
	if (courses[group].trace != traces)
		courses[group] =
		    (struct course){ traces, batch->branches[0].index, 0 };
	return &courses[group];
}

static void
take(const struct batch *batch)
{
	uint32_t found[BATCH_MAX];
	struct course *course = course_of(batch, sites_of_pcs(batch, found));

	for (size_t i = 0; i < batch->count; i++) {
		const struct branch *b = &batch->branches[i];

		if (!type_is_known(b->type))
			write_finding(b, batch->tags, true, "unknown_type");
		if (b->pc < course->least_pc)
			write_finding(b, batch->tags, false, "backward_pc");
		if (b->index != course->next_index)
			write_finding(b, batch->tags, false, "index_gap");
		if (type_changed(b, &sites[found[i]]))
			write_finding(b, batch->tags, false, "type_change");
		course->next_index = b->index + 1;
		course->least_pc ^=
		    (course->least_pc ^ b->target) & -(uint64_t)(b->taken != 0);
	}
}

static void
end(void)
{
	if (settings.strict && notes > 0)
		damage(NULL, "%" PRIu64 " finding%s under --strict", notes,
		    notes == 1 ? "" : "s");
}

const struct mode check_mode = { "index pc severity kind", NULL, take, end };
