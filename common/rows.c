#include <math.h>
#include <strings.h>

#include "alloc.h"
#include "encode.h"
#include "rows.h"
#include "tags.h"

enum { QUOTED_LINES_MAX = 16 };

/* Blanks come before the comma, which lists and numbers can hold too. */
static const char separators[] = { '\t', BLANKS, ';', ',' };

static int
column_named(const struct schema *schema, struct span name)
{
	for (int i = 0; i < SCHEMA_MAX && schema->names[i] != NULL; i++)
		if (strlen(schema->names[i]) == name.len &&
		    strncasecmp(schema->names[i], name.p, name.len) == 0)
			return i;
	return -1;
}

/* The columns that the fields name; a tag such as "Type" does not count. */
static unsigned
named_columns(const struct rows *r, int *at)
{
	unsigned named = 0, exact = 0;

	for (size_t i = 0; i < r->fields.count; i++) {
		int column = column_named(r->schema, r->fields.at[i]);
		bool is_exact = column >= 0 &&
		    span_is(r->fields.at[i], r->schema->names[column]);

		if (column < 0 || (exact & COLUMN(column) && !is_exact))
			continue;
		named |= COLUMN(column);
		exact |= is_exact ? COLUMN(column) : 0;
		at[column] = (int)i;
	}
	return named;
}

/* Splits line in the way that shows most column names; returns those. */
static unsigned
split_header(struct rows *r, struct span line, char *separator, int *at)
{
	int best = -1;

	for (size_t i = 0; i < COUNT(separators); i++) {
		int found;

		fields_split(&r->fields, line, separators[i]);
		if ((found = __builtin_popcount(named_columns(r, at))) > best) {
			best = found;
			*separator = separators[i];
		}
	}
	fields_split(&r->fields, line, *separator);
	memset(at, -1, SCHEMA_MAX * sizeof(*at));
	return named_columns(r, at);
}

/* The layout that lacks the fewest columns, and in *missing those. */
static size_t
nearest_layout(const struct schema *schema, unsigned named, unsigned *missing)
{
	size_t best = 0;

	*missing = ~0U;
	for (size_t i = 0;
	     i < COUNT(schema->layouts) && schema->layouts[i].required != 0;
	     i++) {
		unsigned lacks = schema->layouts[i].required & ~named;

		if (__builtin_popcount(lacks) < __builtin_popcount(*missing)) {
			*missing = lacks;
			best = i;
		}
	}
	return best;
}

/* The first count fields are the names of tags. */
static void
map_tags(struct rows *r, size_t count)
{
	if (!r->schema->has_tags)
		return;
	if (!tags_are_carried()) {
		r->dropped_count = count;
		r->dropped.len = 0;
		return;
	}
	for (size_t i = 0; i < count; i++)
		if (r->fields.at[i].len > 0 &&
		    tags_position(r->fields.at[i]) < 0) {
			input_reject(r->in,
			    "the tag column %s is not in the first input; "
			    "put an input with all the tags first",
			    quote(r->fields.at[i]));
			return;
		}
	r->tag_count = tags_settle();
	r->tag_fields = xreallocarray(r->tag_fields, r->tag_count, sizeof(int));
	memset(r->tag_fields, -1, r->tag_count * sizeof(int));
	for (size_t i = 0; i < count; i++)
		if (r->fields.at[i].len > 0)
			r->tag_fields[tags_position(r->fields.at[i])] = (int)i;
}

/* Where the layout's own columns start; a tag may be named like another's. */
static size_t
first_own_field(struct rows *r)
{
	struct span order = span_of(r->schema->layouts[r->layout].order), name;
	size_t first = r->width;

	while ((name = span_word(&order)).len > 0) {
		int field = r->at[column_named(r->schema, name)];

		if (field >= 0 && (size_t)field < first)
			first = (size_t)field;
	}
	return first;
}

