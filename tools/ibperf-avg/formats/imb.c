/* The Intel MPI Benchmarks. */
#include <math.h>

#include "log/columns.h"

enum { GROUPS, PROCS, THREADS, MODE };
enum { HELD_MAX = 64, FIRST_DECIMAL_VERSION = 2018 };

/*
 * Mbytes is 2^20 in version 2 and 10^6 from 2018 on.  For other versions a
 * table's bandwidths are held until a row has the digits to tell.
 */
struct imb {
	struct buffer title; /* until a line of IMB's bears it out */
	struct columns columns;
	bool version_tells, table_told, binary;
	struct held {
		uint64_t bytes;
		double value;
	} held[HELD_MAX];
	size_t held_count;
	size_t rate_at;		   /* the column of Mbytes/sec */
	struct figure *figures[2]; /* by binary */
};

static const struct column_name names[] = {
	{ "Group", .kind = KIND_COUNT },
	{ "#bytes", .kind = KIND_SIZE },
	{ "#repetitions", .kind = KIND_COUNT },
	{ "t", "latency", KIND_MAIN, .decimals = 2 },
	{ "t_min", "latency_min", KIND_FIGURE, .decimals = 2 },
	{ "t_max", "latency_max", KIND_FIGURE, .decimals = 2 },
	{ "t_avg", "latency", KIND_MAIN, .decimals = 2 },
	{ "t_pure", "latency", KIND_MAIN, .decimals = 2 },
	{ "t_ovrl", "overall", KIND_MAIN, 2, .zero_is_missing = true },
	{ "t_CPU", "compute", KIND_FIGURE, .decimals = 2 },
	{ "overlap", "overlap", KIND_MAIN, .decimals = 2 },
	{ "Mbytes/sec", NULL, KIND_MAIN, 2, .unit = "MB/s" },
	{ "Msg/sec", "message_rate", KIND_FIGURE, 0, .unit = "1/s" },
	{ "defects", .kind = KIND_DEFECTS, .decimals = 2 },
	{},
};

static void
release_held(struct lane *lane, struct imb *imb)
{
	for (size_t i = 0; i < imb->held_count; i++)
		report_sample(lane->reader, imb->figures[imb->binary],
		    imb->held[i].bytes, 0, imb->held[i].value);
	imb->held_count = 0;
}

static double
cell_of(const struct columns *c, const struct row *row, const char *name)
{
	size_t at = header_find(&c->head, name);

	return at < c->head.count && is_finite(row->cells[at]) ?
	    decimal_value(row->cells[at]) :
	    0;
}

/* A bandwidth is 1, 2 or 4 times the size over the longest time. */
static bool
tell_unit(
    const struct columns *c, const struct row *row, double rate, bool *binary)
{
	double time = cell_of(c, row, "t") + cell_of(c, row, "t_max"),
	       messages = cell_of(c, row, "Msg/sec"), error, times;

	if (row->bytes == 0 || rate == 0 || (time == 0 && messages == 0))
		return false;
	error = 0.005 / rate + (time > 0 ? 0.005 / time : 0.5 / messages);
	times = rate / (double)row->bytes * (time > 0 ? time : 1e6 / messages);
	for (int k = 1; k <= 4 && error < 0.015; k *= 2)
		for (int is_binary = 0; is_binary <= 1; is_binary++)
			if (fabs(times * (is_binary ? 1.048576 : 1) / k - 1) <
			    error + 0.001) {
				*binary = is_binary;
				return true;
			}
	return false;
}

static void
report_bandwidth(struct lane *lane, struct imb *imb, const struct row *row)
{
	double value = decimal_value(row->cells[imb->rate_at]);

	if (!imb->table_told) {
		imb->table_told = imb->held_count == HELD_MAX ||
		    tell_unit(&imb->columns, row, value, &imb->binary);
		if (!imb->table_told) {
			imb->held[imb->held_count++] =
			    (struct held){ row->bytes, value };
			return;
		}
		release_held(lane, imb);
	}
	report_sample(
	    lane->reader, imb->figures[imb->binary], row->bytes, 0, value);
}

static void
name_bandwidth(struct lane *lane, struct imb *imb)
{
	release_held(lane, imb);
	imb->rate_at = header_find(&imb->columns.head, "Mbytes/sec");
	imb->table_told = imb->version_tells;
	imb->figures[false] = lane_figure(lane, "bandwidth", "MB/s", true);
	imb->figures[true] = lane_figure(lane, "bandwidth", "MiB/s", true);
}

/* "Intel (R) MPI Benchmark Suite V2.3", "Intel(R) MPI Benchmarks 2019". */
static void
read_banner(struct lane *lane, struct imb *imb, struct span line)
{
	uint64_t version = 0;

	release_held(lane, imb);
	while (line.len > 0 && !is_digit(line.p[0]))
		line = span_from(line, 1);
	parse_uint((struct span){ line.p, leading_digits(line) }, &version);
	imb->version_tells = version == 2 || version >= FIRST_DECIMAL_VERSION;
	imb->binary = version > 0 && version < 2000;
}

