/* rewardstat: the reward logs of reinforcement learning, as tables. */
#include <sys/resource.h>

#include "settings.h"

enum { REPORTED_EPISODES = 20 };

static void
parse_gamma(void *into, const char *value)
{
	struct request *request = into;

	request->reward_option = "--gamma";
	request->gamma = option_number("--gamma", value);
	if (request->gamma < 0 || request->gamma > 1)
		usage_error(
		    "--gamma: %s is not from 0 to 1", quote(span_of(value)));
}

static void
parse_fail_value(void *into, const char *value)
{
	struct request *request = into;

	request->reward_option = "--fail-value";
	request->fail_value = option_number("--fail-value", value);
}

static void
parse_grouping(void *into, const char *value)
{
	struct settings *s = into;

	s->grouping = option_choice("--by", value, "all|program|source|run");
	s->request.tags->dropped = s->grouping == BY_ALL;
}

static void
parse_metric(void *metric, const char *value)
{
	*(enum metric *)metric = option_choice(
	    "--metric", value, "return|slowdown|steps|similarity|failed");
}

static void
parse_confidence(void *into, const char *value)
{
	double *percent = into;

	*percent = option_number("--ci", value);
	if (*percent <= 1 || *percent >= 100)
		usage_error("--ci: %s is not a percentage between 1 and 100, "
			    "such as 95",
		    quote(span_of(value)));
}

/* Works out what the options mean for the readers and the selection. */
static void
settle(struct run *run, struct settings *s)
{
	struct selection *select = &s->selection;

	if (run->mode == &report_mode && select->last == 0)
		select->last = REPORTED_EPISODES;
	if (run->mode->traits & USES_RETURNS)
		s->request.figures = HAS(s->metric);
	s->request.needs_actions = run->mode->traits & COUNTS_ACTIONS;
	s->with_failed |= s->metric == FAILED;
	if (s->bin > 0) {
		run->mode = &binned_curve_mode;
		select->by_run = select->sums_steps = true;
		s->request.figures |= HAS(STEPS);
	}
	select->by_program = s->grouping == BY_PROGRAM;
	s->request.needs_order = select->by_run &&
	    (s->bin > 0 || select->skip > 0 || select->last > 0);
}

/* The driver's inputs are whole runs if those are the samples, else logs. */
static void
find_inputs(struct run *run, struct settings *s)
{
	struct logs *logs = &s->logs;
	struct rlimit limit;

	*logs = logs_find(
	    run->operands, run->operand_count, run->mode == &summary_mode);
	if (!s->selection.by_run) {
		run->operands = logs->paths;
		run->operand_count = logs->count;
		return;
	}
	run->reader_opens = true;
	/* A merge has all the logs of a run open at once. */
	getrlimit(RLIMIT_NOFILE, &limit);
	limit.rlim_cur = limit.rlim_max;
	setrlimit(RLIMIT_NOFILE, &limit);
	/* Workers that are not kept apart pass as one, in larger batches. */
	for (size_t i = 0; i < logs->count; i++)
		if (s->grouping == BY_ALL || s->grouping == BY_RUN)
			logs->files[i].source =
			    logs->runs[logs->files[i].run].name;
}

static void
read_input(struct run *run, struct input *in, struct feed *feed)
{
	const struct settings *s = run->settings;
	size_t operand = feed->next.operand;

	if (s->selection.by_run)
		read_run(in, &s->logs, operand, &s->request, feed);
	else
		read_episodes(in, &s->logs.files[operand], &s->request, feed);
}

int
main(int argc, char **argv)
{
	struct tool tool = {
		.purpose = "Print the episodes of reward logs; a directory "
			   "stands for its logs.",
		.examples = { "rewardstat --summary --by program runs/*/",
		    "rewardstat --curve --bin 50k --ci 95 logs/ppo/seed*/" },
		.mode = &rows_mode,
		.read = read_input,
		.select = select_episodes,
	};
	struct run run = { .tool = &tool };
	struct settings s = { .request = { 1, -10, .tags = &run.style.tags } };
	bool has_last = false, has_bin = false;
	int status;
	const struct option_spec options[] = {
		{ "summary", 's', NULL,
		    "statistics of return, slowdown, steps, similarity",
		    .selects = &summary_mode },
		{ "actions", 'a', NULL, "how often each action was taken",
		    .selects = &actions_mode },
		{ "classes", 0, NULL, "the same for each class of action",
		    .selects = &classes_mode },
		{ "curve", 'c', NULL,
		    "the return by episode, or by steps with --bin",
		    .selects = &curve_mode },
		{ "report", 0, NULL,
		    "the original script's two lines (--last 20)",
		    .selects = &report_mode },
		{ "by", 'b', "KEY",
		    "summarise by all (default), program, source or run",
		    .needs = SUMMARISES, .parse = parse_grouping, .into = &s },
		{ "per-run", 0, NULL, "each operand's mean is one sample",
		    .needs = HAS_STATS, .flag = &s.selection.by_run },
		{ "bin", 0, "STEPS",
		    "a point every STEPS steps; n counts operands",
		    .needs = IS_CURVE, .flag = &has_bin, .count = &s.bin },
		{ "metric", 0, "NAME", "what --curve follows (return)",
		    .needs = IS_CURVE, .parse = parse_metric,
		    .into = &s.metric },
		{ "ci", 0, "PERCENT",
		    "add the runs' interquartile mean and interval",
		    .needs = HAS_STATS, .parse = parse_confidence,
		    .into = &s.confidence },
		{ "skip", 0, "N", "drop episodes 1 to N of each input",
		    .count = &s.selection.skip },
		{ "last", 'l', "N",
		    "keep each input from its Nth-last good episode",
		    .flag = &has_last, .count = &s.selection.last },
		{ "gamma", 'g', "G", "the discount of the return (1)",
		    .needs = USES_RETURNS, .parse = parse_gamma,
		    .into = &s.request },
		{ "fail-value", 0, "V",
		    "the last reward of a failed episode (-10)",
		    .parse = parse_fail_value, .into = &s.request },
		{ "with-failed", 0, NULL, "summarise failed episodes too",
		    .needs = SUMMARISES, .flag = &s.with_failed },
		{ "action-map", 0, "FILE", "rows of action, name and class",
		    .needs = COUNTS_ACTIONS, .text = &s.map_path },
		{ "percentiles", 0, "LIST", .needs = HAS_STATS,
		    .parse = parse_percentiles, .into = &run.style },
		{},
	};

	run.settings = &s;
	run_options(&run, options, argc, argv);
	if (has_last && s.selection.last == 0)
		usage_error("--last: 0 would keep nothing");
	if (run.mode == &report_mode && s.grouping != BY_ALL)
		usage_error(
		    "--report pools its inputs; use --actions with this --by");
	if (has_bin && s.bin == 0)
		usage_error("--bin: 0 steps would hold nothing");
	if (run.mode == &curve_mode && s.selection.by_run && !has_bin)
		usage_error("--per-run needs --summary, or --curve with --bin");
	if (s.confidence > 0 && !s.selection.by_run && !has_bin)
		usage_error("--ci needs runs as its samples: --summary with "
			    "--per-run, or --curve with --bin");
	settle(&run, &s);
	find_inputs(&run, &s);
	/* Without it, the rows of many logs are printed on the threads too. */
	if (s.selection.last > 0 || s.selection.by_run)
		tool.finish_input = select_finish;
	status = run_mode(&run);
	select_finish(&run, NULL);
	logs_free(&s.logs);
	return status;
}