static void
check_repeated_names(struct rows *r)
{
	for (size_t i = 0; i < r->width; i++) {
		int column = column_named(r->schema, r->fields.at[i]);

		if (column >= 0 && r->at[column] != (int)i &&
		    span_equal(r->fields.at[i], rows_cell(r, (unsigned)column)))
			input_reject(r->in, "two columns are named %s",
			    quote(r->fields.at[i]));
	}
}

/* Whether line is a header.  One that lacks a column ends the input. */
static bool
take_header(struct rows *r, struct span line)
{
	int at[SCHEMA_MAX];
	char separator;
	unsigned named = split_header(r, line, &separator, at), missing;
	size_t layout = nearest_layout(r->schema, named, &missing);
	size_t found = (size_t)__builtin_popcount(named);

	if (missing != 0) {
		if (found < 2 || 2 * found <= r->fields.count)
			return false;
		input_reject(r->in, "the table has no column '%s'",
		    r->schema->names[first_bit(missing)]);
		return true;
	}
	while (r->fields.at[r->fields.count - 1].len == 0)
		r->fields.count--;
	memcpy(r->at, at, sizeof(at));
	r->layout = layout;
	r->separator = separator;
	r->width = r->fields.count;
	r->has_header = true;
	r->headers++;
	r->header.len = 0;
	for (size_t i = 0; i < r->width; i++)
		buffer_add_part(&r->header, r->fields.at[i]);
	check_repeated_names(r);
	map_tags(r, first_own_field(r));
	return true;
}

static bool
fits_default_order(struct rows *r, size_t layout)
{
	struct span order = span_of(r->schema->layouts[layout].order), name;
	size_t count = 0;

	memset(r->at, -1, sizeof(r->at));
	while ((name = span_word(&order)).len > 0)
		r->at[column_named(r->schema, name)] = (int)count++;
	r->layout = layout;
	r->width = r->fields.count;
	return count <= r->width && r->schema->plausible(r);
}

static bool
take_first_row(struct rows *r, struct span line)
{
	/* With a tab in the row, a comma is part of a list. */
	size_t count = span_has(span_trim(line), '\t') ? 2 : COUNT(separators);

	for (size_t i = 0; i < count; i++) {
		r->separator = separators[i];
		fields_split(&r->fields, line, r->separator);
		for (size_t j = 0; j < COUNT(r->schema->layouts) &&
		     r->schema->layouts[j].required != 0;
		     j++)
			if (fits_default_order(r, j)) {
				map_tags(r, 0);
				r->row_waits = true;
				return true;
			}
	}
	return false;
}

static bool
is_comment(const struct rows *r, struct span line)
{
	return r->schema->has_comments &&
	    span_first(span_trim_left(line)) == '#';
}

bool
rows_open(struct rows *r, struct input *in, const struct schema *schema,
    struct span line)
{
	*r = (struct rows){ .in = in, .schema = schema };
	while (is_comment(r, line))
		if (!input_first_line(in, &line))
			return false;
	if ((take_header(r, line) || take_first_row(r, line)) && !in->rejected)
		return true;
	rows_close(r);
	return false;
}

void
rows_close(struct rows *r)
{
	fields_free(&r->fields);
	buffer_free(&r->header);
	buffer_free(&r->tags);
	buffer_free(&r->dropped);
	buffer_free(&r->joined);
	free(r->tag_fields);
}

/* A quoted CSV field can hold line ends. */
static struct span
join_quoted_lines(struct rows *r, struct span line)
{
	buffer_set(&r->joined, line);
	for (int i = 0; i < QUOTED_LINES_MAX && r->fields.open_quote &&
	     input_line(r->in, &line);
	     i++) {
		buffer_add_char(&r->joined, '\n');
		buffer_add(&r->joined, line);
		fields_split(&r->fields, buffer_span(&r->joined), r->separator);
	}
	return buffer_span(&r->joined);
}

static bool
splits_to_width(struct rows *r, struct span line, char separator)
{
	struct fields *f = &r->fields;

	fields_split(f, line, separator);
	while (f->count > r->width && f->at[f->count - 1].len == 0)
		f->count--;
	return f->count == r->width && !f->open_quote;
}

