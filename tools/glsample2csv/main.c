/* glsample2csv: OpenGL call and GPU power samples, as training data. */
#include "mode.h"
#include "run.h"
#include "stats.h"

enum { ROWS, TRAIN, SUMMARY, STATS, SPLIT };

#define TRAINING (IN(TRAIN) | IN(SUMMARY) | IN(SPLIT))

static const struct mode *const modes[] = { &rows_mode, &train_mode,
	&summary_mode, &stats_mode, &split_mode };

static const struct mode *mode;
static struct request request = { .count = UINT64_MAX };
static bool ragged, no_one_hot;

static const struct option_spec options[] = {
	{ "train", 't', NULL,
	    "numeric rows of one function: power, inputs, clocks",
	    .selects = TRAIN },
	{ "ragged", 0, NULL, "with --train, the rows of every function",
	    .only = IN(TRAIN), .flag = &ragged },
	{ "summary", 0, NULL, "count and width of each run of one function",
	    .selects = SUMMARY },
	{ "stats", 's', NULL, "statistics of each function's power",
	    .selects = STATS },
	{ "split", 0, "DIR",
	    "a training file for each function, and summary.csv",
	    .selects = SPLIT, .text = &split_directory },
	{ "function", 'f', "LIST", "only these functions: names or patterns",
	    .parse = functions_select },
	{ "skip", 0, "N", "pass over the first N records of each input",
	    .count = &request.skip },
	{ "count", 'n', "N", "read at most N records of each input",
	    .count = &request.count },
	{ "one-hot", 0, "RULE", "FUNCTION:PARAM:BASE:COUNT becomes 0/1 columns",
	    .only = TRAINING, .parse = functions_add_one_hot },
	{ "no-one-hot", 0, NULL,
	    "drop the built-in glActiveTexture:0:0x84C0:32", .only = TRAINING,
	    .flag = &no_one_hot },
	{ "percentiles", 0, "LIST", "with --stats, add these exact percentiles",
	    .only = IN(STATS), .parse = stats_set_percentiles },
	{ 0 },
};

static const struct tool tool = {
	.purpose =
	    "Print OpenGL call and GPU power samples (ml_samples.txt) as CSV.",
	.options = options,
	.examples = { "glsample2csv --train --function glClear ml_samples.txt "
		      "> train.csv",
	    "glsample2csv --split by-function ml_samples.txt" },
	.csv = true,
	.fileless_modes = IN(SPLIT),
};

static void
take_selected(const struct sample *sample)
{
	struct function *function =
	    function_of(sample, mode->remembers_functions);

	if (function->selected)
		mode->take(function, sample);
}

static void
read_input(struct input *in)
{
	read_samples(in, request);
}

int
main(int argc, char **argv)
{
	mode = modes[run_options(&tool, argc, argv)];
	if (ragged)
		mode = &ragged_mode;
	if (no_one_hot)
		functions_drop_built_in_one_hot();
	request.take = take_selected;

	run_start();
	mode->begin();
	run_inputs(read_input);
	mode->end();
	return run_finish();
}
