#include "producer.h"

struct figure
lane_figure(struct lane *lane, struct label label, bool is_default)
{
	struct buffer series = { 0 };
	struct figure figure = { 0 };

	if (!is_default && !lane->registry->request->wants(label.metric.p))
		return figure;
	if (lane->host.len > 0) {
		buffer_add(&series, lane->host);
		if (label.series.len > 0)
			buffer_add_char(&series, '/');
		buffer_add(&series, label.series);
		label.series = buffer_span(&series);
	}
	figure = figure_named(lane->registry, label);
	buffer_free(&series);
	return figure;
}

bool
lane_is_cut(const struct lane *lane, struct span rest)
{
	return lane->registry->in->unterminated && rest.len == 0;
}

void
lane_bad_line(struct lane *lane, const char *what, struct span line)
{
	damage(lane->place, "%s %s: %s",
	    lane->registry->in->unterminated ? "cut" : "unreadable", what,
	    quote(line));
}

void
lane_not_finite(struct lane *lane, struct span line)
{
	damage(lane->place, "inf or nan is left out: %s", quote(line));
}

bool
take_non_finite(struct span *s)
{
	struct span rest = *s;

	span_take(&rest, "-");
	if (!span_take(&rest, "inf") && !span_take(&rest, "nan"))
		return false;
	*s = rest;
	return true;
}

void
run_begins(struct lane *lane, struct framed_run *run, const char *name)
{
	run_ends(lane, run, name);
	columns_close(lane);
	*run = (struct framed_run){ lane->place->line, true };
}

void
run_ends(struct lane *lane, struct framed_run *run, const char *name)
{
	if (run->start_line != 0)
		damage(&(struct place){ .file = lane->place->file,
			   .line = run->start_line },
		    "a failed run: %s started and printed no result", name);
	run->start_line = 0;
}