/* awk joins the fields of the rows that it changes with spaces. */
static bool
split_row(struct rows *r, struct span *line)
{
	struct span padded = *line;

	if (r->separator != '\t' && r->separator != BLANKS) {
		if (!splits_to_width(r, *line, r->separator) &&
		    r->fields.open_quote)
			*line = join_quoted_lines(r, *line);
		return r->fields.count == r->width && !r->fields.open_quote;
	}
	/* Empty last cells went with the line's trailing blanks. */
	while (*span_end(padded) == '\t')
		padded.len++;
	if (splits_to_width(r, padded, '\t'))
		r->separator = '\t';
	else if (splits_to_width(r, *line, BLANKS) &&
	    (!span_has(*line, '\t') || r->separator == BLANKS ||
		is_blank(line->p[0])))
		r->separator = BLANKS;
	else {
		fields_split(
		    &r->fields, *line, span_has(*line, '\t') ? '\t' : BLANKS);
		return false;
	}
	return true;
}

static bool
is_empty_row(const struct fields *f)
{
	for (size_t i = 0; i < f->count; i++)
		if (f->at[i].len > 0)
			return false;
	return true;
}

bool
rows_unusual(struct rows *r, struct span line)
{
	bool whole = split_row(r, &line);
	size_t count = r->fields.count;

	if (is_empty_row(&r->fields) ||
	    (is_comment(r, line) && !(whole && r->has_header)))
		return false;
	if (whole) {
		struct span counter =
		    rows_text(r, r->schema->layouts[r->layout].counter);

		if (counter.len == 0 || is_digit(counter.p[0]))
			return true;
	}
	if (take_header(r, line))
		return false;
	if (whole)
		return split_row(r, &line);
	damage(&r->in->place, "%zu field%s, where the table has %zu: %s", count,
	    count == 1 ? "" : "s", r->width, quote(line));
	return false;
}

void
rows_encode_tags(struct rows *r)
{
	r->tags.len = r->dropped.len = 0;
	for (size_t i = 0; i < r->dropped_count; i++)
		buffer_add_part(&r->dropped, r->fields.at[i]);
	for (size_t i = 0; i < r->tag_count; i++)
		encode_cell(&r->tags,
		    r->tag_fields[i] < 0 ?
			NO_SPAN :
			cell_value(r->fields.at[r->tag_fields[i]]));
}

bool
rows_bad_cell(struct rows *r, unsigned column, const char *expected)
{
	struct span cell = rows_cell(r, column);

	damage(&r->in->place, "%s %s is not %s%s", r->schema->names[column],
	    quote(cell), expected,
	    is_digit(span_last(cell)) && span_has(cell, ',') ?
		"; write numbers with a decimal point and no commas" :
		"");
	return false;
}

/* Spreadsheets separate by semicolons where the comma is the decimal mark. */
static bool
parse_cell(const struct rows *r, struct span cell, double *value)
{
	char text[64], *comma;

	if (parse_double(cell, value))
		return true;
	if (r->separator != ';' || cell.len > sizeof(text))
		return false;
	memcpy(text, cell.p, cell.len);
	if ((comma = memchr(text, ',', cell.len)) == NULL)
		return false;
	*comma = '.';
	return parse_double((struct span){ text, cell.len }, value);
}

bool
rows_unusual_double(struct rows *r, unsigned column, double *value)
{
	return parse_cell(r, rows_cell(r, column), value) ||
	    rows_bad_cell(r, column, "a number");
}

/* R writes 1e+05 and pandas 5.0; "1.000" may as well be a thousand. */
bool
rows_unusual_uint(struct rows *r, unsigned column, uint64_t *value)
{
	struct span cell = rows_cell(r, column);
	double number;

	if (span_ends(cell, ".000") || span_ends(cell, ",000") ||
	    !parse_cell(r, cell, &number) ||
	    !(number >= 0 && number <= 0x1p53) || floor(number) != number)
		return rows_bad_cell(r, column, "a whole number");
	*value = (uint64_t)number;
	return true;
}
