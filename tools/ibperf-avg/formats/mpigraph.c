/* mpiGraph: the summaries above its matrices, or for --hosts the matrices. */
#include "log/lane.h"

enum { PROCS, PEER };
enum { SUMMARY_DECIMALS = 6, CELL_DECIMALS = 3 };

static const struct summary {
	const char *direction, *statistic, *metric;
} summaries[] = {
	{ "Send", "avg", "send" },
	{ "Send", "max", "send_max" },
	{ "Recv", "avg", "recv" },
	{ "Recv", "max", "recv_max" },
};

struct mpigraph {
	bool started; /* else the lines may have been grepped out of a run */
	bool seen, has_size;
	uint64_t bytes;
	struct buffer peers; /* the header of the open matrix */
	bool is_send;
	size_t rows_due;
};

static void
note_result(struct lane *lane, struct mpigraph *m, bool is_last)
{
	lane->due = NULL;
	if (!is_last && m->started)
		lane_expect(lane,
		    "a failed run: mpiGraph's results stop before Recv's end");
	m->seen = true;
}

static bool
read_summary(struct lane *lane, struct mpigraph *m, struct span *line)
{
	for (const struct summary *s = summaries;
	    s < summaries + COUNT(summaries); s++) {
		struct span rest = span_from(*line, strlen("Send"));
		struct decimal value;

		if (line->p[0] != s->direction[0] ||
		    !take_label(&rest, s->statistic) ||
		    (rest.len > 0 && !is_blank(rest.p[0])))
			continue;
		rest = span_trim_left(rest);
		/* Only six decimals show a grepped line to be mpiGraph's. */
		if (!take_figure(&rest, &value) ||
		    (value.whole > 0 && value.decimals < SUMMARY_DECIMALS &&
			(!m->seen || rest.len > 0 ||
			    lane_is_cut(lane, rest)))) {
			if (!m->seen)
				return false;
			lane_bad_line(lane, "mpiGraph summary", *line);
			line->len = 0;
			return true;
		}
		if (!is_finite(value))
			lane_not_finite(lane, *line);
		lane_join_run(lane, PRODUCER_mpigraph);
		if (!lane->reader->settings->hosts) {
			lane_report(lane,
			    lane_figure(lane, s->metric, "MiB/s",
				s->statistic[0] == 'a'),
			    m->has_size ? m->bytes : NO_SIZE, value);
			note_result(lane, m, s->direction[0] == 'R');
		}
		*line = rest;
		return true;
	}
	return false;
}

/* The host in "host:rank"; empty if the word is no such thing. */
static struct span
host_of(struct span word)
{
	const char *colon = memrchr(word.p, ':', word.len);

	return colon != NULL &&
		is_whole_number(span_between(colon + 1, span_end(word))) ?
	    span_between(word.p, colon) :
	    NO_SPAN;
}

static bool
read_matrix_header(struct lane *lane, struct mpigraph *m, struct span *line)
{
	struct span peers = span_from(*line, strlen("Send")), rest = peers;

	if (!lane->reader->settings->hosts || !is_blank(span_first(peers)) ||
	    host_of(span_word(&rest)).len == 0)
		return false;
	lane_join_run(lane, PRODUCER_mpigraph);
	if (lane->table_is_open && m->rows_due > 0)
		lane_check_due(lane);
	lane_open_table(lane);
	buffer_set(&m->peers, peers);
	m->is_send = line->p[0] == 'S';
	for (m->rows_due = 1; span_word(&rest).len > 0;)
		m->rows_due++;
	line->len = 0;
	return true;
}

/* Whether there is a whole figure for each peer, and nothing more. */
static bool
has_every_cell(const struct lane *lane, struct span peers, struct span cells)
{
	struct decimal value = {};

	while (span_word(&peers).len > 0)
		if (!parse_figure(span_word(&cells), &value))
			return false;
	return cells.len == 0 &&
	    (value.decimals >= CELL_DECIMALS || !lane_is_cut(lane, cells));
}

static void
report_cells(struct lane *lane, struct mpigraph *m, struct span line)
{
	struct span cells = line, own = span_word(&cells),
		    peers = buffer_span(&m->peers), peer;
	const char *metric = m->is_send ? "send" : "recv";
	uint64_t bytes = m->has_size ? m->bytes : NO_SIZE;
	struct figure *figure;
	struct decimal value;

	span_word(&cells);
	buffer_set(&lane->experiment.host, host_of(own));
	lane_set(lane, PEER, NO_SPAN);
	figure = lane_figure(lane, metric, "MiB/s", true);
	while ((peer = span_word(&peers)).len > 0 &&
	    parse_figure(span_word(&cells), &value)) {
		if (span_equal(peer, own))
			continue;
		if (!is_finite(value))
			lane_not_finite(lane, line);
		lane_report(lane, figure, bytes, value);
		if (lane->reader->settings->all) {
			lane_set(lane, PEER, host_of(peer));
			lane_report(lane,
			    lane_figure(lane, metric, "MiB/s", true), bytes,
			    value);
		}
	}
}

static bool
read_row(struct lane *lane, void *state, struct span *line)
{
	struct mpigraph *m = state;
	struct span cells = *line;

	if (m->rows_due == 0 || host_of(span_word(&cells)).len == 0 ||
	    !span_is(span_word(&cells), m->is_send ? "to" : "from"))
		return false;
	if (has_every_cell(lane, buffer_span(&m->peers), cells))
		report_cells(lane, m, *line);
	else
		lane_bad_line(lane, "row of mpiGraph's matrix", *line);
	if (--m->rows_due > 0)
		lane_expect(lane, "mpiGraph's matrix lacks its last rows");
	else
		note_result(lane, m, !m->is_send);
	line->len = 0;
	return true;
}

static bool
read_line(struct lane *lane, void *state, struct span *line)
{
	struct mpigraph *m = state;
	struct span rest = *line, procs;
	bool in_run =
	    m->started && lane->experiment.producer == &mpigraph_producer;

	if (span_take(&rest, "START")) {
		lane_begin_run(lane, PRODUCER_mpigraph);
		lane_expect(lane,
		    "a failed run: mpiGraph started and printed no result");
		m->started = m->seen = true;
		m->has_size = false;
	} else if (span_take(&rest, "Procs")) {
		if (!is_whole_number(procs = span_word(&rest)) ||
		    (in_run ? lane->due == NULL : !m->has_size))
			return false;
		lane_join_run(lane, PRODUCER_mpigraph);
		lane_set(lane, PROCS, procs);
	} else if (!span_take(&rest, "MsgSize"))
		return read_summary(lane, m, line) ||
		    read_matrix_header(lane, m, line);
	else if (!(m->has_size = parse_uint(span_word(&rest), &m->bytes))) {
		if (!in_run)
			return false;
		lane_bad_line(lane, "MsgSize", *line);
	}
	*line = rest;
	return true;
}

static void
end(struct lane *, void *state)
{
	buffer_free(&((struct mpigraph *)state)->peers);
}

const struct producer mpigraph_producer = {
	.markers = { "START mpiGraph", "MsgSize", "Procs", "Send", "Recv" },
	.test = "mpigraph",
	.settings = { [PROCS] = { "procs", NULL }, [PEER] = { "peer", NULL } },
	.state_size = sizeof(struct mpigraph),
	.read = read_line,
	.read_row = read_row,
	.end = end,
};
