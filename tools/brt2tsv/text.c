/* This tool's own rows, read back. */
#include "reader.h"
#include "rows.h"

enum { INDEX, PC, TARGET, TAKEN, TYPE };

static bool
is_plausible(const struct rows *r)
{
	uint32_t type;

	return is_digit(span_first(rows_cell(r, INDEX))) &&
	    type_parse(rows_cell(r, TYPE), &type);
}

static const struct schema schema = {
	.names = { "index", "pc", "target", "taken", "type" },
	.layouts = { { COLUMN(TYPE + 1) - 1, "index pc target taken type",
	    INDEX } },
	.has_tags = true,
	.plausible = is_plausible,
};

/* Never through a double, which cannot hold a kernel address. */
static bool
read_address(struct rows *r, unsigned column, uint64_t *address)
{
	return parse_address(rows_cell(r, column), address) ||
	    rows_bad_cell(r, column, "an address, in decimal or after 0x");
}

static bool
read_row(struct rows *r, struct branch *branch)
{
	struct span taken = rows_cell(r, TAKEN);
	uint64_t index, pc, target;
	uint32_t type;

	if (!rows_uint(r, INDEX, &index) || !read_address(r, PC, &pc) ||
	    !read_address(r, TARGET, &target))
		return false;
	if (taken.len != 1 || (taken.p[0] | 1) != '1')
		return rows_bad_cell(r, TAKEN, "0 or 1");
	if (!type_parse(rows_cell(r, TYPE), &type))
		return rows_bad_cell(r, TYPE, "the name of a branch type");
	if (!type_is_known(type))
		report_unknown_type(r->in, type);
	*branch = (struct branch){ index, pc, target, taken.p[0] == '1', type };
	return true;
}

bool
read_table(struct input *in, struct request request)
{
	struct branch branch;
	struct batch batch = { &branch, 1, .starts_trace = true };
	struct span line;
	struct rows r;

	if (!input_first_line(in, &line) || !rows_open(&r, in, &schema, line))
		return false;
	while (request.count > 0 && rows_next(&r)) {
		if (request.skip > 0) {
			request.skip--;
			continue;
		}
		request.count--;
		if (!read_row(&r, &branch))
			continue;
		batch.tags = buffer_span(&r.tags);
		request.take(&batch);
		batch.starts_trace = false;
	}
	rows_close(&r);
	return true;
}
