/* runfilters-drift: the figures that moved, between tables, nights or peers. */
#include "history.h"

#include "number/parse.h"

enum { EXIT_DRIFT = 1, EXIT_TROUBLE = 2 };

static double
not_negative(const char *option, const char *value)
{
	double number;

	if (!parse_double(span_of(value), &number) || !isfinite(number) ||
	    number < 0)
		usage_error("%s: %s is not a number of 0 or more", option,
		    quote(span_of(value)));
	return number;
}

/* A bare 0.5 could be half, or half a per cent. */
static void
parse_relative(void *into, const char *value)
{
	struct tolerance *tolerance = into;
	struct span text = span_of(value);
	double percent = 0;

	if (!span_is(text, "0") &&
	    (span_last(text) != '%' ||
		!parse_double(
		    (struct span){ text.p, text.len - 1 }, &percent) ||
		!isfinite(percent) || percent < 0))
		usage_error("--relative: %s is not a percentage such as 5%%",
		    quote(text));
	tolerance->share = percent / 100;
	tolerance->given = true;
}

static void
parse_absolute(void *into, const char *value)
{
	struct tolerance *tolerance = into;

	tolerance->difference = not_negative("--absolute", value);
	tolerance->given = true;
}

static void
parse_errors(void *into, const char *value)
{
	struct drift *drift = into;

	student_prepare(&drift->student, not_negative("--errors", value));
	drift->by_errors = true;
}

static void
parse_only(void *only, const char *value)
{
	*(enum only *)only =
	    option_choice("--only", value, "up|down|worse|better");
}

static void
parse_night(void *night, const char *value)
{
	if (!is_night(span_of(value)))
		usage_error("%s is not a date such as 2027-01-31, or a number",
		    quote(span_of(value)));
	*(const char **)night = value;
}

static void
check_operands(const struct run *run)
{
	if (run->mode == &stamp_mode && run->operand_count > 1)
		usage_error("--stamp takes one table");
	if (run->mode != &tables_mode)
		return;
	if (run->operand_count != 2)
		usage_error("give two tables, BASELINE and NEW, or --history "
			    "or --peers");
	if (strcmp(run->operands[0], "-") == 0 &&
	    strcmp(run->operands[1], "-") == 0)
		usage_error("only one table can be standard input");
}

static const struct tool tool = {
	.purpose =
	    "Print the figures that moved, and the rows that came or went.\n"
	    "Exit 0: no drift.  1: drift.  2: trouble.",
	.operands = "BASELINE NEW, or with a mode [FILE]...",
	.examples = { "runfilters-drift --only worse monday.tsv tuesday.tsv",
	    "runfilters-drift --history history/*/link.tsv" },
	.mode = &tables_mode,
	.failure_status = EXIT_TROUBLE,
	.read = read_table,
};

int
main(int argc, char **argv)
{
	struct drift drift = { .only = EVERY_MOVE };
	struct run run = { .tool = &tool, .settings = &drift };
	/* clang-format off */
	const struct option_spec options[] = {
		{ "history", .help = "find the changes in tables of many nights", .selects = &history_mode },
		{ "peers", 0, "LIST", "compare rows that differ only in these columns", &peers_mode, .text = &drift.peers },
		{ "brief", 0, "NAME", "write a history's last night as this job's mail", &brief_mode, .text = &drift.job },
		{ "stamp", 0, "NIGHT", "copy a table with this night in front", &stamp_mode, .parse = parse_night, .into = &drift.night },
		{ "relative", 'r', "P%", "tolerate this share (5%; in a history 2%)", .needs = COMPARES, .parse = parse_relative, .into = &drift.tolerance },
		{ "absolute", 'a', "X", "tolerate this difference", .needs = COMPARES, .parse = parse_absolute, .into = &drift.tolerance },
		{ "errors", 'e', "N", "tolerate N standard errors, in a mean", .needs = TAKES_ERRORS, .parse = parse_errors, .into = &drift },
		{ "only", 0, "WAY", "report only moves up|down|worse|better", .needs = COMPARES, .parse = parse_only, .into = &drift.only },
		{ "keys", 0, "LIST", "the columns that pair the rows", .needs = COMPARES, .text = &drift.keys },
		{ "columns", 0, "LIST", "the columns to compare", .needs = COMPARES, .text = &drift.figures },
		{ "accepted", 0, "NIGHT", "in a mail, forget the changes up to this night", .needs = BRIEFS, .parse = parse_night, .into = &drift.accepted },
		{},
	};
	/* clang-format on */
	int status;

	drift.table = &run.table;
	run_options(&run, options, argc, argv);
	check_operands(&run);
	status = run_mode(&run);
	drift_free(&drift);
	return status == 0 && drift.reported ? EXIT_DRIFT : status;
}
