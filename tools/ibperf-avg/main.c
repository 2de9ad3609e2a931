/* ibperf-avg: means of what InfiniBand benchmarks print. */
#include "alloc.h"
#include "globs.h"
#include "mode.h"
#include "reader.h"
#include "results.h"
#include "run.h"
#include "tags.h"

enum { SUMMARY, SAMPLES, WIDE };

static const struct mode *const modes[] = { &summary_mode, &samples_mode,
	&wide_mode };

struct table table;

static struct request request;
static bool all;

static void
parse_groups(const char *list)
{
	static size_t capacity;
	struct span rest = span_of(list), name;

	while (list_next(&rest, &name)) {
		if (name.len == 0)
			usage_error("--groups: an empty name in %s",
			    quote(span_of(list)));
		request.groups = grow(request.groups, request.group_count,
		    &capacity, sizeof(name));
		request.groups[request.group_count++] = name;
	}
}

static void
parse_unit(const char *name)
{
	if ((request.unit = unit_find(span_of(name))) == NULL)
		usage_error("--unit: %s is not one of %s", quote(span_of(name)),
		    unit_names());
}

static void
parse_lst_mb(const char *value)
{
	request.lst_mb =
	    LST_MB_MIB + option_choice("--lst-mb", value, "mib|mb");
}

static void
parse_grouping(const char *value)
{
	results_pooled = option_choice("--by", value, "source|all") == 1;
}

static const struct option_spec options[] = {
	{ "samples", 's', NULL, "a row for each sample, as it comes",
	    .selects = SAMPLES },
	{ "wide", 'w', "PICK,...",
	    "a row an input, of means: [SERIES:]METRIC[@BYTES]",
	    .selects = WIDE, .parse = wide_add_picks },
	{ "all", 'a', NULL, "every printed figure, not only the main ones",
	    .only = ~IN(WIDE), .flag = &all },
	{ "by", 'b', "source|all",
	    "keep the inputs apart (the default), or pool them",
	    .only = ~IN(SAMPLES), .parse = parse_grouping },
	{ "skip", 0, "N", "drop the first N samples of each series",
	    .count = &request.skip },
	{ "unit", 'u', "U", "convert rates or times, as to Gb/s or ms",
	    .parse = parse_unit },
	{ "lst-mb", 0, "mib|mb", "whether lst's MB/s is 2^20 or 10^6 bytes",
	    .parse = parse_lst_mb },
	{ "groups", 'g', "A,B,...",
	    "the groups of [R] and [W] lines without titles",
	    .parse = parse_groups },
	{ "percentiles", 0, "LIST", "add these exact percentiles, as 50,99",
	    .only = IN(SUMMARY), .parse = stats_set_percentiles },
	{ 0 },
};

static const struct tool tool = {
	.purpose = "Summarise the output of lst stat, perftest, OSU, mpiGraph "
		   "and mpiBench.",
	.options = options,
	.examples = { "ibperf-avg --by all --unit Gb/s night-*.log",
	    "lst stat --bw servers | ibperf-avg --samples" },
};

static bool
wants(const char *metric __attribute__((unused)))
{
	return all;
}

static void
read_input(struct input *in)
{
	read_samples(in, &request);
}

int
main(int argc, char **argv)
{
	const struct mode *mode = modes[run_options(&tool, argc, argv)];

	if (results_pooled)
		tags_drop_carried();
	if (request.skip > 0)
		request.sample_option = "--skip";
	if (stats_keep_samples())
		request.sample_option = "--percentiles";
	request.wants = wants;
	mode->begin(&request);

	run_start();
	run_inputs(read_input);
	if (mode->end != NULL)
		mode->end();
	table_close(&table);
	return run_finish();
}
