/* A panel's shapes, axes and labels, once its points are there. */
#include <math.h>

#include "base/alloc.h"
#include "chart.h"

enum {
	WIDE_RANGE = 30, /* the ratio from which sizes get a logarithmic axis */
	ADDRESS_BARS_MAX = 64,
};

static int
by_x(const void *a, const void *b)
{
	double left = ((const struct point *)a)->x,
	       right = ((const struct point *)b)->x;

	return (left > right) - (left < right);
}

static bool
ascends(const struct series *series)
{
	for (size_t i = 1; i < series->count; i++)
		if (series->points[i].x <= series->points[i - 1].x)
			return false;
	return true;
}

/* One figure against another is a cloud, unless the rows come in its order. */
static enum shape
choose_shape(struct series *series, const struct plan *plan)
{
	const struct sheet_column *x = plan->x;

	if (plan->bars)
		return BARS;
	if (plan->is_ordered && !ascends(series))
		qsort(series->points, series->count, sizeof(*series->points),
		    by_x);
	if (series->count == 1 || !ascends(series) ||
	    column_is(series->figure, "measured") ||
	    ((x->kinds | series->figure->kinds) & CELL_ADDRESS))
		return DOTS;
	if (column_is(series->figure, "fitted") ||
	    (column_is(x, "episode step") &&
		(plan->stddev != NULL || plan->low != NULL)))
		return LINE;
	/* Only dots show that a night is missing. */
	if (column_holds(x, CELL_DATE))
		return series->count > DENSE_FROM ? LINE : DOTTED_LINE;
	return series->count > DOTTED_MAX ? LINE : DOTTED_LINE;
}

static enum notation
notation_of(const struct sheet_column *column)
{
	if (column_holds(column, CELL_ADDRESS))
		return HEXADECIMAL;
	if (column_holds(column, CELL_DATE))
		return CALENDAR;
	return column_is(column, "bytes bits") ? BINARY : DECIMAL;
}

static bool
is_wide(const struct axis *a)
{
	return a->low >= 0 && a->high > WIDE_RANGE * a->least_positive;
}

static void
choose_logs(struct panel *panel, const struct plan *plan)
{
	const char *wish = plan->wishes->log;
	struct axis *x = &panel->x, *y = &panel->y;

	if (wish != NULL) {
		x->log = strchr(wish, 'x') != NULL;
		y->log = strchr(wish, 'y') != NULL;
	} else if (column_is(plan->x, "bytes")) {
		x->log = is_wide(x);
		y->log = is_wide(y) && y->low > 0 &&
		    !span_ends(keymap_key(panel), "/s");
	} else
		x->log = column_is(plan->x, "bits") && x->low >= 0;
	x->log &=
	    !plan->bars && x->least_positive > 0 && x->notation != CALENDAR;
	y->log &= y->least_positive > 0 && y->notation != CALENDAR;
	/* Benchmarks measure empty messages too. */
	if (x->log && x->low == 0 && x->notation == BINARY)
		x->zero_at = x->least_positive / 2;
}

/* Leaves out what a logarithmic axis has no place for. */
static void
fit_to_logs(struct series *series, const struct panel *panel)
{
	size_t kept = 0;

	for (size_t i = 0; i < series->count; i++) {
		struct point p = series->points[i];

		if (p.x == 0)
			p.x = panel->x.zero_at;
		if (panel->y.log) {
			p.low = fmax(p.low, panel->y.low);
			p.high = fmax(p.high, panel->y.low);
		}
		if ((!panel->x.log || p.x >= panel->x.low) &&
		    (!panel->y.log || p.y >= panel->y.low))
			series->points[kept++] = p;
	}
	series->count = kept;
}

static void
choose_axes(struct panel *panel, const struct plan *plan)
{
	bool has_spread = false;
	struct series *series;

	panel->x.notation = notation_of(plan->x);
	panel->y.notation = notation_of(plan->y.at[0]);
	KEYMAP_FOREACH (series, &panel->series)
		for (size_t i = 0; i < series->count; i++) {
			axis_include(&panel->x, series->points[i].x);
			axis_include(&panel->y, series->points[i].y);
		}
	choose_logs(panel, plan);
	KEYMAP_FOREACH (series, &panel->series)
		for (size_t i = 0; i < series->count && !series->is_muted;
		    i++) {
			has_spread |=
			    series->points[i].low != series->points[i].high;
			if (!panel->y.log ||
			    series->points[i].low >
				panel->y.least_positive / 10)
				axis_include(&panel->y, series->points[i].low);
			axis_include(&panel->y, series->points[i].high);
		}
	if (has_spread)
		panel->spread = plan->low != NULL ? "confidence interval" :
						    "±1 standard deviation";
	axis_pad(&panel->x, false);
	axis_pad(&panel->y, plan->bars);
}

