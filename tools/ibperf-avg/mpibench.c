/* mpiBench: a line of labelled values for each operation and size. */
#include "producer.h"

enum { TIMES = 3, BYTES = TIMES, OPERATION, COMMUNICATOR, RANKS, PARTS };

static const char *const labels[TIMES] = { "Avg:", "Min:", "Max:" };
static const char *const metrics[TIMES] = { "latency", "latency_min",
	"latency_max" };

struct mpibench {
	struct framed_run run;
	struct buffer series, previous;
	struct figure figures[TIMES]; /* of the previous series */
	struct shapes shapes;
};

/* Where a line's parts are; names are marked out as whole numbers are. */
struct row {
	struct decimal at[PARTS];
};

static bool
take_whole(struct span *rest, const char *label, struct decimal *number)
{
	return take_label(rest, label) && take_figure(rest, number) &&
	    number->whole > 0 && number->decimals == 0;
}

static struct decimal
take_name(struct span *rest)
{
	struct span name = span_word(rest);

	return (struct decimal){ name.p, (unsigned)name.len, 0 };
}

static bool
parse_row(struct span *rest, struct row *row)
{
	struct decimal iterations;

	row->at[OPERATION] = take_name(rest);
	if (!take_whole(rest, "Bytes:", &row->at[BYTES]) ||
	    !take_whole(rest, "Iters:", &iterations))
		return false;
	for (size_t i = 0; i < TIMES; i++)
		if (!take_label(rest, labels[i]) ||
		    !take_figure(rest, &row->at[i]))
			return false;
	if (!take_label(rest, "Comm:"))
		return false;
	row->at[COMMUNICATOR] = take_name(rest);
	return take_whole(rest, "Ranks:", &row->at[RANKS]);
}

static bool
take_row(struct mpibench *m, struct span *line, struct row *row)
{
	const struct shape *shape = shapes_find(&m->shapes, *line);
	struct span whole = *line;

	if (shape != NULL) {
		for (size_t i = 0; i < PARTS; i++)
			row->at[i] = shape_figure(shape, whole, i);
		*line = span_from(whole, whole.len);
	} else if (!parse_row(line, row))
		return false;
	else if (line->len == 0)
		shapes_add(&m->shapes, whole, row->at, PARTS, 0);
	return true;
}

static struct span
text_of(const struct row *row, size_t part)
{
	return (struct span){ row->at[part].p, row->at[part].whole };
}

/* Only the line before can show that "Ranks: 1" was "Ranks: 16". */
static bool
name_series(struct lane *lane, struct mpibench *m, const struct row *row,
    struct span rest)
{
	struct buffer *series = &m->series;

	series->len = 0;
	for (size_t part = OPERATION; part <= RANKS; part++) {
		buffer_add(series, text_of(row, part));
		buffer_add_char(series, '/');
	}
	series->len--;
	if (span_equal(buffer_span(series), buffer_span(&m->previous)))
		return true;
	if (lane_is_cut(lane, rest) && series->len < m->previous.len &&
	    memcmp(series->data, m->previous.data, series->len) == 0)
		return false;
	for (size_t i = 0; i < TIMES; i++)
		m->figures[i] = lane_figure(lane,
		    (struct label){ .test = span_of("mpibench"),
			.series = buffer_span(series),
			.metric = span_of(metrics[i]),
			.unit = span_of("us") },
		    i == 0);
	buffer_set(&m->previous, buffer_span(series));
	return true;
}

static bool
read_line(struct lane *lane, void *state, struct span *line)
{
	struct mpibench *m = state;
	struct span rest = *line;
	struct row row;
	uint64_t bytes;

	if (span_take(line, "START mpiBench")) {
		run_begins(lane, &m->run, "mpiBench");
		return true;
	}
	if (take_row(m, &rest, &row) &&
	    scan_uint(text_of(&row, BYTES), &bytes) &&
	    name_series(lane, m, &row, rest)) {
		if (!is_finite(row.at[0]) || !is_finite(row.at[1]) ||
		    !is_finite(row.at[2]))
			lane_not_finite(lane, *line);
		for (size_t i = 0; i < TIMES; i++)
			lane_report(lane, &m->figures[i], bytes, row.at[i]);
	} else if (span_find(*line, "Iters:") != NULL ||
	    (m->run.seen && lane->registry->in->unterminated)) {
		lane_bad_line(lane, "mpiBench line", *line);
		rest.len = 0;
	} else
		return false;
	m->run = (struct framed_run){ .seen = true };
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
	shapes_free(&m->shapes);
}

const struct producer mpibench_producer = {
	.markers = { "START mpiBench" },
	.second_word = "Bytes:",
	.state_size = sizeof(struct mpibench),
	.read = read_line,
	.end = end,
};
