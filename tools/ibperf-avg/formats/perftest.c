/* perftest: ib_write_bw, ib_send_lat and their kin. */
#include <stdlib.h>

#include "formats/copies.h"
#include "log/columns.h"

enum { SIDE, CONNECTION, QPS, MTU, TX_DEPTH, POST_LIST, INLINE };

struct perftest {
	struct columns columns;
	unsigned waiting;    /* servers whose banner has not come */
	unsigned mixed_runs; /* banners to come that could be either end's */
	unsigned tables_due; /* banners that have had no header */
	uint64_t due_line;   /* of the first of those */
	enum end end;
	bool awaits_header;
	bool is_latency, ends_agree; /* as the banner says */
	bool is_announced; /* a further header, by "Local results:" or by -H */
	struct buffer overtaken; /* the run before, if it had no header */
	struct copies *copies;	 /* of all the lanes whose home this is */
};

static const struct column_name names[] = {
	{ "#bytes", .kind = KIND_SIZE },
	{ "#iterations", .kind = KIND_COUNT },
	{ "#sl", .kind = KIND_COUNT },
	{ "BW peak", "bandwidth_peak", KIND_FIGURE, 2,
	    .zero_is_missing = true },
	{ "BW average", "bandwidth", KIND_MAIN, .decimals = 2 },
	{ "BW Port*", "bandwidth_port", KIND_FIGURE, .decimals = 2 },
	{ "MsgRate Port*", "message_rate_port", KIND_FIGURE, .decimals = 6 },
	{ "MsgRate", "message_rate", KIND_FIGURE, .decimals = 6 },
	{ "CPU_Util", "cpu_util", KIND_FIGURE, .decimals = 2 },
	{ "t_min", "latency_min", KIND_FIGURE, .decimals = 2 },
	{ "t_max", "latency_max", KIND_FIGURE, .decimals = 2 },
	{ "t_typical", "latency_typical", KIND_FIGURE, 2,
	    .stands_for = "latency" },
	{ "t_avg", "latency", KIND_MAIN, .decimals = 2 },
	{ "t_stdev", "latency_stddev", KIND_FIGURE, .decimals = 2 },
	{ "*% percentile", "latency_p", KIND_FIGURE, .decimals = 2 },
	{ "tps average", "tps", KIND_FIGURE, 2, .unit = "1/s" },
	{},
};

/* The banner up to its "Test"; empty if the line is none. */
static struct span
title_in(struct span line)
{
	struct span rest = line, word;
	bool has_kind = false;

	for (int i = 0; i < 9 && (word = span_word(&rest)).len > 0; i++) {
		if (span_is(word, "Test"))
			return has_kind ? span_between(line.p, word.p) :
					  NO_SPAN;
		has_kind |= span_is(word, "BW") || span_is(word, "Latency");
	}
	return NO_SPAN;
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
	return p->awaits_header && p->tables_due > 0 &&
		(end != CLIENT || p->end != CLIENT) ?
	    EITHER :
	    end;
}

static void
describe_run(struct buffer *text, const struct experiment *e)
{
	buffer_add_part(text, buffer_span(&e->test));
	buffer_add_part(text, buffer_span(&e->device));
}

static void
read_banner(struct lane *lane, struct perftest *p, struct span title)
{
	p->overtaken.len = 0;
	if (p->awaits_header)
		describe_run(&p->overtaken, &lane->experiment);
	lane_begin_run(lane, PRODUCER_perftest);
	lane_add_title(lane, title);
	p->end = end_of_run(p);
	p->is_announced = false;
	p->is_latency = span_find(title, "Latency") != NULL;
	p->ends_agree = !p->is_latency &&
	    (!span_starts(title, "Send") ||
		span_find(title, "Bidirectional") != NULL);
	p->awaits_header = true;
	/* The server of a Read or Atomic latency test prints no table. */
	if (p->is_latency && p->end != CLIENT && !span_starts(title, "Send") &&
	    !span_starts(title, "RDMA_Write"))
		lane->reader->expects_no_sample = true;
	else if (p->tables_due++ == 0)
		p->due_line = lane_line(lane);
}

/* Two clients wrote at once with no tag, so their rows cannot be told apart. */
static void
check_overtaken(struct lane *lane, struct perftest *p)
{
	struct buffer own = {};

	describe_run(&own, &lane->experiment);
	if (!span_equal(buffer_span(&own), buffer_span(&p->overtaken)))
		lane_damage_at(lane, lane_line(lane),
		    "different runs wrote at once, and their rows are mixed; "
		    "give each a file or a tag");
	buffer_free(&own);
	p->overtaken.len = 0;
}

static void
read_header(struct lane *lane, struct perftest *p, struct span line)
{
	bool is_latency = span_find(line, "BW") == NULL;

	/* The latest banner may belong to a run before this table. */
	if (lane->experiment.producer != &perftest_producer ||
	    (lane->experiment.test.len > 0 && is_latency != p->is_latency) ||
	    (p->columns.last.line != 0 && !p->awaits_header &&
		p->tables_due == 0 && !p->is_announced)) {
		lane_begin_run(lane, PRODUCER_perftest);
		p->ends_agree = false;
		p->end = CLIENT;
	} else if (p->awaits_header || !p->is_announced) {
		if (!p->awaits_header && p->end == CLIENT &&
		    p->overtaken.len > 0 && p->tables_due > 0)
			check_overtaken(lane, p);
		p->tables_due -= p->tables_due > 0;
	}
	columns_open(lane, &p->columns, names, line);
	/* Under --run_infinitely a server prints a header and no row. */
	if (p->end == SERVER && !is_latency) {
		lane->due = NULL;
		lane->reader->expects_no_sample = true;
	}
	p->awaits_header = p->is_announced = false;
}

