#include <math.h>

#include "table/table.h"

void
table_open(struct table *t, struct output *out, struct table_style *style,
    const struct layout *layout)
{
	char name[1 + NUMBER_MAX] = "p";

	*t = (struct table){ .out = out,
		.style = style,
		.separator = style->tags.separator,
		.digits = style->digits,
		.header_due = true };
	tags_encode_constants(&style->tags, &t->constants);
	if (layout == NULL)
		return;
	table_columns(t, layout);
	for (size_t i = 0; layout->has_stats && i < style->percent_count; i++)
		table_column(t,
		    span_between(
			name, format_double(name + 1, style->percents[i], 0)));
}

void
table_columns(struct table *t, const struct layout *layout)
{
	for (const struct column *c = layout->columns; c->name != NULL; c++)
		table_column(t, span_of(c->name));
}

void
table_column(struct table *t, struct span name)
{
	tags_reserve(&t->style->tags, name);
	encode_cell(&t->columns, name, t->separator);
}

void
table_write_header(struct table *t)
{
	struct buffer line = {};

	if (!t->header_due)
		return;
	tags_encode_names(&t->style->tags, &line);
	buffer_add(&line, buffer_span(&t->columns));
	if (t->columns.len > 0 && !t->style->no_header) {
		line.data[line.len - 1] = '\n';
		output_write(t->out, buffer_span(&line));
	}
	buffer_free(&line);
	t->header_due = false;
	t->plain_start = t->constants.len == 0;
}

struct table
table_share(const struct table *t, struct output *out)
{
	return (struct table){ .out = out,
		.style = t->style,
		.separator = t->separator,
		.digits = t->digits,
		.plain_start = t->constants.len == 0,
		.constants = t->constants };
}

void
table_close(struct table *t)
{
	table_write_header(t);
	buffer_free(&t->columns);
	buffer_free(&t->constants);
}

char *
row_begin_tagged(struct table *t, struct span tags)
{
	char *cursor;

	table_write_header(t);
	cursor = cells_encoded(t, t->out->next, buffer_span(&t->constants));
	return tags.len > 0 ? output_copy(t->out, cursor, tags) : cursor;
}

char *
cell_text(struct table *t, char *cursor, struct span text)
{
	struct buffer encoded = {};

	if (is_plain_cell(text, t->separator))
		return cell_end(t, output_copy(t->out, cursor, text));
	if (text.len == 0)
		return cell_missing(t, cursor);
	encode_cell(&encoded, text, t->separator);
	cursor = output_copy(
	    t->out, cursor, (struct span){ encoded.data, encoded.len - 1 });
	buffer_free(&encoded);
	return cell_end(t, cursor);
}

char *
cells_stats(struct table *t, char *p, struct stats *s)
{
	const struct table_style *style = t->style;

	p = cell_uint(t, p, s->n);
	if (s->n == 0)
		return cells_missing(t, p, 4 + style->percent_count);
	p = cell_double(t, p, stats_mean(s));
	p = s->n == 1 ? cell_missing(t, p) : cell_double(t, p, stats_stddev(s));
	p = cell_double(t, p, s->min);
	p = cell_double(t, p, s->max);
	if (style->percent_count > 0)
		sort_by_value(s->samples, s->n);
	for (size_t i = 0; i < style->percent_count; i++)
		p = cell_double(
		    t, p, percentile(s->samples, s->n, style->percents[i]));
	return p;
}
