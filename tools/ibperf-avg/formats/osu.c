/* The OSU micro-benchmarks. */
#include "log/columns.h"

enum { OPERATION, DATATYPE, BUFFERS, PAIRS, WINDOW, WIN, SYNC, PROCS };

struct osu {
	struct columns columns;
	const char *profile; /* the metric of mbw_mr -V's next table */
};

static const struct column_name names[] = {
	{ "Size", .kind = KIND_SIZE },
	{ "Operation", .kind = KIND_NAME },
	{ "Iterations", .kind = KIND_COUNT },
	{ "Transmit Size", .kind = KIND_COUNT },
	{ "Validation", .kind = KIND_VERDICT },
	{ "Bandwidth", "bandwidth", KIND_MAIN, .decimals = 2 },
	{ "Bi-Bandwidth", "bandwidth", KIND_MAIN, .decimals = 2 },
	{ "MB/s", "bandwidth", KIND_MAIN, 2, .unit = "MB/s" },
	{ "Messages/s", "message_rate", KIND_FIGURE, 2, "1/s",
	    .stands_for = "message_rate" },
	{ "Million ops/s", "operation_rate", KIND_MAIN, 2, .unit = "Mops/s" },
	{ "Latency", "latency", KIND_MAIN, .decimals = 2 },
	{ "Avg Latency", "latency", KIND_MAIN, .decimals = 2 },
	{ "Min Latency", "latency_min", KIND_FIGURE, .decimals = 2 },
	{ "Max Latency", "latency_max", KIND_FIGURE, .decimals = 2 },
	{ "P* Tail Lat", "latency_p", KIND_FIGURE, .decimals = 2 },
	{ "P* Tail BW", "bandwidth_p", KIND_FIGURE, .decimals = 2 },
	{ "Overall", "overall", KIND_MAIN, .decimals = 2 },
	{ "Compute", "compute", KIND_FIGURE, .decimals = 2 },
	{ "Coll. Init", "init", KIND_FIGURE, .decimals = 2 },
	{ "MPI_Test", "test", KIND_FIGURE, .decimals = 2 },
	{ "MPI_Wait", "wait", KIND_FIGURE, .decimals = 2 },
	{ "Pure Comm.", "latency", KIND_MAIN, .decimals = 2 },
	{ "Min Comm.", "latency_min", KIND_FIGURE, .decimals = 2 },
	{ "Max Comm.", "latency_max", KIND_FIGURE, .decimals = 2 },
	{ "Overlap", "overlap", KIND_MAIN, .decimals = 2 },
	{},
};

/* The header of mbw_mr -V, whose # stands over the sizes. */
static const struct column_name windows[] = {
	{ "#", .kind = KIND_SIZE },
	{ "*", "", KIND_MAIN, 2, .unit = "any" },
	{},
};

static void
read_title(struct lane *lane, struct osu *osu, struct span title)
{
	struct span rest = title, word;

	lane_begin_run(lane, PRODUCER_osu);
	osu->profile = NULL;
	while ((word = span_word(&rest)).len > 0 &&
	    !span_starts(word, "(Version") &&
	    !(word.p[0] == 'v' && word.len > 1 && is_digit(word.p[1])))
		if (!span_is(word, "Test"))
			lane_add_title(lane, word);
	if (span_find(title, "Test") != NULL &&
	    span_find(title, "Hello") == NULL)
		lane_expect(lane, "a failed run: OSU's title has no result");
}

/* "Send Buffer on DEVICE (D) and Receive Buffer on HOST (H)" is DH. */
static void
read_buffers(struct lane *lane, struct span line)
{
	struct span piece;

	lane_set(lane, BUFFERS, NO_SPAN);
	while (span_split(&line, '(', &piece) && span_split(&line, ')', &piece))
		buffer_add(&lane->experiment.settings[BUFFERS], piece);
}

/* "MPI_Win_lock/unlock" is lock, as the option that chose it is. */
static struct span
option_of(struct span call)
{
	struct span name = call;

	span_take(&call, "MPI_Win_");
	span_split(&call, '/', &name);
	if (span_is(name, "post") || span_is(name, "PSCW"))
		return span_of("pscw");
	span_take(&name, "create_");
	return name;
}

static bool
read_setting(struct lane *lane, struct osu *osu, struct span line)
{
	static const struct {
		const char *label;
		unsigned setting;
	} labels[] = { { "Datatype:", DATATYPE }, { "Send Buffer on", BUFFERS },
		{ "Rank 0 Memory on", BUFFERS }, { "[ pairs:", PAIRS },
		{ "Pairs:", PAIRS }, { "Window creation:", WIN },
		{ "Synchronization:", SYNC } };

	for (size_t i = 0; i < COUNT(labels); i++) {
		struct span rest = line, value;

		if (!span_take(&rest, labels[i].label))
			continue;
		lane_join_run(lane, PRODUCER_osu);
		value = span_word(&rest);
		value.len -= span_last(value) == '.';
		if (labels[i].setting == BUFFERS)
			read_buffers(lane, line);
		else
			lane_set(lane, labels[i].setting, option_of(value));
		if (labels[i].setting == PAIRS)
			lane_set(
			    lane, WINDOW, word_after(line, "window size:"));
		/* Some versions list each datatype's rows under one header. */
		if (labels[i].setting == DATATYPE)
			columns_restart(lane, &osu->columns);
		return true;
	}
	return false;
}

