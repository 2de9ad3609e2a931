#include "table.h"
#include "tags.h"

void
table_open(struct table *t, struct output *out, const char *columns)
{
	*t = (struct table){
		.out = out,
		.separator = table_style.separator,
		.digits = table_style.digits,
		.header_due = true,
	};
	tags_encode_constants(&t->constants);
	table_columns(t, columns);
}

void
table_columns(struct table *t, const char *columns)
{
	struct span rest = span_of(columns), name;

	while ((name = span_word(&rest)).len > 0)
		table_column(t, name);
}

void
table_column(struct table *t, struct span name)
{
	tags_check_column(name);
	buffer_add_part(&t->columns, name);
}

static void
write_header(struct table *t)
{
	struct span columns = buffer_span(&t->columns);
	struct buffer line = { 0 };

	tags_encode_names(&line);
	while (columns.len > 0) {
		struct span name = take_part(&columns);

		tags_check_column(name);
		encode_cell(&line, name);
	}
	line.data[line.len - 1] = '\n';
	if (!table_style.no_header)
		output_write(t->out, buffer_span(&line));
	buffer_free(&line);
	buffer_free(&t->columns);
	t->header_due = false;
	t->plain_start = t->constants.len == 0;
}

void
table_close(struct table *t)
{
	if (t->header_due)
		write_header(t);
	buffer_free(&t->constants);
	buffer_free(&t->scratch);
}

char *
row_begin_tagged(struct table *t, struct span tags)
{
	char *cursor;

	if (t->header_due)
		write_header(t);
	cursor = cells_encoded(t, t->out->next, &t->constants);
	return tags.len > 0 ? output_copy(t->out, cursor, tags) : cursor;
}

char *
cell_text(struct table *t, char *cursor, struct span text)
{
	if (!is_plain_cell(text)) {
		t->scratch.len = 0;
		encode_cell(&t->scratch, text);
		text = (struct span){ t->scratch.data, t->scratch.len - 1 };
	}
	return cell_end(t, output_copy(t->out, cursor, text));
}
