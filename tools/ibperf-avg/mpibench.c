/* mpiBench: a line of labelled values for each operation and size. */
#include "producer.h"

enum { TIMES = 3 };

static const char *const labels[TIMES] = { "Avg:", "Min:", "Max:" };
static const char *const metrics[TIMES] = { "latency", "latency_min",
	"latency_max" };

struct mpibench {
	struct framed_run run;
	struct buffer series, previous;
	struct figure figures[TIMES]; /* of the previous series */
};

static bool
take_count(struct span *s, const char *label, uint64_t *count)
{
	const char *end;

	if (!take_label(s, label))
		return false;
	*s = span_trim_left(*s);
	if ((end = scan_uint(s->p, span_end(*s), count)) == NULL)
		return false;
	*s = span_between(end, span_end(*s));
	return true;
}

/* Builds OPERATION/COMM/RANKS. */
static bool
take_series(struct mpibench *m, struct span operation, struct span *rest)
{
	struct span communicator;
	uint64_t ranks;

	if (!take_label(rest, "Comm:"))
		return false;
	communicator = span_word(rest);
	if (!take_count(rest, "Ranks:", &ranks))
		return false;
	buffer_set(&m->series, operation);
	buffer_add_char(&m->series, '/');
	buffer_add(&m->series, communicator);
	buffer_add_char(&m->series, '/');
	buffer_add_uint(&m->series, ranks);
	return true;
}

/* Only the line before can show that "Ranks: 1" was "Ranks: 16". */
static bool
is_cut_in_ranks(
    const struct lane *lane, const struct mpibench *m, struct span rest)
{
	return lane_is_cut(lane, rest) && m->series.len < m->previous.len &&
	    memcmp(m->series.data, m->previous.data, m->series.len) == 0;
}

static void
report(
    struct lane *lane, struct mpibench *m, uint64_t bytes, const double *times)
{
	struct span series = buffer_span(&m->series);

	if (!span_equal(series, buffer_span(&m->previous))) {
		for (size_t i = 0; i < TIMES; i++)
			m->figures[i] = lane_figure(lane,
			    (struct label){ .test = span_of("mpibench"),
				.series = series,
				.metric = span_of(metrics[i]),
				.unit = span_of("us") },
			    i == 0);
		buffer_set(&m->previous, series);
	}
	for (size_t i = 0; i < TIMES; i++)
		lane_report(lane, &m->figures[i], bytes, times[i]);
}

static bool
read_line(struct lane *lane, void *state, struct span *line)
{
	struct mpibench *m = state;
	struct span rest = *line, operation = span_word(&rest);
	uint64_t bytes = 0, iterations;
	double times[TIMES] = { 0 };
	int decimals;
	bool whole;

	if (span_take(line, "START mpiBench")) {
		run_begins(lane, &m->run, "mpiBench");
		return true;
	}
	whole = take_count(&rest, "Bytes:", &bytes) &&
	    take_count(&rest, "Iters:", &iterations);
	if (!whole && span_find(*line, "Iters:") == NULL &&
	    !(m->run.seen && lane->registry->in->unterminated))
		return false;
	m->run = (struct framed_run){ .seen = true };
	for (size_t i = 0; i < TIMES; i++)
		whole = whole && take_label(&rest, labels[i]) &&
		    take_figure(&rest, &times[i], &decimals);
	if (!whole || !take_series(m, operation, &rest) ||
	    is_cut_in_ranks(lane, m, rest)) {
		lane_bad_line(lane, "mpiBench line", *line);
		line->len = 0;
		return true;
	}
	if (!isfinite(times[0] + times[1] + times[2]))
		lane_not_finite(lane, *line);
	report(lane, m, bytes, times);
	*line = rest;
	return true;
}

static void
end(struct lane *lane, void *state)
{
	struct mpibench *m = state;

	run_ends(lane, &m->run, "mpiBench");
	buffer_free(&m->series);
	buffer_free(&m->previous);
}

const struct producer mpibench_producer = {
	.markers = { "START mpiBench" },
	.second_word = "Bytes:",
	.state_size = sizeof(struct mpibench),
	.read = read_line,
	.end = end,
};
