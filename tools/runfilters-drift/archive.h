/* All that was read: rows in sheets, under columns that go by name. */
#ifndef ARCHIVE_H
#define ARCHIVE_H

#include "base/keymap.h"
#include "reader.h"

static constexpr size_t NO_COLUMN = SIZE_MAX;

enum use {
	USE_UNDECIDED,
	USE_KEY,
	USE_LABEL, /* shown with the keys, but pairs no rows */
	USE_FIGURE,
	USE_NONE,
};

struct variable {
	struct span name;
	enum use use;
	size_t index;
	bool is_numeric; /* by its name, or by its first cells */
};

struct header {
	const char *file;
	size_t width, known;
	size_t *column_of; /* each field, or NO_COLUMN for pandas' index */
	size_t *field_of;  /* each column that was known, or NO_COLUMN */
	struct header *earlier;
};

/* A row is in one list at a time: first its sheet's, then a mode's own. */
struct row {
	const struct header *header;
	struct row *next;
	uint32_t position;   /* in its sheet, from 0 */
	uint32_t sheet : 31; /* from 0, once it is in a track */
	uint32_t is_long : 1;
	/* The end of each cell, in a byte unless is_long, and then their text.
	 */
	unsigned char bytes[];
};

/* All zeros is empty. */
struct row_list {
	struct row *first, *last;
	size_t count;
};

/* The rows of one operand, or of one night. */
struct sheet {
	struct span name;
	struct row_list rows;
	const struct header **headers;
	size_t header_count, header_capacity;
};

/* All zeros is empty. */
struct archive {
	struct keymap by_name, sheets;
	struct variable **columns;
	size_t width, capacity;
	struct header *header; /* the latest */
	struct arena rows;
};

void archive_header(struct archive *, const struct record *, const char *file);

/* The sheet of that name, to which the latest header now belongs. */
struct sheet *archive_sheet(struct archive *, struct span name);

/* Adds a row under the latest header.  The column omitted stays empty. */
void archive_row(
    struct archive *, struct sheet *, const struct record *, size_t omitted);

/* The batch's headers and rows, into the sheet of that name. */
void archive_batch(struct archive *, const struct batch *, const char *name);

size_t archive_column(const struct archive *, const char *name);
void archive_free(struct archive *);

void row_list_add(struct row_list *, struct row *);

/* Takes the first row off, or returns NULL. */
struct row *row_list_take(struct row_list *);

static inline bool
header_has(const struct header *header, size_t column)
{
	return column < header->known && header->field_of[column] != NO_COLUMN;
}

/* Empty if the cell, or the whole column, is missing. */
struct span row_text(const struct row *, size_t column);

/* NaN unless the cell is a finite number. */
double row_number(const struct row *, size_t column);

#endif
