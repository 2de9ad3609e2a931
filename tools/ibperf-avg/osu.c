/* The OSU micro-benchmarks. */
#include "producer.h"

static const struct column_name names[] = {
	{ "Size", ROLE_SIZE, NULL, 0, NULL },
	{ "Iterations", ROLE_COUNT, NULL, 0, NULL },
	{ "Validation", ROLE_VERDICT, NULL, 0, NULL },
	{ "Bandwidth", ROLE_MAIN, "bandwidth", 2, NULL },
	{ "Bi-Bandwidth", ROLE_MAIN, "bandwidth", 2, NULL },
	{ "MB/s", ROLE_MAIN, "bandwidth", 2, "MB/s" },
	{ "Messages/s", ROLE_FIGURE, "message_rate", 2, "1/s" },
	{ "Latency", ROLE_MAIN, "latency", 2, NULL },
	{ "Avg Latency", ROLE_MAIN, "latency", 2, NULL },
	{ "Min Latency", ROLE_FIGURE, "latency_min", 2, NULL },
	{ "Max Latency", ROLE_FIGURE, "latency_max", 2, NULL },
	{ "P50 Tail Lat", ROLE_FIGURE, "latency_p50", 2, NULL },
	{ "P90 Tail Lat", ROLE_FIGURE, "latency_p90", 2, NULL },
	{ "P95 Tail Lat", ROLE_FIGURE, "latency_p95", 2, NULL },
	{ "P99 Tail Lat", ROLE_FIGURE, "latency_p99", 2, NULL },
	{ "P50 Tail BW", ROLE_FIGURE, "bandwidth_p50", 2, NULL },
	{ "P90 Tail BW", ROLE_FIGURE, "bandwidth_p90", 2, NULL },
	{ "P95 Tail BW", ROLE_FIGURE, "bandwidth_p95", 2, NULL },
	{ "P99 Tail BW", ROLE_FIGURE, "bandwidth_p99", 2, NULL },
	{ 0 },
};

static const struct dialect dialect = { "osu", names, NULL };

struct osu {
	bool has_datatype; /* the series is ours, not perftest's */
};

static void
read_datatype(struct lane *lane, struct osu *osu, struct span rest)
{
	struct span datatype = span_word(&rest);

	datatype.len -= span_last(datatype) == '.';
	columns_set_series(
	    &lane->columns, span_is(datatype, "MPI_CHAR") ? NO_SPAN : datatype);
	osu->has_datatype = true;
}

/* A comment such as "# Size of the window" has no unit. */
static bool
read_header(struct lane *lane, struct osu *osu, struct span header)
{
	if (!span_has(header, '(') && span_find(header, "/s") == NULL &&
	    !lane->registry->in->unterminated)
		return false;
	if (!osu->has_datatype && lane->columns.banner_dialect != &dialect)
		columns_set_series(&lane->columns, NO_SPAN);
	columns_open(lane, &dialect, header);
	osu->has_datatype = false;
	return true;
}

static bool
read_line(struct lane *lane, void *state, struct span *line)
{
	struct span rest = span_trim_left(span_from(*line, 1));

	if (span_starts(rest, "OSU "))
		columns_banner(lane, &dialect, rest);
	else if (span_take(&rest, "Datatype:"))
		read_datatype(lane, state, rest);
	else if ((!span_starts(rest, "Size") &&
		     !span_starts(rest, "Avg Latency")) ||
	    !read_header(lane, state, rest))
		return false;
	line->len = 0;
	return true;
}

const struct producer osu_producer = {
	.markers = { "# ", "#\t" },
	.state_size = sizeof(struct osu),
	.read = read_line,
};