/* Intel's MPI benchmarks have "#bytes #repetitions". */
static bool
is_header(struct span line)
{
	struct span second;

	span_word(&line);
	second = span_word(&line);
	return span_is_start_of(second, "#iterations") ||
	    span_is(second, "#sl");
}

/* The value in "Mtu : 4096[B]". */
static bool
take_value(struct span line, const char *label, struct span *value)
{
	if (!span_take(&line, label) || !take_label(&line, ":"))
		return false;
	line = span_word(&line);
	return span_split(&line, '[', value);
}

static bool
read_setting(struct lane *lane, struct perftest *p, struct span line)
{
	static const char *const labels[] = { [CONNECTION] = "Connection type",
		[QPS] = "Number of qps",
		[MTU] = "Mtu",
		[TX_DEPTH] = "TX depth",
		[POST_LIST] = "Post List",
		[INLINE] = "Max inline data" };
	struct span value;

	if (lane->experiment.producer != &perftest_producer ||
	    !p->awaits_header)
		return false;
	if (span_starts(line, "Dual-port")) {
		const char *label = span_find(line, "Device");

		if (label != NULL &&
		    take_value(
			span_between(label, span_end(line)), "Device", &value))
			buffer_set(&lane->experiment.device, value);
		return true;
	}
	/* It must not pass for "Post List" behind a prefix. */
	if (span_starts(line, "Recv Post List"))
		return true;
	for (unsigned i = CONNECTION; i < COUNT(labels); i++)
		if (labels[i][0] == line.p[0] &&
		    take_value(line, labels[i], &value)) {
			if (i != TX_DEPTH ||
			    !span_is(value, p->is_latency ? "1" : "128"))
				lane_set(lane, i, value);
			return true;
		}
	return false;
}

/* Other programs, such as curl, also "Couldn't connect to server". */
static bool
names_port(struct span line)
{
	struct span peer = word_after(line, "connect to");

	return span_has(peer, ':') && is_digit(span_last(peer));
}

static bool
read_line(struct lane *lane, void *state, struct span *line)
{
	struct perftest *p = state;
	struct span title;

	if (span_starts(*line, "#bytes") && is_header(*line))
		read_header(lane, p, *line);
	else if (span_starts(*line, "Waiting for client rdma_cm")) {
		if (p->end == CLIENT)
			p->end = SERVER;
	} else if (span_starts(*line, "Waiting"))
		p->waiting++;
	else if (span_starts(*line, "Couldn't") && names_port(*line))
		lane_damage(lane, "a failed run", *line);
	else if (span_starts(*line, "#, "))
		p->is_announced = true;
	else if (span_starts(*line, "Local") || span_starts(*line, "Remote")) {
		lane_join_run(lane, PRODUCER_perftest);
		lane_set(lane, SIDE,
		    span_of(line->p[0] == 'L' ? "local" : "remote"));
		p->is_announced = true;
	} else if (is_one_of(line->p[0], "SRA") &&
	    (title = title_in(*line)).len > 0)
		read_banner(lane, p, title);
	else if (!read_setting(lane, p, *line))
		return false;
	line->len = 0;
	return true;
}

/* A server does not print the TX depth, so its copy cannot stand for one. */
static bool
is_copy(struct lane *lane, struct perftest *p, const struct row *row)
{
	struct perftest *home = lane_state(lane->home, PRODUCER_perftest);
	bool says_more = p->end == CLIENT &&
	    lane->experiment.settings[TX_DEPTH].len > 0 &&
	    span_find(buffer_span(&lane->experiment.test), "bidirectional") ==
		NULL;

	if (home->copies == NULL)
		home->copies = copies_new();
	return copies_match(
		   home->copies, p->end, row->cells, p->columns.head.count) &&
	    !says_more;
}

static bool
read_row(struct lane *lane, void *state, struct span *line)
{
	struct perftest *p = state;
	struct row row;

	if (!columns_read(lane, &p->columns, line, &row))
		return false;
	if (row.text.len > 0 && !(p->ends_agree && is_copy(lane, p, &row)))
		columns_report(lane, &p->columns, &row);
	return true;
}

static void
end(struct lane *lane, void *state)
{
	struct perftest *p = state;

	if (p->tables_due > 0)
		lane_damage_at(lane, p->due_line,
		    "a failed run: a perftest banner from here on has no "
		    "table");
	buffer_free(&p->columns.head.text);
	buffer_free(&p->overtaken);
	free(p->copies);
}

const struct producer perftest_producer = {
	.markers = { "#bytes", "#, usec", "#, cycles", "Waiting for client",
	    "Local results:", "Remote results:", "Send ", "Send_imm", "RDMA_",
	    "Atomic ", "Dual-port", "Recv Post List", "Connection type",
	    "Number of qps", "Mtu", "TX depth", "Post List", "Max inline data",
	    "Couldn't connect to" },
	.failures = { "Failed to modify QP", "Unable to Connect the HCA's",
	    "Completion with error at" },
	.test = "perftest",
	.settings = { [CONNECTION] = { "connection", "RC" },
	    [QPS] = { "qps", "1" },
	    [MTU] = { "mtu", NULL },
	    [TX_DEPTH] = { "tx_depth", NULL },
	    [POST_LIST] = { "post_list", "1" },
	    [INLINE] = { "inline", "0" } },
	.state_size = sizeof(struct perftest),
	.read = read_line,
	.read_row = read_row,
	.end = end,
};
