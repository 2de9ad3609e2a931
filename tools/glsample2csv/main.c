/* glsample2csv: OpenGL call and GPU power samples, as training data. */
#include "dump.h"
#include "modes.h"

static void
read_input(struct run *run, struct input *in, struct feed *feed)
{
	read_dump(in, feed, &((struct settings *)run->settings)->rules);
}

static void
select_batch(struct run *run, struct batch *batch)
{
	select_samples(&((struct settings *)run->settings)->selection, batch);
}

static void
finish(struct run *run)
{
	selection_close(&((struct settings *)run->settings)->selection,
	    !run->consumer.ended);
}

static const struct tool tool = {
	.purpose =
	    "Print OpenGL call and GPU power samples (ml_samples.txt) as CSV.",
	.examples = { "glsample2csv --train --function glClear ml_samples.txt "
		      "> train.csv",
	    "glsample2csv --split by-function ml_samples.txt" },
	.mode = &rows_mode,
	.csv = true,
	.read = read_input,
	.select = select_batch,
	.finish = finish,
};

int
main(int argc, char **argv)
{
	struct settings s = {};
	struct run run = { .tool = &tool, .settings = &s };
	bool ragged = false;
	const struct option_spec options[] = {
		{ "train", 't', NULL,
		    "numeric rows of one function: power, inputs, clocks",
		    .selects = &train_mode },
		{ "ragged", 0, NULL, "with --train, the rows of every function",
		    .needs = MAY_BE_RAGGED, .flag = &ragged },
		{ "summary", 0, NULL,
		    "count and width of each run of one function",
		    .selects = &summary_mode },
		{ "stats", 's', NULL, "statistics of each function's power",
		    .selects = &stats_mode },
		{ "params", 0, NULL,
		    "each parameter's type and range of values",
		    .selects = &params_mode },
		{ "split", 0, "DIR",
		    "a training file for each function, and summary.csv",
		    .selects = &split_mode, .text = &s.directory },
		{ "function", 'f', "LIST",
		    "only these functions: names or patterns",
		    .parse = rules_add_functions, .into = &s.rules },
		{ "skip", 0, "N", "pass over the first N records of each input",
		    .count = &run.consumer.skip },
		{ "count", 'n', "N", "read at most N records of each input",
		    .count = &run.consumer.count },
		{ "one-hot", 0, "RULE",
		    "0/1 columns: FUNC:PARAM:BASE:COUNT or FUNC:PARAM:V,V",
		    .needs = TRAINS, .parse = rules_add_one_hot,
		    .into = &s.rules },
		{ "no-one-hot", 0, NULL,
		    "drop the built-in glActiveTexture:0:0x84C0:32",
		    .needs = TRAINS, .flag = &s.rules.no_built_in },
		{ "percentiles", 0, "LIST",
		    "with --stats, add these exact percentiles",
		    .needs = SUMMARISES, .parse = parse_percentiles,
		    .into = &run.style },
		{},
	};
	int status;

	run_options(&run, options, argc, argv);
	if (ragged)
		run.mode = &ragged_mode;
	rules_add_built_in(&s.rules);
	s.selection = selection_open(&s.rules);
	status = run_mode(&run);
	rules_free(&s.rules);
	return status;
}
