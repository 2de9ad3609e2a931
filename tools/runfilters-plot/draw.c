#include <unistd.h>

#include "base/alloc.h"
#include "draw.h"
#include "script.h"

static void
read_changes(void *sheet, struct input *in)
{
	sheet_read(sheet, in);
}

static void
draw_open(struct run *run)
{
	struct settings *s = run->settings;

	if (s->page.format >= PNG && !s->only_script && isatty(run->out.fd))
		usage_error("not writing a picture to a terminal; use -o");
	/* With no change, runfilters-drift prints nothing at all. */
	if (s->changes != NULL)
		run_read_aside(
		    run, s->changes, true, read_changes, &s->history);
}

void
draw_read(struct run *run, struct input *in, struct feed *feed)
{
	struct settings *s = run->settings;

	(void)feed;
	if (input_sync(in))
		sheet_read(&s->sheet, in);
}

static void
write_page(const struct settings *s, struct output *out)
{
	char *script;
	size_t len;
	FILE *stream = open_memstream(&script, &len);

	if (stream == NULL)
		out_of_memory();
	script_write(stream, &s->page);
	if (ferror(stream) || fclose(stream) != 0)
		out_of_memory();
	if (s->only_script)
		output_write(out, (struct span){ script, len });
	else
		gnuplot_draw(
		    (struct span){ script, len }, s->page.format == TEXT, out);
	free(script);
}

static void
draw(struct settings *s, struct output *out)
{
	struct plan plan = plan_make(&s->sheet, &s->wishes);
	struct changes changes = {};
	struct keymap chart;

	if (s->history.columns != NULL)
		changes_index(&changes, &s->history, &s->sheet);
	chart = chart_make(&plan, &changes);
	page_lay_out(&s->page, &chart);
	write_page(s, out);
	chart_free(&chart);
	changes_free(&changes);
	plan_free(&plan);
}

static void
draw_close(struct run *run)
{
	struct settings *s = run->settings;

	if (s->sheet.rows > 0)
		draw(s, &run->out);
	else if (diag_status() == 0)
		failure(NULL, "the table has no rows");
	sheet_free(&s->sheet);
	sheet_free(&s->history);
}

const struct mode draw_mode = { .open = draw_open, .close = draw_close };
