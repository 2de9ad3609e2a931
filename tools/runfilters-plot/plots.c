/* A frame's data blocks, and the command that plots them with their legend. */
#include <math.h>

#include "label.h"
#include "number/format.h"
#include "script.h"

/* After Okabe and Ito, for readers who confuse red and green. */
static const char *const colours[] = { "#0072b2", "#d55e00", "#009e73",
	"#cc79a7", "#e69f00", "#56b4e9", "#000000", "#8c6d31" };
static const int dots[] = { 7, 5, 9, 13, 11, 6, 4 };
static const char grey[] = "#bbbbbb";

enum { CAP_PIXELS = 3 }; /* to either side of an error bar */

struct writer {
	FILE *out;
	const struct page *page;
	const struct frame *frame;
	bool is_text;
	size_t plots; /* so far */
};

static void
write_numbers(FILE *out, const double *numbers, size_t count)
{
	char text[NUMBER_MAX + 1];

	for (size_t i = 0; i < count; i++) {
		char *end = format_double(text, numbers[i], 0);

		*end++ = i + 1 < count ? ' ' : '\n';
		fwrite(text, 1, (size_t)(end - text), out);
	}
}

static void
write_data(const struct writer *w)
{
	const struct panel *panel = w->frame->panel;
	const struct series *series;
	size_t number = 0;

	KEYMAP_FOREACH (series, &panel->series) {
		fprintf(w->out, "$data%zu << END\n", number++);
		for (const struct point *p = series->points;
		    p < series->points + series->count; p++)
			write_numbers(w->out,
			    (double[]){ p->x, p->y, p->low, p->high },
			    panel->spread != NULL ? 4 : 2);
		fputs("END\n", w->out);
	}
}

static void
next_plot(struct writer *w)
{
	fputs(w->plots++ == 0 ? "plot " : ", \\\n\t", w->out);
}

static void
begin_plot(struct writer *w, size_t series)
{
	next_plot(w);
	fprintf(w->out, "$data%zu using ", series);
}

static const char *
colour_of(const struct series *series)
{
	return series->is_muted ? grey : colours[series->look % COUNT(colours)];
}

/* The more points there are, the finer they are drawn. */
static void
write_style(const struct writer *w, const struct series *series, size_t points)
{
	static const char *const styles[] = { [BARS] = "boxxyerror",
		[DOTS] = "points",
		[LINE] = "lines",
		[DOTTED_LINE] = "linespoints" };
	enum shape shape = series->is_muted && series->shape == DOTTED_LINE ?
	    LINE :
	    series->shape;
	size_t round = series->look / COUNT(colours);

	if (w->is_text) {
		fprintf(w->out, " with %s linetype %zu", styles[shape],
		    series->is_muted ? 0 : series->look + 1);
		return;
	}
	fprintf(w->out, " with %s linecolor '%s'", styles[shape],
	    colour_of(series));
	if (shape == BARS && round == 0)
		fputs(" fill solid 0.85 noborder", w->out);
	else if (shape == BARS)
		fprintf(
		    w->out, " fill solid %g border", round % 2 ? 0.35 : 0.0);
	if (shape == LINE || shape == DOTTED_LINE)
		fprintf(w->out, " linewidth %g dashtype %zu",
		    series->is_muted || points > DENSE_FROM ? 1 : 1.8,
		    round % 5 + 1);
	if (shape == DOTS || shape == DOTTED_LINE)
		fprintf(w->out, " pointtype %d pointsize %g",
		    dots[series->look % COUNT(dots)],
		    points == 1		    ? 1.1 :
			points > DOTTED_MAX ? 0.35 :
					      0.7);
}

/* The distance between the bars of one name.  Text skips a line after them. */
static double
bar_pitch(const struct writer *w)
{
	double count = (double)keymap_count(&w->frame->panel->series);

	return w->is_text && w->frame->sideways ? 1 / (count + (count > 1)) :
						  0.8 / count;
}

static double
bar_offset(const struct writer *w, size_t series)
{
	double middle =
	    ((double)keymap_count(&w->frame->panel->series) - 1) / 2;

	if (!w->frame->panel->has_bars)
		return 0;
	return ((double)series -
		   (w->is_text && w->frame->sideways ? floor(middle) :
						       middle)) *
	    bar_pitch(w);
}

static void
plot_series(struct writer *w, const struct series *series, size_t number)
{
	const struct axis *y = &w->frame->panel->y;
	double offset = bar_offset(w, number), base = y->log ? y->low : 0;
	double half = w->is_text && w->frame->sideways ? 0 : bar_pitch(w) / 2;

	begin_plot(w, number);
	if (series->shape != BARS)
		fputs("1:2", w->out);
	else if (!w->frame->sideways)
		fprintf(w->out, "1:2:($1%+.6f):($1%+.6f):(%.17g):2",
		    offset - half, offset + half, base);
	else
		fprintf(w->out, "2:1:(%.17g):2:($1%+.6f):($1%+.6f)", base,
		    offset - half, offset + half);
	write_style(w, series, series->count);
}

