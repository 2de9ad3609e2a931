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
static inline bool
read_address(struct rows *r, unsigned column, uint64_t *address)
{
	return scan_address(rows_cell(r, column), address) ||
	    rows_bad_cell(r, column, "an address, in decimal or after 0x");
}

/* A known name fits one word, under which its code is remembered. */
static inline bool
read_type(struct span name, uint32_t *type)
{
	static struct known {
		uint64_t word;
		uint32_t type;
	} memos[256];
	struct known *memo;
	uint64_t word;

	if (name.len - 1 >= 7)
		return type_parse(name, type);
	word = load8(name.p) << (64 - 8 * name.len) | name.len;
	memo = &memos[word * 0x9e3779b97f4a7c15 >> 56];
	if (memo->word != word) {
		if (!type_parse(name, &memo->type))
			return false;
		memo->word = word;
	}
	*type = memo->type;
	return true;
}

static inline bool
read_row(struct rows *r, struct branch *branch)
{
	bool taken;
	uint64_t index, pc, target;
	uint32_t type;

	if (!rows_uint(r, INDEX, &index) || !read_address(r, PC, &pc) ||
	    !read_address(r, TARGET, &target) || !rows_flag(r, TAKEN, &taken))
		return false;
	if (!read_type(rows_cell(r, TYPE), &type))
		return rows_bad_cell(r, TYPE, "the name of a branch type");
	if (!type_is_known(type))
		report_unknown_type(r->in, type);
	*branch = (struct branch){ index, pc, target, taken, type };
	return true;
}

struct pending {
	struct branch branches[BATCH_MAX];
	struct batch batch;
	struct buffer tags;
	void (*take)(const struct batch *);
};

static void
hand_on(void *context)
{
	struct pending *pending = context;

	if (pending->batch.count == 0)
		return;
	pending->batch.tags = buffer_span(&pending->tags);
	pending->take(&pending->batch);
	pending->batch.count = 0;
	pending->batch.starts_trace = false;
}

static void
add_row(struct pending *pending, struct rows *r)
{
	if (r->tag_count > 0 &&
	    !span_equal(buffer_span(&r->tags), buffer_span(&pending->tags))) {
		hand_on(pending);
		buffer_set(&pending->tags, buffer_span(&r->tags));
	}
	if (read_row(r, &pending->branches[pending->batch.count]) &&
	    ++pending->batch.count == BATCH_MAX)
		hand_on(pending);
}

HOT_LOOP bool
read_table(struct input *in, struct request request)
{
	struct pending pending = { .batch = { pending.branches,
				       .starts_trace = true },
		.take = request.take };
	struct span line;
	struct rows r;

	if (!input_first_line(in, &line) || !rows_open(&r, in, &schema, line))
		return false;
	in->before_waiting = hand_on;
	in->context = &pending;
	while (request.count > 0 && rows_next(&r))
		if (request.skip > 0)
			request.skip--;
		else {
			request.count--;
			add_row(&pending, &r);
		}
	in->before_waiting = NULL;
	hand_on(&pending);
	buffer_free(&pending.tags);
	rows_close(&r);
	return true;
}
