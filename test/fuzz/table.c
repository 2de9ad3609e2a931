/* The table reader, and that the writer's cells read back as they were. */
#include "table/rows.h"
#include "target.h"

enum { SOURCE, METRIC, N, MEAN };

static bool
is_plausible(const struct rows *r)
{
	return is_digit(span_first(rows_cell(r, N)));
}

static void
check_round_trip(struct span text, char separator)
{
	struct buffer line = {};
	struct fields fields = {};

	/* Padding, and quotes around the whole, are taken for a spreadsheet's.
	 */
	if (text.len == 0 || span_trim(text).len != text.len ||
	    is_one_of(text.p[0], "\"'"))
		return;
	encode_cell(&line, text, separator);
	fields_split(
	    &fields, (struct span){ line.data, line.len - 1 }, separator);
	require(fields.count == 1 && span_equal(fields.at[0], text));
	fields_free(&fields);
	buffer_free(&line);
}

static void
check_numbers(struct span cell)
{
	uint64_t fast, plain;
	double scanned, parsed;
	bool read = parse_uint(cell, &plain);

	require(scan_uint(cell, &fast) == read && (!read || fast == plain));
	read = parse_address(cell, &plain);
	require(scan_address(cell, &fast) == read && (!read || fast == plain));
	read = parse_double(cell, &parsed);
	require(scan_double(cell, &scanned) == read &&
	    (!read || scanned == parsed || parsed != parsed));
}

static void
read_input(struct run *run, struct input *in, struct feed *)
{
	const struct layout *layout = run->settings;
	const struct schema schema = {
		.forms = { { layout, COLUMN(N) | COLUMN(MEAN) } },
		.plausible = is_plausible,
		.tags = &run->style.tags,
		.has_comments = true
	};
	struct span line;
	struct rows r;
	uint64_t n;
	double mean;

	if (!input_first_line(in, &line) || !rows_open(&r, in, &schema, line))
		return;
	while (rows_next(&r)) {
		touch(buffer_span(&r.tags));
		if (layout != NULL && rows_uint(&r, N, &n))
			rows_double(&r, MEAN, &mean);
		for (size_t i = 0; i < r.head.width; i++) {
			check_round_trip(r.fields.at[i], run->table.separator);
			check_numbers(r.fields.at[i]);
		}
	}
	rows_close(&r);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	return fuzz_run(data, size,
	    &(struct run){ .tool = &(struct tool){ .read = read_input },
		.settings =
		    size % 3 > 0 ? (void *)&reward_summary_layout : NULL,
		.mode = &(struct mode){} });
}
