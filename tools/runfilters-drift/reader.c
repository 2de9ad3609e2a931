#include "reader.h"

#include "table/roles.h"
#include "table/rows.h"

/* A tag "Type" keeps its capital beside the column "type". */
static struct span
name_at(const struct fields *names, size_t field)
{
	struct span name = names->at[field], usual = usual_name(name);

	for (size_t i = 0; i < names->count && !span_equal(usual, name); i++)
		if (i != field && span_equal(usual_name(names->at[i]), usual))
			return name;
	return usual;
}

static void
add_cell(struct buffer *cells, const struct rows *rows, struct span cell)
{
	char text[NUMBER_MAX];
	double number;

	if (rows->head.separator == ';' && span_has(cell, ',') &&
	    rows_parse_number(rows, cell, &number))
		cell = span_between(text, format_double(text, number, 0));
	buffer_add_part(cells, cell_value(cell));
}

static void
add_record(struct feed *feed, const struct rows *rows, struct buffer *cells,
    bool is_header)
{
	struct record *record = feed_add(feed, sizeof(*record));

	*record = (struct record){ feed_keep(feed, buffer_span(cells)),
		rows->head.width, rows->in->place.line, is_header };
	cells->len = 0;
}

void
read_table(struct run *run, struct input *in, struct feed *feed)
{
	struct buffer cells = {};
	struct rows rows;
	struct span line;

	(void)run;
	if (!input_first_line(in, &line) ||
	    !rows_open(&rows, in, &(struct schema){}, line))
		return;
	for (size_t i = 0; i < rows.head.width; i++)
		buffer_add_part(&cells, name_at(&rows.head.names, i));
	add_record(feed, &rows, &cells, true);
	while (rows_next(&rows)) {
		for (size_t i = 0; i < rows.head.width; i++)
			add_cell(&cells, &rows, rows.fields.at[i]);
		add_record(feed, &rows, &cells, false);
	}
	rows_close(&rows);
	buffer_free(&cells);
}
