/* ibperf-avg: means of what network and MPI benchmarks print. */
#include "base/alloc.h"
#include "cli/globs.h"
#include "modes/modes.h"
#include "reader.h"

static void
parse_groups(void *settings, const char *list)
{
	struct settings *s = settings;
	struct span rest = span_of(list), name;

	while (list_next(&rest, &name)) {
		if (name.len == 0)
			usage_error("--groups: an empty name in %s",
			    quote(span_of(list)));
		s->groups = grow(s->groups, s->group_count, &s->group_capacity,
		    sizeof(name));
		s->groups[s->group_count++] = name;
	}
}

static void
parse_unit(void *settings, const char *name)
{
	if ((((struct settings *)settings)->unit = unit_find(span_of(name))) ==
	    NULL)
		usage_error("--unit: %s is not one of %s", quote(span_of(name)),
		    unit_names());
}

static void
parse_lst_mb(void *settings, const char *value)
{
	((struct settings *)settings)->lst_mb =
	    LST_MB_MIB + option_choice("--lst-mb", value, "mib|mb");
}

static void
parse_grouping(void *pooled, const char *value)
{
	*(bool *)pooled = option_choice("--by", value, "source|all") == 1;
}

static const struct tool tool = {
	.purpose = "Summarise lst stat, perftest, OSU, NCCL, IMB, mpiGraph and "
		   "mpiBench.",
	.examples = { "ibperf-avg --by all --unit Gb/s night-*.log",
	    "lst stat --bw servers | ibperf-avg --samples" },
	.mode = &summary_mode,
	.read = read_samples,
};

int
main(int argc, char **argv)
{
	struct settings s = {};
	struct run run = { .tool = &tool, .settings = &s };
	const struct option_spec options[] = {
		{ "samples", 's', NULL, "a row for each sample, as it comes",
		    .selects = &samples_mode },
		{ "wide", 'w', "PICK,...",
		    "a row an input, of means: [SERIES:]METRIC[@BYTES]",
		    .selects = &wide_mode, .parse = picks_add,
		    .into = &s.picks },
		{ "all", 'a', NULL,
		    "every printed figure, not only the main ones",
		    .needs = LISTS_METRICS, .flag = &s.all },
		{ "hosts", 0, NULL, "host and device as columns of their own",
		    .flag = &s.hosts },
		{ "by", 'b', "source|all",
		    "keep the inputs apart (the default), or pool them",
		    .needs = SUMMARISES, .parse = parse_grouping,
		    .into = &run.style.tags.dropped },
		{ "skip", 0, "N", "drop the first N samples of each series",
		    .count = &s.skip },
		{ "unit", 'u', "U", "convert rates or times, as to Gb/s or ms",
		    .parse = parse_unit, .into = &s },
		{ "lst-mb", 0, "mib|mb",
		    "whether lst's MB/s is 2^20 or 10^6 bytes",
		    .parse = parse_lst_mb, .into = &s },
		{ "groups", 'g', "A,B,...",
		    "the groups of [R] and [W] lines without titles",
		    .parse = parse_groups, .into = &s },
		{ "percentiles", 0, "LIST",
		    "add these exact percentiles, as 50,99",
		    .needs = PRINTS_SPREAD, .parse = parse_percentiles,
		    .into = &run.style },
		{},
	};
	struct layout layout;
	struct mode mode;
	int status;

	run_options(&run, options, argc, argv);
	markers_index(&s.markers);
	if (s.hosts) {
		mode = *run.mode;
		layout = layout_with_hosts(mode.layout);
		mode.layout = &layout;
		run.mode = &mode;
	}
	status = run_mode(&run);
	free(s.groups);
	free(s.picks.at);
	return status;
}