static bool
has_band(const struct writer *w, const struct series *series)
{
	return w->frame->panel->has_bands && series->shape != DOTS;
}

static void
write_spread_style(const struct writer *w, bool is_band, const char *colour)
{
	if (w->is_text)
		fputs(" with dots", w->out);
	else if (is_band)
		fprintf(w->out,
		    " with filledcurves fill transparent solid 0.2 noborder "
		    "linecolor '%s'",
		    colour);
	else /* gnuplot's own error bars blank out their middle */
		fprintf(w->out,
		    " with vectors heads size screen %.4f,90 fixed linecolor "
		    "'%s'",
		    CAP_PIXELS / w->page->width, colour);
}

static void
plot_spread(struct writer *w, const struct series *series, size_t number)
{
	for (int edge = 3; edge <= (w->is_text ? 4 : 3); edge++) {
		begin_plot(w, number);
		if (w->is_text)
			fprintf(w->out, "1:%d", edge);
		else if (has_band(w, series))
			fputs("1:3:4", w->out);
		else if (w->frame->sideways)
			fprintf(w->out, "3:($1%+.6f):($4-$3):(0)",
			    bar_offset(w, number));
		else
			fprintf(w->out, "($1%+.6f):3:(0):($4-$3)",
			    bar_offset(w, number));
		write_spread_style(w, has_band(w, series),
		    series->shape == BARS ? "#333333" : colour_of(series));
	}
}

static const char *
mark_style(const struct writer *w)
{
	return w->is_text ? "pointtype 15" : /* an O */
	    "pointtype 6 pointsize 1.8 linewidth 1.5 linecolor 'black'";
}

static void
write_marks(const struct writer *w)
{
	const struct panel *panel = w->frame->panel;

	for (size_t i = 0; i < panel->mark_count; i++) {
		const struct mark *mark = &panel->marks[i];
		double height = axis_fraction(&panel->y, mark->y);
		/* The line comes from the old level, so the other side is free.
		 */
		double up = height < 0.1 || height > 0.9 ?
		    0 :
		    copysign(1.2, mark->percent);
		bool to_left =
		    up == 0 || axis_fraction(&panel->x, mark->x) > 0.9;
		char text[TICK_SIZE] = "";

		if (!isnan(mark->percent) && panel->mark_count <= LEGEND_LIMIT)
			snprintf(text, sizeof(text), "%+.*f%%",
			    fabs(mark->percent) < 10, mark->percent);
		if (isfinite(height))
			fprintf(w->out,
			    "set label '%s' at %.17e,%.17e %s,%g front point "
			    "%s\n",
			    text, mark->x, mark->y,
			    to_left ? "right offset -1.5" : "center offset 0",
			    up, mark_style(w));
	}
}

static void
write_legend(struct writer *w)
{
	const struct page *page = w->page;
	const struct legend *legend = &w->frame->legend;
	double left = fmax(0,
	    fmin((page->left + page->right - legend->width) / 2,
		page->width - legend->width));

	for (const struct legend_entry *entry = legend->entries;
	    entry < legend->entries + legend->count; entry++) {
		next_plot(w);
		fprintf(w->out, "keyentry title %s", w->is_text ? "' '." : "");
		label_write(w->out, span_of(entry->text), page->legend_width);
		fputs(" at ", w->out);
		script_place(w->out, page,
		    floor(left + entry->x + 5 * page->character),
		    page_legend_top(page, w->frame) +
			((double)entry->row + 0.6) * page->line);
		if (entry->series != NULL)
			write_style(w, entry->series, DOTTED_MAX);
		else if (entry->text == w->frame->panel->spread)
			write_spread_style(
			    w, w->frame->panel->has_bands, "#333333");
		else
			fprintf(w->out, " with points %s", mark_style(w));
	}
}

/* Later layers cover earlier ones. */
enum layer { CROWD, BANDS, SERIES, ERROR_BARS, LAYERS };

void
plots_write(FILE *out, const struct page *page, const struct frame *frame)
{
	struct writer w = { out, page, frame, .is_text = page->format == TEXT };
	const struct panel *panel = frame->panel;
	const struct series *series;

	write_data(&w);
	write_marks(&w);
	for (enum layer layer = CROWD; layer < LAYERS; layer++) {
		size_t number = 0;

		for (series = keymap_first(&panel->series); series != NULL;
		    series = keymap_next(series), number++)
			if (series->count == 0)
				continue;
			else if (layer == (series->is_muted ? CROWD : SERIES))
				plot_series(&w, series, number);
			else if (page_spread(page, panel) != NULL &&
			    !series->is_muted &&
			    layer ==
				(has_band(&w, series) ? BANDS : ERROR_BARS))
				plot_spread(&w, series, number);
	}
	if (w.plots == 0)
		fatal(NULL, "no point has a place on the logarithmic axes");
	write_legend(&w);
	fputc('\n', out);
}
