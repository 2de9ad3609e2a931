/* mpiGraph: the summaries above its matrices. */
#include "producer.h"

enum { DECIMALS = 6 };

static const struct summary {
	const char *direction, *statistic, *metric;
} summaries[] = {
	{ "Send", "avg", "send" },
	{ "Send", "max", "send_max" },
	{ "Recv", "avg", "recv" },
	{ "Recv", "max", "recv_max" },
};

struct mpigraph {
	struct framed_run run;
	bool has_size;
	uint64_t bytes;
};

static bool
read_summary(struct lane *lane, struct mpigraph *m, struct span *line)
{
	for (const struct summary *s = summaries;
	     s < summaries + COUNT(summaries); s++) {
		struct span rest = *line;
		struct figure figure;
		struct decimal value;

		if (!span_take(&rest, s->direction) ||
		    !take_label(&rest, s->statistic) ||
		    (rest.len > 0 && !is_blank(rest.p[0])))
			continue;
		/* Only six decimals show a grepped line to be mpiGraph's. */
		if (!take_figure(&rest, &value) ||
		    (value.whole > 0 && value.decimals < DECIMALS &&
			(!m->run.seen || rest.len > 0 ||
			    lane_is_cut(lane, rest)))) {
			if (!m->run.seen)
				return false;
			lane_bad_line(lane, "mpiGraph summary", *line);
			line->len = 0;
			return true;
		}
		if (!is_finite(value))
			lane_not_finite(lane, *line);
		figure = lane_figure(lane,
		    (struct label){ .test = span_of("mpigraph"),
			.series = NO_SPAN,
			.metric = span_of(s->metric),
			.unit = span_of("MiB/s") },
		    strcmp(s->statistic, "avg") == 0);
		lane_report(
		    lane, &figure, m->has_size ? m->bytes : NO_SIZE, value);
		m->run = (struct framed_run){ .seen = true };
		*line = rest;
		return true;
	}
	return false;
}

static bool
read_line(struct lane *lane, void *state, struct span *line)
{
	struct mpigraph *m = state;
	struct span rest = *line;

	if (span_take(line, "START")) {
		run_begins(lane, &m->run, "mpiGraph");
		m->has_size = false;
		return true;
	}
	if (!span_take(&rest, "MsgSize"))
		return read_summary(lane, m, line);
	if (!(m->has_size = parse_uint(span_word(&rest), &m->bytes))) {
		if (m->run.start_line == 0)
			return false;
		lane_bad_line(lane, "MsgSize", *line);
	}
	*line = rest;
	return true;
}

static void
end(struct lane *lane, void *state)
{
	run_ends(lane, &((struct mpigraph *)state)->run, "mpiGraph");
}

const struct producer mpigraph_producer = {
	.markers = { "START mpiGraph", "MsgSize", "Send", "Recv" },
	.state_size = sizeof(struct mpigraph),
	.read = read_line,
	.end = end,
};
