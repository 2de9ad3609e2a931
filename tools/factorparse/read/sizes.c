/* Message sizes, one a line or in the column "bytes" of any table. */
#include "read/read.h"
#include "read/table.h"
#include "table/encode.h"

enum { BYTES };

static const struct layout sizes_layout = { .columns = {
						{ "bytes", ROLE_FIGURE } } };

static bool
is_plausible(const struct rows *r)
{
	return r->head.width == 1 && is_digit(span_first(rows_cell(r, BYTES)));
}

static const struct schema schema = {
	.forms = { { &sizes_layout, COLUMN(BYTES) } },
	.plausible = is_plausible,
	.has_comments = true,
};

static struct span
name_of(const struct heading *head, size_t field)
{
	return head->count > 0 ? head->names.at[field] : span_of("bytes");
}

static bool
keeps_columns(struct reader *s)
{
	const struct heading *head = &s->rows->head;

	s->text.len = 0;
	for (size_t i = 0; i < head->width; i++)
		if (!is_row_number_name(name_of(head, i)))
			buffer_add_part(&s->text, name_of(head, i));
	if (s->agreed->len == 0)
		buffer_set(s->agreed, buffer_span(&s->text));
	else if (!span_equal(buffer_span(s->agreed), buffer_span(&s->text)))
		input_reject(s->rows->in,
		    "its columns differ from those before; evaluate it on its "
		    "own");
	return !s->rows->in->rejected;
}

static void
read_row(struct reader *s, struct feed *feed)
{
	struct rows *r = s->rows;
	bool is_missing = rows_text(r, BYTES).len == 0;
	uint64_t bytes = 0;
	struct size *size;

	if ((r->follows_header && !keeps_columns(s)) ||
	    (!is_missing && !rows_uint(r, BYTES, &bytes)))
		return;
	s->text.len = 0;
	for (size_t i = 0; i < r->head.width; i++)
		if (!is_row_number_name(name_of(&r->head, i)))
			encode_cell(&s->text, cell_value(r->fields.at[i]),
			    s->separator);
	size = feed_add(feed, sizeof(*size));
	*size = (struct size){ bytes,
		.cells = feed_keep(feed, buffer_span(&s->text)).p,
		.length = (uint32_t)s->text.len, .is_missing = is_missing };
}

/* A line that is only a short number needs no splitting and no encoding. */
static inline void
add_lone(struct feed *feed, uint64_t bytes, struct span line)
{
	struct size *size = feed_add(feed, sizeof(*size));

	*size = (struct size){ bytes, .length = (uint32_t)line.len,
		.is_lone = true };
	memcpy(size->digits, line.p, sizeof(size->digits));
}

HOT_LOOP static bool
step(void *state, struct input *in, struct feed *feed)
{
	struct reader *s = state;
	struct rows *r = s->rows;
	struct span line;
	uint64_t bytes;

	for (int i = 0; i < BATCH_MAX; i++)
		if (r->head.width > 1 || r->row_waits) {
			if (!rows_next(r))
				return false;
			read_row(s, feed);
		} else if (!input_line(in, &line))
			return false;
		else if (line.len <= 8 && scan_uint(line, &bytes))
			add_lone(feed, bytes, line);
		else if (rows_unusual(r, line))
			read_row(s, feed);
		else if (r->follows_header)
			keeps_columns(s);
	return true;
}

void
read_sizes(
    struct input *in, struct feed *feed, struct buffer *columns, char separator)
{
	struct rows r;
	struct reader s = { &r, columns, .separator = separator };
	struct span line;

	if (!input_sync(in) || !input_first_line(in, &line) ||
	    !rows_open(&r, in, &schema, line)) {
		input_reject(in,
		    "neither sizes, one a line, nor a table with a column "
		    "'bytes'");
		return;
	}
	r.row_waits &= keeps_columns(&s);
	reader_run(&s, feed, step);
}