static void
begin_titled(struct lane *lane, struct imb *imb)
{
	if (imb->title.len == 0)
		return;
	lane_begin_run(lane, PRODUCER_imb);
	lane_add_title(lane, span_of("imb"));
	lane_add_title(lane, buffer_span(&imb->title));
	imb->title.len = 0;
}

/* Anyone may write such a comment, so it does not end another's table. */
static void
read_title(struct lane *lane, struct imb *imb, struct span rest)
{
	struct span name = span_word(&rest);

	span_take(&name, "Multi-");
	buffer_set(&imb->title, name);
	if (!lane->table_is_open || lane->experiment.producer == &imb_producer)
		begin_titled(lane, imb);
}

static void
set_count(
    struct lane *lane, struct imb *imb, unsigned setting, struct span text)
{
	text = span_trim_left(text);
	begin_titled(lane, imb);
	lane_join_run(lane, PRODUCER_imb);
	lane_set(lane, setting, (struct span){ text.p, leading_digits(text) });
	if (!lane->table_is_open)
		lane_expect(lane, "a failed run: IMB's title has no table");
}

static bool
read_comment(struct lane *lane, struct imb *imb, struct span line)
{
	if (span_take(&line, "Benchmarking "))
		read_title(lane, imb, line);
	else if (span_take(&line, "#processes =")) {
		set_count(lane, imb, PROCS, line);
		set_count(lane, imb, THREADS, word_after(line, "(threads:"));
	} else if (span_take(&line, "(") &&
	    span_find(line, " groups of ") != NULL) {
		set_count(lane, imb, GROUPS, line);
		set_count(lane, imb, PROCS, word_after(line, " groups of "));
	} else if (span_take(&line, "MODE:") &&
	    lane->experiment.producer == &imb_producer)
		lane_set(lane, MODE, span_word(&line));
	else if (span_starts(line, "Intel") &&
	    span_find(line, "MPI Benchmark") != NULL)
		read_banner(lane, imb, line);
	else if (span_starts(line, "All processes entering MPI_Finalize") &&
	    lane->experiment.producer == &imb_producer)
		lane_begin_run(lane, PRODUCER_imb);
	else if (span_starts(line, "!! Benchmark") &&
	    span_find(line, "invalid") != NULL)
		lane_damage(lane, "a failed run", line);
	else
		return false;
	return true;
}

static bool
is_header(struct span line)
{
	struct span word = span_word(&line);

	if (span_is(word, "Group"))
		word = span_word(&line);
	if (span_is(word, "#bytes"))
		word = span_word(&line);
	return word.len > 1 && span_is_start_of(word, "#repetitions");
}

static bool
read_line(struct lane *lane, void *state, struct span *line)
{
	struct imb *imb = state;
	struct span rest = *line;

	if (span_take(&rest, "# ")) {
		if (!read_comment(lane, imb, span_trim_left(rest)))
			return false;
	} else if (span_starts(rest, "Error") &&
	    span_find(rest, ",size") != NULL)
		lane_damage(lane, "a failed run", rest);
	else if (is_header(rest)) {
		begin_titled(lane, imb);
		lane_join_table(lane, PRODUCER_imb);
		columns_open(lane, &imb->columns, names, rest);
	} else
		return false;
	line->len = 0;
	return true;
}

/* A size that could not be measured has words for its figures. */
static bool
is_failed_size(struct span line)
{
	struct span word = span_word(&line);

	if (!is_whole_number(word))
		return false;
	if (is_whole_number(word = span_word(&line)))
		word = span_word(&line);
	return span_starts(word, "time-out") ||
	    span_starts(word, "out-of-mem") ||
	    span_starts(word, "int-overflow");
}

static bool
read_row(struct lane *lane, void *state, struct span *line)
{
	struct imb *imb = state;
	struct row row;

	/* IMB's reasons end in a letter, a dot or a bracket. */
	if (!is_digit(span_last(*line)) && is_failed_size(*line)) {
		lane_damage(lane, "IMB did not measure this size", *line);
		lane->due = NULL;
		line->len = 0;
		return true;
	}
	if (!columns_read(lane, &imb->columns, line, &row))
		return false;
	if (row.text.len == 0)
		return true;
	if (!lane->is_named)
		name_bandwidth(lane, imb);
	columns_report(lane, &imb->columns, &row);
	if (imb->rate_at < imb->columns.head.count &&
	    is_finite(row.cells[imb->rate_at]))
		report_bandwidth(lane, imb, &row);
	return true;
}

static void
end(struct lane *lane, void *state)
{
	struct imb *imb = state;

	release_held(lane, imb);
	buffer_free(&imb->title);
	buffer_free(&imb->columns.head.text);
}

const struct producer imb_producer = {
	.markers = { "# ", "#bytes", "#repetitions", "Group ", "Error " },
	.failures = { "Invalid benchmark name", "Application error code" },
	.test = "imb",
	.settings = { [GROUPS] = { "groups", NULL },
	    [PROCS] = { "procs", NULL },
	    [THREADS] = { "threads", "1" },
	    [MODE] = { "mode", NULL } },
	.state_size = sizeof(struct imb),
	.read = read_line,
	.read_row = read_row,
	.end = end,
};
