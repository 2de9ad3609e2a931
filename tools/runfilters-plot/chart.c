/* Sorts the sheet's rows into panels and series. */
#include <math.h>

#include "base/alloc.h"
#include "chart.h"

struct builder {
	const struct sheet *sheet;
	const struct plan *plan;
	const struct sheet_column *metric;
	size_t *shared; /* for each column: the bytes that labels leave out */
	struct changes *changes;
	struct keymap panels;
	struct buffer key;
};

/* The length of the directories with which all the paths in a column start. */
static size_t
shared_directories(const struct sheet *s, const struct sheet_column *column)
{
	struct span first = sheet_cell(s, column, 0);
	size_t len =
	    column->varies && column_is(column, "source file") ? first.len : 0;

	for (size_t row = 0; row < s->rows && len > 0; row++) {
		struct span cell = sheet_cell(s, column, row);

		while (len > 0 &&
		    (len >= cell.len || first.p[len - 1] != '/' ||
			memcmp(first.p, cell.p, len) != 0))
			len--;
	}
	return len;
}

static struct span
cell_label(
    const struct builder *b, const struct sheet_column *column, size_t row)
{
	struct span cell = span_from(sheet_cell(b->sheet, column, row),
	    b->shared[column - b->sheet->columns]);

	if (column == sheet_files(b->sheet) &&
	    (span_ends(cell, ".tsv") || span_ends(cell, ".csv")))
		cell.len -= strlen(".tsv");
	return cell;
}

static void
add_word(struct buffer *label, struct span word)
{
	if (label->len > 0)
		buffer_add_char(label, ' ');
	buffer_add(label, word);
}

static char *
series_label(
    const struct builder *b, size_t row, const struct sheet_column *figure)
{
	struct buffer label = {};
	char *text;

	for (size_t i = 0; i < b->plan->by.count; i++) {
		const struct sheet_column *column = b->plan->by.at[i];
		struct span cell = cell_label(b, column, row);

		if (cell.len > 0 && column_holds(column, CELL_NUMBER)) {
			add_word(&label, span_of(column->name));
			buffer_add_char(&label, '=');
			buffer_add(&label, cell);
		} else if (cell.len > 0)
			add_word(&label, cell);
	}
	if (b->plan->y.count > 1)
		add_word(&label, span_of(figure->name));
	text = span_dup(label.len == 0 && b->plan->by.count > 0 ?
		span_of("NA") :
		buffer_span(&label));
	buffer_free(&label);
	return text;
}

static struct panel *
panel_of(struct builder *b, size_t row)
{
	struct span metric = sheet_cell(b->sheet, b->metric, row);
	bool fresh;
	struct panel *panel = keymap_get(&b->panels,
	    sheet_cell(b->sheet, b->plan->panel, row), sizeof(*panel), &fresh);

	if (fresh && keymap_count(&b->panels) > PANEL_LIMIT)
		fatal(NULL,
		    "more than %d values of %s do not fit one chart; select "
		    "rows first",
		    PANEL_LIMIT, b->plan->panel->name);
	panel->metric =
	    fresh || span_equal(panel->metric, metric) ? metric : NO_SPAN;
	return panel;
}

static struct series *
series_of(struct builder *b, struct panel *panel, size_t row,
    const struct sheet_column *figure)
{
	struct series *series;
	bool fresh;

	sheet_key(b->sheet, b->plan->by.at, b->plan->by.count, row, &b->key);
	buffer_add(&b->key, span_of(figure->name));
	series = keymap_get(
	    &panel->series, buffer_span(&b->key), sizeof(*series), &fresh);
	if (!fresh)
		return series;
	if (keymap_count(&panel->series) > SERIES_LIMIT)
		fatal(NULL,
		    "more than %d series; select rows first, or give --by",
		    SERIES_LIMIT);
	series->label = series_label(b, row, figure);
	series->figure = figure;
	return series;
}

