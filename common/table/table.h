/*
 * The table writer.  A row is built through a cursor:
 *
 *	p = row_begin(t, tags);
 *	p = cell_uint(t, p, count);
 *	row_end(t, p);
 *
 * The header waits for the first row, since the input can add tags to it.
 */
#ifndef TABLE_H
#define TABLE_H

#include "io/output.h"
#include "number/format.h"
#include "number/stats.h"
#include "table/encode.h"
#include "table/layouts.h"
#include "table/tags.h"

enum { PERCENTILES_MAX = 101 };

/* What the options say of every table of a run. */
struct table_style {
	struct tags tags;
	bool no_header;
	int digits;
	double percents[PERCENTILES_MAX];
	size_t percent_count;
};

struct table {
	struct output *out;
	struct table_style *style;
	char separator;
	int digits;
	bool header_due;
	bool plain_start; /* neither a header nor constants precede a row */
	struct buffer columns, constants;
};

/* The layout may be NULL, and more columns can be added up to the first row. */
void table_open(struct table *, struct output *, struct table_style *,
    const struct layout *);
void table_columns(struct table *, const struct layout *);
void table_column(struct table *, struct span name);

/* Unless that has been done.  The first row, or closing, does it too. */
void table_write_header(struct table *);
void table_close(struct table *);

/* For a thread's rows, which go to its share of the output.  Not closed. */
struct table table_share(const struct table *, struct output *);

/* n, mean, stddev, min, max and the percentiles. */
char *cells_stats(struct table *, char *cursor, struct stats *);

[[gnu::returns_nonnull]] char *row_begin_tagged(
    struct table *, struct span tags);

/* Empty text is a missing value. */
[[gnu::returns_nonnull]] char *cell_text(
    struct table *, char *cursor, struct span);

static inline char *
row_begin(struct table *t, struct span tags)
{
	return t->plain_start && tags.len == 0 ? t->out->next :
						 row_begin_tagged(t, tags);
}

static inline void
row_end(struct table *t, char *cursor)
{
	cursor[-1] = '\n';
	t->out->next = cursor;
}

/* Between these two, a caller may format up to OUTPUT_ROOM - 1 bytes. */
static inline char *
cell_begin(struct table *t, char *cursor)
{
	return output_room(t->out, cursor);
}

static inline char *
cell_end(struct table *t, char *cursor)
{
	*cursor = t->separator;
	return cursor + 1;
}

static inline char *
cell_uint(struct table *t, char *cursor, uint64_t value)
{
	return cell_end(t, format_uint(cell_begin(t, cursor), value));
}

static inline char *
cell_int(struct table *t, char *cursor, int64_t value)
{
	return cell_end(t, format_int(cell_begin(t, cursor), value));
}

static inline char *
cell_double(struct table *t, char *cursor, double value)
{
	return cell_end(
	    t, format_double(cell_begin(t, cursor), value, t->digits));
}

static inline char *
cell_float(struct table *t, char *cursor, float value)
{
	return cell_end(
	    t, format_float(cell_begin(t, cursor), value, t->digits));
}

static inline char *
cell_missing(struct table *t, char *cursor)
{
	cursor = cell_begin(t, cursor);
	return cell_end(
	    t, t->separator == '\t' ? mempcpy(cursor, "NA", 2) : cursor);
}

static inline char *
cells_missing(struct table *t, char *cursor, size_t count)
{
	while (count-- > 0)
		cursor = cell_missing(t, cursor);
	return cursor;
}

static inline char *
cell_string(struct table *t, char *cursor, const char *text)
{
	return cell_text(t, cursor, span_of(text));
}

/* A short literal, which needs no quoting in any format. */
static inline char *
cell_word(struct table *t, char *cursor, const char *word)
{
	return cell_end(t, mempcpy(cell_begin(t, cursor), word, strlen(word)));
}

/* Cells that encode_cell() made beforehand, in padded text. */
static inline char *
cells_encoded(struct table *t, char *cursor, struct span cells)
{
	if (cells.len == 0)
		return cursor;
	if (cells.len > SIMD_PAD)
		return output_copy(t->out, cursor, cells);
	cursor = cell_begin(t, cursor);
	memcpy(cursor, cells.p, 32);
	if (cells.len > 32)
		memcpy(cursor + 32, cells.p + 32, SIMD_PAD - 32);
	return cursor + cells.len;
}

/* Whether stats_add() must keep the samples for this table. */
static inline bool
table_has_percentiles(const struct table *t)
{
	return t->style->percent_count > 0;
}

#endif
