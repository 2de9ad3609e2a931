/* The table reader: TSV, CSV or blank-separated, with or without a header. */
#ifndef ROWS_H
#define ROWS_H

#include "io/lines.h"
#include "number/floats.h"
#include "table/heading.h"

/* False if line starts no such table; if that was reported, in->rejected. */
bool rows_open(
    struct rows *, struct input *, const struct schema *, struct span line);
void rows_close(struct rows *);

/* A scanner's fork and free, for a state that is a struct rows. */
void *rows_fork(const void *rows, struct input *block);
void rows_free_fork(void *);

/* Decides what a line is that the fast path would not take. */
bool rows_unusual(struct rows *, struct span line);
void rows_encode_tags(struct rows *);

/* The field of a column beyond the layout, by its name; else -1. */
int rows_find(const struct rows *, const char *name);

/* A number as spreadsheets write it too, with no message. */
bool rows_parse_number(const struct rows *, struct span cell, double *);

/* These report a cell that is not what it should be, and return false. */
bool rows_bad_cell(struct rows *, unsigned column, const char *expected);
bool rows_unusual_double(struct rows *, unsigned column, double *);
bool rows_unusual_uint(struct rows *, unsigned column, uint64_t *);

static inline bool
rows_has(const struct rows *r, unsigned column)
{
	return r->head.at[column] >= 0;
}

static inline struct span
rows_cell(const struct rows *r, unsigned column)
{
	return rows_has(r, column) ? r->fields.at[r->head.at[column]] : NO_SPAN;
}

/* The row's tags, as one of the two that feed_set_origin() takes. */
static inline struct span
rows_tags(const struct rows *r, bool dropped)
{
	return r->schema.tags->dropped == dropped ? buffer_span(&r->tags) :
						    NO_SPAN;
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

[[gnu::always_inline]] static inline bool
rows_double(struct rows *r, unsigned column, double *value)
{
	return scan_double(rows_cell(r, column), value) ||
	    rows_unusual_double(r, column, value);
}

/* Whether the fields are surely a row, and no header. */
static inline bool
rows_tells(const struct rows *r)
{
	struct span cell = r->fields.at[r->head.telling];

	return is_digit(span_first(cell)) || span_first(cell) == '-';
}

/* Splits a line that has been taken.  False if it is no row. */
[[gnu::always_inline]] static inline bool
rows_split(struct rows *r, struct span line)
{
	return (fields_split_plain(
		    &r->fields, line, r->head.separator, r->head.width) &&
		   rows_tells(r)) ||
	    rows_unusual(r, line);
}

[[gnu::always_inline]] static inline bool
rows_next(struct rows *r)
{
	bool found = r->row_waits;
	struct span line;

	r->row_waits = r->follows_header = false;
	while (!found) {
		if (!input_line(r->in, &line)) {
			/* The next block would not know what it follows. */
			if (r->follows_header && r->in->tentative)
				input_sync(r->in);
			return false;
		}
		found = rows_split(r, line);
	}
	if (r->head.tag_count > 0)
		rows_encode_tags(r);
	return true;
}

#endif