/* A series' second bar of one name gets a place of its own. */
static double
bar_place(struct builder *b, struct panel *panel, const struct series *series,
    size_t row)
{
	struct span name = sheet_cell(b->sheet, b->plan->x, row);
	size_t *repeats, *place;

	buffer_set(&b->key, keymap_key(series));
	buffer_add_part(&b->key, name);
	repeats = keymap_get(
	    &panel->repeats, buffer_span(&b->key), sizeof(*repeats), NULL);
	buffer_set(
	    &b->key, (struct span){ (const char *)repeats, sizeof(*repeats) });
	buffer_add(&b->key, name);
	++*repeats;
	place = keymap_get(
	    &panel->places, buffer_span(&b->key), sizeof(*place), NULL);
	if (*place == 0) {
		panel->names = grow(panel->names, panel->name_count,
		    &panel->name_capacity, sizeof(*panel->names));
		panel->names[panel->name_count++] = name.len > 0 ?
		    cell_label(b, b->plan->x, row) :
		    span_of("NA");
		*place = panel->name_count;
	}
	return (double)*place;
}

static void
add_spread(const struct plan *plan, size_t row, struct point *point)
{
	double stddev = sheet_value(plan->sheet, plan->stddev, row);

	point->low = point->y - stddev;
	point->high = point->y + stddev;
	if (plan->low != NULL) {
		point->low = sheet_value(plan->sheet, plan->low, row);
		point->high = sheet_value(plan->sheet, plan->high, row);
	}
	if (isnan(point->low) || isnan(point->high))
		point->low = point->high = point->y;
}

static void
add_point(struct builder *b, size_t row, const struct sheet_column *figure)
{
	struct point point = {
		.x = b->plan->bars ? 0 : sheet_value(b->sheet, b->plan->x, row),
		.y = sheet_value(b->sheet, figure, row)
	};
	const struct change *change;
	struct series *series;
	struct panel *panel;

	if (isnan(point.x) || isnan(point.y))
		return;
	panel = panel_of(b, row);
	series = series_of(b, panel, row, figure);
	if (b->plan->bars)
		point.x = bar_place(b, panel, series, row);
	add_spread(b->plan, row, &point);
	series->points = grow(
	    series->points, series->count, &series->capacity, sizeof(point));
	series->points[series->count++] = point;
	if ((change = changes_find(b->changes, b->sheet, row, figure)) !=
	    NULL) {
		panel->marks = grow(panel->marks, panel->mark_count,
		    &panel->mark_capacity, sizeof(*panel->marks));
		panel->marks[panel->mark_count++] = (struct mark){ series,
			change->since, point.y, change->percent };
		series->is_marked = true;
	}
}

static void
assign_looks(const struct keymap *panels)
{
	struct keymap looks = {};
	struct series *series;
	struct panel *panel;
	size_t *look;
	bool fresh;

	KEYMAP_FOREACH (panel, panels)
		KEYMAP_FOREACH (series, &panel->series) {
			if (series->is_muted)
				continue;
			look = keymap_get(
			    &looks, keymap_key(series), sizeof(*look), &fresh);
			if (fresh)
				*look = keymap_count(&looks) - 1;
			series->look = *look;
		}
	keymap_free(&looks);
}

struct keymap
chart_make(const struct plan *plan, struct changes *changes)
{
	const struct sheet *s = plan->sheet;
	struct builder b = { s, plan, sheet_find(s, span_of("metric")),
		xcalloc(s->column_count, sizeof(size_t)), .changes = changes };
	struct panel *panel;

	if (keymap_count(&changes->by_cell) > 0 &&
	    (plan->bars || !column_is(plan->x, "night")))
		fatal(NULL,
		    "--changes needs the dates of the nights on the horizontal "
		    "axis");
	for (size_t i = 0; i < s->column_count; i++)
		b.shared[i] = shared_directories(s, &s->columns[i]);
	for (size_t row = 0; row < s->rows; row++)
		for (size_t i = 0; i < plan->y.count; i++)
			add_point(&b, row, plan->y.at[i]);
	if (keymap_count(&b.panels) == 0)
		fatal(NULL, "no number to plot in the column %s",
		    quote(span_of(plan->y.at[0]->name)));
	KEYMAP_FOREACH (panel, &b.panels) {
		keymap_free(&panel->places);
		keymap_free(&panel->repeats);
		panel_finish(panel, plan);
	}
	assign_looks(&b.panels);
	free(b.shared);
	buffer_free(&b.key);
	return b.panels;
}

void
chart_free(struct keymap *panels)
{
	struct series *series;
	struct panel *panel;

	KEYMAP_FOREACH (panel, panels) {
		KEYMAP_FOREACH (series, &panel->series) {
			free(series->label);
			free(series->points);
		}
		keymap_free(&panel->series);
		free(panel->names);
		free(panel->marks);
		free(panel->x_label);
		free(panel->y_label);
	}
	keymap_free(panels);
}
