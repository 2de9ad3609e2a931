/* brtsim: branch predictors over a trace. */
#include <stdlib.h>

#include "simulator.h"
#include "table/rows.h"
#include "trace/formats.h"

#define DEFAULT_PREDICTORS "bimodal:14,gshare:14,tage"

static unsigned
needed_columns(const struct run *run)
{
	const struct settings *s = run->settings;
	bool targets = run->mode->traits & PRINTS_TARGETS;

	for (size_t i = 0; i < s->predictors.count; i++)
		targets |= s->predictors.at[i].design->needs_targets;
	return (run->mode->traits & PRINTS_INDEXES ? COLUMN(BRANCH_INDEX) : 0) |
	    (targets ? COLUMN(BRANCH_TARGET) : 0);
}

static void
read_input(struct run *run, struct input *in, struct feed *feed)
{
	struct trace trace = { &run->style.tags,
		.columns = needed_columns(run) };
	struct simulator *simulator = run->state;
	struct place whole = input_place(in, 0);

	read_branches(in, feed, &trace);
	if (trace.has_gaps && trace.lacks_gaps &&
	    simulator->settings->instructions == 0)
		damage(&whole,
		    "only some of the joined traces count instructions, so "
		    "mpki is too high; name each trace on its own");
	if (input_sync(in))
		simulator->stated_instructions = trace.instructions;
}

static const struct tool tool = {
	.purpose = "Run branch predictors over NEMU, SBBT or BT9 traces, and "
		   "count their misses.",
	.examples = { "brtsim -p tage --by-pc linux.trace.xz | head",
	    "brtsim --predictor=gshare:{10..20} server.sbbt.zst" },
	.mode = &totals_mode,
	.read = read_input,
	.finish_input = simulator_finish_input,
};

int
main(int argc, char **argv)
{
	struct settings s = {};
	struct run run = { .tool = &tool, .settings = &s };
	bool has_window = false, has_instructions = false;
	const struct option_spec options[] = {
		{ "predictor", 'p', "SPEC,...",
		    "bimodal:N gshare:N[:H] tage[:KIB] btb:S:W ras:DEPTH",
		    .parse = predictors_add, .into = &s.predictors },
		{ "by-pc", 0, NULL, "the misses of each branch, most first",
		    .selects = &by_pc_mode },
		{ "window", 0, "N", "the misses in every N records",
		    .selects = &window_mode, .flag = &has_window,
		    .count = &s.window },
		{ "missed", 0, NULL, "the records that one predictor missed",
		    .selects = &missed_mode },
		{ "warmup", 0, "N", "train on N records without counting them",
		    .count = &s.warmup },
		{ "skip", 0, "N", "pass over the first N records of each input",
		    .count = &run.consumer.skip },
		{ "count", 'n', "N", "read at most N records of each input",
		    .count = &run.consumer.count },
		{ "instructions", 0, "N",
		    "for mpki: the instructions in the counted records",
		    .needs = TAKES_INSTRUCTIONS, .flag = &has_instructions,
		    .count = &s.instructions },
		{ "addr", 0, "hex|wide|dec", "how addresses are written (hex)",
		    .needs = PRINTS_ADDRESSES, .parse = parse_address_style,
		    .into = &s.addresses },
		{},
	};
	int status;

	run_options(&run, options, argc, argv);
	if (has_window && s.window == 0)
		usage_error("--window must be at least 1");
	if (has_instructions && s.instructions == 0)
		usage_error("--instructions must be at least 1");
	if (run.mode == &missed_mode && s.predictors.count != 1)
		usage_error("--missed needs one predictor, such as -p tage");
	if (s.predictors.count == 0)
		predictors_add(&s.predictors, DEFAULT_PREDICTORS);
	status = run_mode(&run);
	free(s.predictors.at);
	return status;
}
