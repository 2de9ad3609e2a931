/* brt2tsv's own rows, read back. */
#include "table/rows.h"
#include "trace/formats.h"
#include "trace/order.h"

static bool
is_plausible(const struct rows *r)
{
	uint32_t type;

	return is_digit(span_first(rows_cell(r, BRANCH_INDEX))) &&
	    type_parse(rows_cell(r, BRANCH_TYPE), &type);
}

/* Never through a double, which cannot hold a kernel address. */
static inline bool
read_address(struct rows *r, unsigned column, uint64_t *address)
{
	return !rows_has(r, column) ||
	    scan_address(rows_cell(r, column), address) ||
	    rows_bad_cell(r, column,
		"an address, after 0x or in decimal with no leading zero");
}

static inline void
read_row(struct rows *r, struct feed *feed)
{
	uint64_t index = 0, pc = 0, target = 0;
	uint32_t type;
	bool taken;

	if ((rows_has(r, BRANCH_INDEX) &&
		!rows_uint(r, BRANCH_INDEX, &index)) ||
	    !read_address(r, BRANCH_PC, &pc) ||
	    !read_address(r, BRANCH_TARGET, &target) ||
	    !rows_flag(r, BRANCH_TAKEN, &taken))
		return;
	if (!type_scan(rows_cell(r, BRANCH_TYPE), &type)) {
		rows_bad_cell(r, BRANCH_TYPE, "the name of a branch type");
		return;
	}
	if (!type_is_known(type))
		report_unknown_type(r->in, type);
	if (r->head.tag_count > 0)
		feed_set_origin(feed, rows_tags(r, false),
		    span_of(r->in->place.file), NO_SPAN);
	if (r->follows_header)
		feed_restart(feed);
	*(struct branch *)feed_add(feed, sizeof(struct branch)) =
	    (struct branch){ index, pc, target, taken, 0, type };
}

HOT_LOOP static bool
step(void *state, struct input *, struct feed *feed)
{
	if (rows_has(state, BRANCH_INDEX))
		feed->next.note = INDEXED_ROWS;
	for (int i = 0; i < BATCH_MAX && feed_wants(feed); i++) {
		if (!rows_next(state))
			return false;
		if (feed_count(feed))
			read_row(state, feed);
	}
	return true;
}

static const struct scanner scanner = { step, .fork = rows_fork,
	.free = rows_free_fork };

bool
read_branch_rows(struct input *in, struct feed *feed, const struct trace *trace,
    struct span line)
{
	const struct schema schema = { .forms = { { &branches_layout,
					   trace->columns | COLUMN(BRANCH_PC) |
					       COLUMN(BRANCH_TAKEN) |
					       COLUMN(BRANCH_TYPE) } },
		.plausible = is_plausible,
		.tags = trace->tags };
	struct rows r;

	if (!rows_open(&r, in, &schema, line))
		return false;
	blocks_scan(in, feed, &scanner, &r);
	rows_close(&r);
	return true;
}