/* A comment such as "# Size of the window" has no unit. */
static bool
is_header(const struct lane *lane, struct span line)
{
	return (span_starts(line, "Size") || span_starts(line, "Avg Latency") ||
		   span_starts(line, "Overall(") ||
		   (span_starts(line, "Operation") &&
		       span_find(line, "ops/s") != NULL)) &&
	    (span_has(line, '(') || span_find(line, "/s") != NULL ||
		lane->reader->in->unterminated);
}

/* osu_init: "nprocs: 4, min: 264 ms, max: 270 ms, avg: 266 ms". */
static bool
read_init(struct lane *lane, struct span *line)
{
	static const char *const labels[] = { " avg:", " min:", " max:" };
	static const char *const metrics[] = { "latency", "latency_min",
		"latency_max" };
	struct span procs = word_after(*line, "nprocs:");
	struct decimal times[COUNT(labels)];

	for (size_t i = 0; i < COUNT(labels); i++)
		if (!parse_figure(word_after(*line, labels[i]), &times[i]) ||
		    !span_ends(*line, " ms"))
			return false;
	if (span_find(buffer_span(&lane->experiment.test), "_init") == NULL) {
		lane_begin_run(lane, PRODUCER_osu);
		lane_add_title(lane, span_of("OSU MPI Init"));
	}
	procs.len = leading_digits(procs);
	lane_set(lane, PROCS, procs);
	for (size_t i = 0; i < COUNT(labels); i++)
		lane_report(lane, lane_figure(lane, metrics[i], "ms", i == 0),
		    NO_SIZE, times[i]);
	lane->due = NULL;
	line->len = 0;
	return true;
}

static bool
read_line(struct lane *lane, void *state, struct span *line)
{
	struct osu *osu = state;
	struct span rest = *line;

	if (span_starts(rest, "nprocs:"))
		return read_init(lane, line);
	span_take(&rest, "#");
	rest = span_trim_left(rest);
	if (span_starts(rest, "OSU "))
		read_title(lane, osu, rest);
	else if (is_header(lane, rest)) {
		lane_join_table(lane, PRODUCER_osu);
		columns_open(lane, &osu->columns, names, rest);
	} else if (span_starts(rest, "Uni-directional Bandwidth"))
		osu->profile = "bandwidth";
	else if (span_starts(rest, "Message Rate Profile"))
		osu->profile = "message_rate";
	else if (osu->profile != NULL && is_digit(span_first(rest)) &&
	    lane->experiment.producer == &osu_producer)
		columns_open(lane, &osu->columns, windows, *line);
	else if (!read_setting(lane, osu, rest))
		return false;
	line->len = 0;
	return true;
}

static void
name_windows(struct lane *lane, struct header *head, const char *metric)
{
	bool is_bandwidth = strcmp(metric, "bandwidth") == 0;

	head->at[0].figure = NULL;
	for (size_t i = 1; i < head->count; i++) {
		lane_set(lane, WINDOW, span_of(head->at[i].metric));
		head->at[i].figure = lane_figure(
		    lane, metric, is_bandwidth ? "MB/s" : "1/s", is_bandwidth);
	}
	lane->is_named = true;
}

static bool
read_row(struct lane *lane, void *state, struct span *line)
{
	struct osu *osu = state;
	struct header *head = &osu->columns.head;
	bool has_operation =
	    head->count > 0 && head->at[0].name->kind == KIND_NAME;
	struct row row;

	if ((has_operation && !span_starts(*line, "shmem_")) ||
	    !columns_read(lane, &osu->columns, line, &row))
		return false;
	if (row.text.len == 0)
		return true;
	if (has_operation)
		lane_set(lane, OPERATION,
		    (struct span){ row.cells[0].p, row.cells[0].whole });
	if (!lane->is_named && head->names == windows)
		name_windows(lane, head, osu->profile);
	columns_report(lane, &osu->columns, &row);
	return true;
}

static void
end(struct lane *, void *state)
{
	buffer_free(&((struct osu *)state)->columns.head.text);
}

const struct producer osu_producer = {
	.markers = { "# ", "#\t", "Overall(us)", "nprocs: " },
	.failures = { "DATA VALIDATION ERROR" },
	.test = "osu",
	.settings = { [DATATYPE] = { NULL, "MPI_CHAR" },
	    [BUFFERS] = { "buffers", "HH" },
	    [PAIRS] = { "pairs", NULL },
	    [WINDOW] = { "window", "64" },
	    [WIN] = { "win", "allocate" },
	    [SYNC] = { "sync", "flush" },
	    [PROCS] = { "procs", NULL } },
	.state_size = sizeof(struct osu),
	.read = read_line,
	.read_row = read_row,
	.end = end,
};