static const char *
caption(const struct sheet *s, const struct sheet_column *column)
{
	static const char *const brtsim[][2] = {
		{ "bits", "storage (bits)" },
		{ "first", "branch records into the trace" },
		{ "rate", "misprediction rate" },
		{ "mpki", "misses per 1000 instructions" },
	};

	for (size_t i = 0; i < COUNT(brtsim); i++)
		if (sheet_find(s, span_of("predictor")) != NULL &&
		    column_is(column, brtsim[i][0]))
			return brtsim[i][1];
	if (s->layout == &gl_stats_layout && column_is(column, "mean"))
		return "mean power";
	return column_is(column, "iqm") ? "interquartile mean" : column->name;
}

static char *
y_label(const struct panel *panel, const struct plan *plan)
{
	const char *unit =
	    column_is(plan->panel, "unit") ? keymap_key(panel).p : "";
	const char *figure = "";
	struct span metric = panel->metric;

	if (plan->wishes->y_label != NULL)
		return xasprintf("%s", plan->wishes->y_label);
	if (plan->y.count == 1)
		figure = caption(plan->sheet, plan->y.at[0]);
	else if (plan->sheet->layout == &residuals_layout &&
	    column_is(plan->y.at[0], "measured fitted"))
		figure = "seconds";
	if (*unit == '\0')
		return xasprintf("%s%s%.*s", figure,
		    *figure != '\0' && metric.len > 0 ? " " : "",
		    SPAN_ARGS(metric));
	if (metric.len > 0 && plan->y.count == 1 &&
	    column_is(plan->y.at[0], "mean value"))
		return xasprintf("%.*s (%s)", SPAN_ARGS(metric), unit);
	return *figure != '\0' ? xasprintf("%s (%s)", figure, unit) :
				 xasprintf("%s", unit);
}

/* Moves each mark to the first point of its series since the change began. */
static void
place_marks(struct panel *panel)
{
	for (size_t n = 0; n < panel->mark_count; n++) {
		struct mark *mark = &panel->marks[n];
		const struct point *points = mark->series->points;
		size_t i = 0;

		while (i + 1 < mark->series->count && points[i].x < mark->x)
			i++;
		if (i < mark->series->count) {
			mark->x = points[i].x;
			mark->y = points[i].y;
		}
	}
}

void
panel_finish(struct panel *panel, const struct plan *plan)
{
	const struct wishes *wishes = plan->wishes;
	const char *x_label = wishes->x_label != NULL ?
	    wishes->x_label :
	    caption(plan->sheet, plan->x);
	size_t all_names = panel->name_count;
	struct series *series;

	panel->has_bars = plan->bars;
	if (wishes->x == NULL && column_holds(plan->x, CELL_ADDRESS) &&
	    panel->name_count > ADDRESS_BARS_MAX)
		crowd_keep_tallest_bars(panel);
	if (panel->name_count > BAR_LIMIT)
		fatal(NULL,
		    "%zu bars are more than the %d that can be labelled; "
		    "select rows first",
		    panel->name_count, BAR_LIMIT);
	crowd_mute_series(panel);
	choose_axes(panel, plan);
	KEYMAP_FOREACH (series, &panel->series) {
		fit_to_logs(series, panel);
		series->shape = choose_shape(series, plan);
		panel->has_bands |= series->shape == LINE ||
		    (series->shape == DOTTED_LINE &&
			series->count > DOTTED_MAX / 2);
		crowd_thin_points(series, panel);
	}
	place_marks(panel);
	panel->x_label = panel->name_count == all_names ?
	    xasprintf("%s", x_label) :
	    xasprintf(
		"%s (top %zu of %zu)", x_label, panel->name_count, all_names);
	panel->y_label = y_label(panel, plan);
}
