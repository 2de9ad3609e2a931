/* brt2tsv: RISC-V branch traces of the NEMU emulator, as tables. */
#include "mode.h"
#include "reader.h"
#include "run.h"
#include "select.h"

enum { ROWS, STATS, BY_PC, REPORT, CHECK, ENCODE };

#define SELECTING (~IN(CHECK))

static const struct mode *const modes[] = { &rows_mode, &stats_mode,
	&by_pc_mode, &report_mode, &check_mode, &encode_mode };

struct settings settings;
struct table table;

static const struct mode *mode;
static struct request request = { .count = UINT64_MAX };
static const char *addresses = "hex";
static bool taken, not_taken;

static const struct option_spec options[] = {
	{ "stats", 's', NULL, "counts for each branch type", .selects = STATS },
	{ "by-pc", 'p', NULL, "counts, flips and targets for each branch",
	    .selects = BY_PC },
	{ "report", 0, NULL, "the original parser's statistics table",
	    .selects = REPORT },
	{ "check", 'c', NULL, "list what is wrong or odd in the trace",
	    .selects = CHECK },
	{ "encode", 'e', NULL, "write the selected records as a binary trace",
	    .selects = ENCODE },
	{ "strict", 0, NULL, "with --check, notes are errors",
	    .only = IN(CHECK), .flag = &settings.strict },
	{ "skip", 0, "N", "pass over the first N records of each input",
	    .only = SELECTING, .count = &request.skip },
	{ "count", 'n', "N", "read at most N records of each input",
	    .only = SELECTING, .count = &request.count },
	{ "type", 't', "LIST",
	    "only these types: names or patterns, as '*.RET'",
	    .only = SELECTING, .parse = select_types },
	{ "pc", 0, "LO[-HI]", "only branches at these addresses",
	    .only = SELECTING, .parse = select_addresses },
	{ "taken", 0, NULL, "only taken branches", .only = SELECTING,
	    .flag = &taken },
	{ "not-taken", 0, NULL, "only branches that were not taken",
	    .only = SELECTING, .flag = &not_taken },
	{ "addr", 0, "hex|wide|dec", "how addresses are written (hex)",
	    .only = IN(ROWS) | IN(BY_PC) | IN(CHECK), .text = &addresses },
	{ 0 },
};

static const struct tool tool = {
	.purpose = "Print the records of NEMU branch traces: index pc target "
		   "taken type.",
	.options = options,
	.examples = { "brt2tsv --stats linux.trace.xz",
	    "brt2tsv --by-pc -H run.trace | sort -k6,6nr | head" },
	.tableless_modes = IN(REPORT) | IN(ENCODE),
	.numberless_modes = IN(REPORT) | IN(ENCODE),
};

static void
take_selected(const struct batch *batch)
{
	select_branches(batch, mode->take);
}

static void
read_input(struct input *in)
{
	read_branches(in, request);
}

int
main(int argc, char **argv)
{
	mode = modes[run_options(&tool, argc, argv)];
	settings.addresses = option_choice("--addr", addresses, "hex|wide|dec");
	if (taken && not_taken)
		usage_error("--taken and --not-taken exclude each other");
	if (taken || not_taken)
		select_direction(taken);
	request.take = take_selected;
	if (mode->columns != NULL)
		table_open(&table, &standard_output, mode->columns);

	run_start();
	if (mode->begin != NULL)
		mode->begin();
	run_inputs(read_input);
	if (mode->end != NULL)
		mode->end();
	table_close(&table);
	return run_finish();
}
