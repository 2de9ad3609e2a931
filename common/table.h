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

#include "encode.h"
#include "format.h"
#include "output.h"

struct table {
	struct output *out;
	char separator;
	int digits;
	bool header_due;
	bool plain_start; /* neither a header nor constants precede a row */
	struct buffer columns, constants, scratch;
};

/* Column names are separated by blanks. */
void table_open(struct table *, struct output *, const char *columns);
void table_columns(struct table *, const char *columns);
void table_column(struct table *, struct span name);

/* Writes the header if no row did. */
void table_close(struct table *);

char *row_begin_tagged(struct table *, struct span tags)
    __attribute__((returns_nonnull));

/* Empty text is a missing value. */
char *cell_text(struct table *, char *cursor, struct span)
    __attribute__((returns_nonnull));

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

/* Cells that encode_cell() made beforehand, since many rows share them. */
static inline char *
cells_encoded(struct table *t, char *cursor, const struct buffer *cells)
{
	size_t len = cells->len;

	if (len == 0 || len > SIMD_PAD)
		return output_copy(t->out, cursor, buffer_span(cells));
	cursor = cell_begin(t, cursor);
	memcpy(cursor, cells->data, 32);
	if (len > 32)
		memcpy(cursor + 32, cells->data + 32, SIMD_PAD - 32);
	return cursor + len;
}

#endif
