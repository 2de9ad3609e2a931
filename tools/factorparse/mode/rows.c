/* The default: a row for each chunk. */
#include "mode/mode.h"

/* The cells that all chunks of a string share. */
static void
encode_shared(struct buffer *b, const char *file, const struct chunk_row *row,
    char separator)
{
	b->len = 0;
	encode_cell(b, span_of(file), separator);
	buffer_add_uint(b, row->line);
	buffer_add_char(b, separator);
	encode_cell(b, row->host, separator);
	encode_cell(b, row->key, separator);
}

static char *
cell_bound(struct table *t, char *p, uint64_t bound)
{
	return bound == NO_BOUND ? cell_missing(t, p) : cell_uint(t, p, bound);
}

static void
print(const struct run *, const struct batch *batch, struct table *t)
{
	const struct chunk_row *row = batch->records;
	struct buffer shared = {};

	for (size_t i = 0; i < batch->count; i++, row++) {
		char *p;

		if (i == 0 || row->is_first)
			encode_shared(&shared, batch->file, row, t->separator);
		p = cell_bound(
		    t, row_begin(t, buffer_span(&shared)), row->above);
		p = cell_bound(t, p, row->upto);
		for (size_t j = 0; j < COUNT(row->values); j++)
			p = j < row->count ? cell_double(t, p, row->values[j]) :
					     cell_missing(t, p);
		row_end(t, cell_text(t, p, row->more));
	}
	buffer_free(&shared);
}

const struct mode rows_mode = { &chunks_layout, FINDS, .print = print };
