/* The table reader: TSV, CSV or blank-separated, with or without a header. */
#ifndef ROWS_H
#define ROWS_H

#include "fields.h"
#include "lines.h"
#include "scan.h"

enum { SCHEMA_MAX = 16 };

#define COLUMN(index) (1U << (index))

struct rows;

/* A form of table: the columns it must have, in their order if headerless. */
struct layout {
	unsigned required;
	const char *order;
	unsigned counter; /* a column whose cells mostly start with a digit */
};

struct schema {
	const char *names[SCHEMA_MAX];
	struct layout layouts[3];
	bool has_tags;	   /* columns in front are carried to the output */
	bool has_comments; /* lines that start with '#' are passed over */
	/* Whether a first line that is no header can be a row. */
	bool (*plausible)(const struct rows *);
};

struct rows {
	struct input *in;
	const struct schema *schema;
	struct fields fields;
	int at[SCHEMA_MAX]; /* each column's field, or -1 */
	size_t width;
	size_t layout;
	char separator;
	bool row_waits; /* the first line was a row */
	bool has_header;
	unsigned headers; /* counts them, so that a caller can see a change */
	struct buffer header; /* the names, as parts */
	int *tag_fields;      /* for each carried tag: its field, or -1 */
	size_t tag_count;
	struct buffer tags; /* the row's carried tags, encoded */
	size_t dropped_count;
	struct buffer dropped; /* its tags if none is carried, as parts */
	struct buffer joined;
};

/* False if line starts no such table; if that was reported, in->rejected. */
bool rows_open(
    struct rows *, struct input *, const struct schema *, struct span line);
void rows_close(struct rows *);

/* Decides what a line is that the fast path would not take. */
bool rows_unusual(struct rows *, struct span line);
void rows_encode_tags(struct rows *);

/* These report a cell that is not what it should be, and return false. */
bool rows_bad_cell(struct rows *, unsigned column, const char *expected);
bool rows_unusual_double(struct rows *, unsigned column, double *);
bool rows_unusual_uint(struct rows *, unsigned column, uint64_t *);

static inline bool
rows_has(const struct rows *r, unsigned column)
{
	return r->at[column] >= 0;
}

static inline struct span
rows_cell(const struct rows *r, unsigned column)
{
	return rows_has(r, column) ? r->fields.at[r->at[column]] : NO_SPAN;
}

/* A missing value comes back empty. */
static inline struct span
cell_value(struct span cell)
{
	return span_is(cell, "NA") ? NO_SPAN : cell;
}

static inline struct span
rows_text(const struct rows *r, unsigned column)
{
	return cell_value(rows_cell(r, column));
}

static inline bool
rows_uint(struct rows *r, unsigned column, uint64_t *value)
{
	return scan_uint(rows_cell(r, column), value) ||
	    rows_unusual_uint(r, column, value);
}

static inline bool
rows_flag(struct rows *r, unsigned column, bool *value)
{
	struct span cell = rows_cell(r, column);
	uint64_t number = (uint64_t)(span_first(cell) - '0');

	if ((cell.len != 1 || number > 1) && !rows_uint(r, column, &number))
		return false;
	*value = number == 1;
	return number <= 1 || rows_bad_cell(r, column, "0 or 1");
}

static inline bool
rows_double(struct rows *r, unsigned column, double *value)
{
	return scan_double(rows_cell(r, column), value) ||
	    rows_unusual_double(r, column, value);
}

static inline __attribute__((always_inline)) bool
rows_next(struct rows *r)
{
	bool found = r->row_waits;
	struct span line;

	r->row_waits = false;
	while (!found) {
		if (!input_line(r->in, &line))
			return false;
		found = (fields_split_plain(
			     &r->fields, line, r->separator, r->width) &&
			    is_digit(span_first(rows_cell(
				r, r->schema->layouts[r->layout].counter)))) ||
		    rows_unusual(r, line);
	}
	if (r->tag_count + r->dropped_count > 0)
		rows_encode_tags(r);
	return true;
}

#endif
