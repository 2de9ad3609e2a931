/* rewardstat: the reward logs of reinforcement learning, as tables. */
#include "actions.h"
#include "groups.h"
#include "last.h"
#include "logname.h"
#include "run.h"
#include "tags.h"

enum { ROWS, SUMMARY, ACTION_COUNTS, CLASSES, CURVE, REPORT };
enum { REPORTED_EPISODES = 20 };

#define COUNTING (IN(ACTION_COUNTS) | IN(CLASSES) | IN(REPORT))

static const struct mode *const modes[] = { &rows_mode, &summary_mode,
	&actions_mode, &classes_mode, &curve_mode, &report_mode };

struct table table;
bool with_failed;

static const struct mode *mode;
static struct request request = { .gamma = 1, .fail_value = -10 };
static uint64_t skip, last;
static const char *action_map;

static void
parse_gamma(const char *value)
{
	request.reward_option = "--gamma";
	request.gamma = option_number("--gamma", value);
	if (request.gamma < 0 || request.gamma > 1)
		usage_error(
		    "--gamma: %s is not from 0 to 1", quote(span_of(value)));
}

static void
parse_fail_value(const char *value)
{
	request.reward_option = "--fail-value";
	request.fail_value = option_number("--fail-value", value);
}

static void
parse_grouping(const char *value)
{
	grouping = option_choice("--by", value, "all|program|source");
}

static const struct option_spec options[] = {
	{ "summary", 's', NULL,
	    "statistics of return, slowdown, steps, similarity",
	    .selects = SUMMARY },
	{ "actions", 'a', NULL, "how often each action was taken",
	    .selects = ACTION_COUNTS },
	{ "classes", 0, NULL, "the same for each class of action",
	    .selects = CLASSES },
	{ "curve", 'c', NULL, "the return by episode, across the inputs",
	    .selects = CURVE },
	{ "report", 0, NULL, "the original script's two lines (--last 20)",
	    .selects = REPORT },
	{ "by", 'b', "KEY", "summarise by all (the default), program or source",
	    .only = ~IN(ROWS), .parse = parse_grouping },
	{ "skip", 0, "N", "drop episodes 1 to N of each input",
	    .count = &skip },
	{ "last", 'l', "N", "keep each input from its Nth-last good episode",
	    .count = &last },
	{ "gamma", 'g', "G", "the discount of the return (1)",
	    .only = ~COUNTING, .parse = parse_gamma },
	{ "fail-value", 0, "V", "the last reward of a failed episode (-10)",
	    .parse = parse_fail_value },
	{ "with-failed", 0, NULL, "summarise failed episodes too",
	    .only = ~IN(ROWS), .flag = &with_failed },
	{ "action-map", 0, "FILE", "rows of action, name and class",
	    .only = COUNTING, .text = &action_map },
	{ "percentiles", 0, "LIST", "add these exact percentiles, as 50,99",
	    .only = IN(SUMMARY) | IN(CURVE), .parse = stats_set_percentiles },
	{ 0 },
};

static const struct tool tool = {
	.purpose = "Print the episodes of reward logs; a directory stands for "
		   "its logs.",
	.options = options,
	.examples = { "rewardstat --summary --by program runs/*/",
	    "rewardstat -H runs/sort | sort -k5,5nr | cut -f5,8 | head" },
	.tableless_modes = IN(REPORT),
	.numberless_modes = IN(REPORT),
};

static void
take_selected(const struct episode *episode)
{
	if (episode->number <= skip && skip > 0)
		return;
	if (last > 0)
		last_hold(episode, last);
	else
		mode->take(episode);
}

static void
read_input(struct input *in)
{
	read_episodes(in, &request);
	last_release(last, mode->take);
}

static void
read_file(const char *path)
{
	input_read(path, read_input);
}

static void
read_operand(const char *path)
{
	for_each_log(path, read_file);
}

int
main(int argc, char **argv)
{
	mode = modes[run_options(&tool, argc, argv)];
	if (option_given("last") && last == 0)
		usage_error("--last: 0 would keep nothing");
	if (mode == &report_mode && grouping != BY_ALL)
		usage_error(
		    "--report pools its inputs; use --actions with this --by");
	if (mode == &report_mode && last == 0)
		last = REPORTED_EPISODES;
	if (option_given("by") && grouping == BY_ALL)
		tags_drop_carried();
	request.needs_return = !mode->counts_actions;
	request.take = take_selected;
	if (mode->columns != NULL)
		table_open(&table, &standard_output, mode->columns);
	if (mode->has_stats)
		stats_columns(&table);

	run_start();
	if (mode->counts_actions)
		actions_load(action_map);
	run_operands(read_operand);
	if (mode->end != NULL)
		mode->end();
	table_close(&table);
	return run_finish();
}
