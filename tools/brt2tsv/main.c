/* brt2tsv: branch traces as tables. */
#include "modes.h"
#include "table/rows.h"
#include "trace/formats.h"

static void
read_input(struct run *run, struct input *in, struct feed *feed)
{
	struct trace trace = { .tags = &run->style.tags };

	if (!(run->mode->traits & IGNORES_INDEXES))
		trace.columns |= COLUMN(BRANCH_INDEX);
	if (!(run->mode->traits & IGNORES_TARGETS))
		trace.columns |= COLUMN(BRANCH_TARGET);
	read_branches(in, feed, &trace);
	if (run->mode == &encode_sbbt_mode && input_sync(in))
		encode_sbbt_ends_input(run->state, trace.instructions);
}

static void
select_batch(struct run *run, struct batch *batch)
{
	struct settings *s = run->settings;

	if (run->mode->traits & NEEDS_ORDER)
		order_check(&s->order, batch);
	select_branches(&s->selection, batch);
}

static void
finish(struct run *run)
{
	order_close(&((struct settings *)run->settings)->order);
}

static void
parse_encoding(void *sbbt, const char *format)
{
	*(bool *)sbbt = format != NULL &&
	    option_choice("--encode", format, "nemu|sbbt") == 1;
}

static const struct tool tool = {
	.purpose = "Print the records of NEMU, SBBT or BT9 branch traces.",
	.examples = { "brt2tsv --stats linux.trace.xz",
	    "brt2tsv --encode=sbbt -o run.sbbt.zst run.trace" },
	.mode = &rows_mode,
	.read = read_input,
	.select = select_batch,
	.finish = finish,
};

int
main(int argc, char **argv)
{
	struct settings s = {};
	struct run run = { .tool = &tool, .settings = &s };
	bool sbbt = false;
	const struct option_spec options[] = {
		{ "stats", 's', NULL, "counts for each branch type",
		    .selects = &stats_mode },
		{ "by-pc", 'p', NULL,
		    "counts, flips and targets for each branch",
		    .selects = &by_pc_mode },
		{ "report", 0, NULL, "the original parser's statistics table",
		    .selects = &report_mode },
		{ "check", 'c', NULL, "list what is wrong or odd in the trace",
		    .selects = &check_mode },
		{ "encode", 'e', "[=nemu|sbbt]",
		    "write the selected records as a binary trace",
		    .selects = &encode_nemu_mode, .parse = parse_encoding,
		    .into = &sbbt },
		{ "strict", 0, NULL, "with --check, notes are errors",
		    .needs = JUDGES, .flag = &s.strict },
		{ "skip", 0, "N", "pass over the first N records of each input",
		    .needs = SELECTS, .count = &run.consumer.skip },
		{ "count", 'n', "N", "read at most N records of each input",
		    .needs = SELECTS, .count = &run.consumer.count },
		{ "type", 't', "LIST",
		    "only these types: names or patterns, as '*.RET'",
		    .needs = SELECTS, .parse = select_types,
		    .into = &s.selection },
		{ "pc", 0, "LO[-HI]", "only branches at these addresses",
		    .needs = SELECTS, .parse = select_addresses,
		    .into = &s.selection },
		{ "taken", 0, NULL, "only taken branches", .needs = SELECTS,
		    .flag = &s.selection.direction_refused[false] },
		{ "not-taken", 0, NULL, "only branches that were not taken",
		    .needs = SELECTS,
		    .flag = &s.selection.direction_refused[true] },
		{ "addr", 0, "hex|wide|dec", "how addresses are written (hex)",
		    .needs = PRINTS_ADDRESSES, .parse = parse_address_style,
		    .into = &s.addresses },
		{},
	};
	int status;

	run_options(&run, options, argc, argv);
	if (s.selection.direction_refused[false] &&
	    s.selection.direction_refused[true])
		usage_error("--taken and --not-taken exclude each other");
	if (sbbt)
		run.mode = &encode_sbbt_mode;
	status = run_mode(&run);
	selection_free(&s.selection);
	return status;
}
