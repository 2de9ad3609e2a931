/* What a panel does with more bars, series or points than can be seen. */
#include <math.h>

#include "base/alloc.h"
#include "chart.h"

enum {
	TALLEST_BARS = 20,
	EXTREME_SERIES = 3, /* at each end */
	THIN_FROM = 10000,  /* points of a series */
	GRID = 1500,	    /* steps along an axis */
};

struct ranked {
	double value;
	size_t index;
};

static int
highest_first(const void *a, const void *b)
{
	const struct ranked *left = a, *right = b;

	if (left->value != right->value)
		return left->value < right->value ? 1 : -1;
	return left->index < right->index ? -1 : 1;
}

void
crowd_keep_tallest_bars(struct panel *panel)
{
	struct ranked *bars = xcalloc(panel->name_count, sizeof(*bars));
	size_t *places = xcalloc(panel->name_count, sizeof(*places));
	struct span names[TALLEST_BARS];
	struct series *series;

	for (size_t i = 0; i < panel->name_count; i++)
		bars[i].index = i;
	KEYMAP_FOREACH (series, &panel->series)
		for (size_t i = 0; i < series->count; i++)
			bars[(size_t)series->points[i].x - 1].value +=
			    series->points[i].y;
	qsort(bars, panel->name_count, sizeof(*bars), highest_first);
	for (size_t i = 0; i < TALLEST_BARS; i++) {
		places[bars[i].index] = i + 1;
		names[i] = panel->names[bars[i].index];
	}
	memcpy(panel->names, names, sizeof(names));
	panel->name_count = TALLEST_BARS;
	KEYMAP_FOREACH (series, &panel->series) {
		size_t kept = 0;

		for (size_t i = 0; i < series->count; i++) {
			struct point p = series->points[i];

			if ((p.x = (double)places[(size_t)p.x - 1]) > 0)
				series->points[kept++] = p;
		}
		series->count = kept;
	}
	free(bars);
	free(places);
}

/* The legend names the series that changed, or else the extremes. */
void
crowd_mute_series(struct panel *panel)
{
	size_t count = keymap_count(&panel->series), i = 0, marked = 0;
	struct series *series, **all;
	struct ranked *means;

	if (count <= LEGEND_LIMIT)
		return;
	means = xcalloc(count, sizeof(*means));
	all = xcalloc(count, sizeof(struct series *));
	KEYMAP_FOREACH (series, &panel->series) {
		for (size_t j = 0; j < series->count; j++)
			means[i].value +=
			    series->points[j].y / (double)series->count;
		means[i].index = i;
		all[i++] = series;
		marked += series->is_marked;
	}
	qsort(means, count, sizeof(*means), highest_first);
	for (i = 0; i < count; i++) {
		series = all[means[i].index];
		series->is_muted = marked > 0 && marked <= LEGEND_LIMIT ?
		    !series->is_marked :
		    i >= EXTREME_SERIES && i < count - EXTREME_SERIES;
		panel->muted += series->is_muted;
	}
	free(means);
	free(all);
}

static size_t
grid_step(const struct axis *axis, double value)
{
	return (size_t)fmin(
	    fmax(axis_fraction(axis, value) * GRID, 0), GRID - 1);
}

/* Keeps one dot in each square of the grid. */
static size_t
thin_dots(struct point *points, size_t count, const struct panel *panel)
{
	bool *taken = xcalloc((size_t)GRID * GRID, sizeof(*taken));
	size_t kept = 0;

	for (size_t i = 0; i < count; i++) {
		bool *square = &taken[GRID * grid_step(&panel->x, points[i].x) +
		    grid_step(&panel->y, points[i].y)];

		if (!*square)
			points[kept++] = points[i];
		*square = true;
	}
	free(taken);
	return kept;
}

/* Keeps the ends and the extremes of each step along x, and so each spike. */
static size_t
thin_line(struct point *p, size_t count, const struct panel *panel)
{
	size_t kept = 0, end;

	for (size_t start = 0; start < count; start = end) {
		size_t step = grid_step(&panel->x, p[start].x);
		size_t least = start, most = start, lowest = start,
		       highest = start;

		for (end = start;
		    end < count && grid_step(&panel->x, p[end].x) == step;
		    end++) {
			least = p[end].y < p[least].y ? end : least;
			most = p[end].y > p[most].y ? end : most;
			lowest = p[end].low < p[lowest].low ? end : lowest;
			highest = p[end].high > p[highest].high ? end : highest;
		}
		for (size_t i = start; i < end; i++)
			if (i == start || i == end - 1 || i == least ||
			    i == most || i == lowest || i == highest)
				p[kept++] = p[i];
	}
	return kept;
}

void
crowd_thin_points(struct series *series, const struct panel *panel)
{
	if (series->count > THIN_FROM)
		series->count = (series->shape == DOTS ? thin_dots : thin_line)(
		    series->points, series->count, panel);
}
