/* perftest: ib_write_bw, ib_send_lat and their kin. */
#include <stdlib.h>

#include "copies.h"
#include "producer.h"

struct perftest {
	unsigned waiting;    /* servers whose banner has not come */
	unsigned mixed_runs; /* banners to come that could be either end's */
	enum end end;
	bool awaits_header, one_way;
	bool side_is_new; /* "Local results:" has had no row yet */
	struct copies *copies;
};

static const struct column_name names[] = {
	{ "#bytes", ROLE_SIZE, NULL, 0, NULL },
	{ "#iterations", ROLE_COUNT, NULL, 0, NULL },
	{ "#sl", ROLE_COUNT, NULL, 0, NULL },
	{ "BW peak", ROLE_PEAK, "bandwidth_peak", 2, NULL },
	{ "BW average", ROLE_MAIN, "bandwidth", 2, NULL },
	{ "BW Port1", ROLE_FIGURE, "bandwidth_port1", 2, NULL },
	{ "BW Port2", ROLE_FIGURE, "bandwidth_port2", 2, NULL },
	{ "MsgRate Port1", ROLE_FIGURE, "message_rate_port1", 6, NULL },
	{ "MsgRate Port2", ROLE_FIGURE, "message_rate_port2", 6, NULL },
	{ "MsgRate", ROLE_FIGURE, "message_rate", 6, NULL },
	{ "CPU_Util", ROLE_FIGURE, "cpu_util", 2, NULL },
	{ "t_min", ROLE_FIGURE, "latency_min", 2, NULL },
	{ "t_max", ROLE_FIGURE, "latency_max", 2, NULL },
	{ "t_typical", ROLE_STAND_IN, "latency_typical", 2, NULL },
	{ "t_avg", ROLE_MAIN, "latency", 2, NULL },
	{ "t_stdev", ROLE_FIGURE, "latency_stddev", 2, NULL },
	{ "99% percentile", ROLE_FIGURE, "latency_p99", 2, NULL },
	{ "99.9% percentile", ROLE_FIGURE, "latency_p99.9", 2, NULL },
	{ "tps average", ROLE_FIGURE, "tps", 2, "1/s" },
	{ 0 },
};

static const char *
true_unit(struct span printed)
{
	if (span_is(printed, "MB/sec") || span_is(printed, "MiB/sec"))
		return "MiB/s";
	if (span_is(printed, "Gb/sec"))
		return "Gb/s";
	return span_is(printed, "usec") ? "us" : NULL;
}

static const struct dialect dialect = { "perftest", names, true_unit };

static bool
is_banner(struct span line)
{
	struct span word;
	bool has_kind = false;

	for (int i = 0; i < 9 && (word = span_word(&line)).len > 0; i++) {
		if (span_is(word, "Test"))
			return has_kind;
		has_kind |= span_is(word, "BW") || span_is(word, "Latency");
	}
	return false;
}

/* A server says that it waits; two banners in a row are two ends at once. */
static enum end
end_of_run(struct perftest *p)
{
	enum end end = p->waiting > 0 ? SERVER : CLIENT;

	if (p->waiting > 1)
		p->mixed_runs += 2 * p->waiting;
	p->waiting = 0;
	if (p->mixed_runs > 0) {
		p->mixed_runs--;
		return EITHER;
	}
	return p->awaits_header && (end != CLIENT || p->end != CLIENT) ?
	    EITHER :
	    end;
}

static void
read_banner(struct lane *lane, struct perftest *p, struct span line)
{
	columns_banner(lane, &dialect, line);
	p->end = end_of_run(p);
	p->awaits_header = true;
	p->side_is_new = false;
	p->one_way = span_starts(line, "RDMA_") &&
	    span_find(line, "BW") != NULL &&
	    span_find(line, "Bidirectional") == NULL;
}

static bool
is_copy(void *context, const struct decimal *row, size_t count)
{
	struct perftest *p = context;

	if (p->copies == NULL)
		p->copies = copies_new();
	return copies_match(p->copies, p->end, row, count);
}

static void
read_header(struct lane *lane, struct perftest *p, struct span line)
{
	struct columns *c = &lane->columns;
	struct span rest = line, second;

	span_word(&rest);
	second = span_word(&rest);
	/* Intel's MPI benchmarks have "#bytes #repetitions". */
	if (!span_is_start_of(second, "#iterations") &&
	    !span_is(second, "#sl")) {
		columns_close(lane);
		return;
	}
	if (!p->side_is_new && (c->rowless_line == 0 || c->dialect != &dialect))
		columns_set_series(c, NO_SPAN);
	p->one_way &=
	    c->banner_dialect == &dialect && span_find(line, "BW") != NULL;
	columns_open(lane, &dialect, line);
	c->is_copy = p->one_way ? is_copy : NULL;
	c->context = p;
	p->awaits_header = p->side_is_new = false;
}

static bool
read_line(struct lane *lane, void *state, struct span *line)
{
	struct perftest *p = state;

	if (span_starts(*line, "#bytes"))
		read_header(lane, p, *line);
	else if (span_starts(*line, "Waiting"))
		p->waiting++;
	else if (span_starts(*line, "Local") || span_starts(*line, "Remote")) {
		columns_set_series(&lane->columns,
		    span_of(line->p[0] == 'L' ? "local" : "remote"));
		p->side_is_new = true;
	} else if (is_banner(*line))
		read_banner(lane, p, *line);
	else
		return false;
	line->len = 0;
	return true;
}

static void
end(struct lane *lane __attribute__((unused)), void *state)
{
	free(((struct perftest *)state)->copies);
}

const struct producer perftest_producer = {
	.markers = { "#bytes", "Waiting for client",
	    "Local results:", "Remote results:", "Send", "RDMA_", "Atomic" },
	.state_size = sizeof(struct perftest),
	.read = read_line,
	.end = end,
};
