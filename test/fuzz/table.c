/* The table reader, and that the writer's cells read back as they were. */
#include "encode.h"
#include "fuzz.h"
#include "rows.h"

enum { SOURCE, N, MEAN };

static bool
is_plausible(const struct rows *r)
{
	return is_digit(span_first(rows_cell(r, N)));
}

static const struct schema schema = {
	.names = { "source", "n", "mean" },
	.layouts = { { COLUMN(N) | COLUMN(MEAN), "source n mean", N } },
	.has_tags = true,
	.has_comments = true,
	.plausible = is_plausible,
};

static void
check_round_trip(struct span text)
{
	struct buffer line = { 0 };
	struct fields fields = { 0 };

	/* Padding, and quotes around the whole, are taken for a spreadsheet's.
	 */
	if (text.len == 0 || span_trim(text).len != text.len ||
	    is_one_of(text.p[0], "\"'"))
		return;
	encode_cell(&line, text);
	fields_split(&fields, (struct span){ line.data, line.len - 1 },
	    table_style.separator);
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
read_input(struct input *in)
{
	struct span line;
	struct rows r;
	uint64_t n;
	double mean;

	if (!input_first_line(in, &line) || !rows_open(&r, in, &schema, line))
		return;
	while (rows_next(&r)) {
		touch(buffer_span(&r.tags));
		rows_uint(&r, N, &n);
		rows_double(&r, MEAN, &mean);
		for (size_t i = 0; i < r.width; i++) {
			check_round_trip(r.fields.at[i]);
			check_numbers(r.fields.at[i]);
		}
	}
	rows_close(&r);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	table_style.separator = size % 2 ? ',' : '\t';
	return fuzz_reader(data, size, read_input);
}
