#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "diag.h"
#include "encode.h"
#include "format.h"
#include "options.h"
#include "output.h"
#include "parse.h"
#include "tags.h"

enum { OPTIONS_MAX = 32, FIRST_LONG = 256, SCREEN_WIDTH = 79 };
enum {
	NO_HEADER,
	CSV,
	TSV,
	TAG,
	DIGITS,
	OUTPUT,
	KEEP_GOING,
	PROGRESS,
	HELP,
	SHOW_VERSION,
	SHARED
};

static struct arguments arguments;

static void
parse_digits(const char *value)
{
	const char *error;

	table_style.digits = (int)strtonum(value, 1, DIGITS_MAX, &error);
	if (error != NULL)
		usage_error("--digits: %s is not a number from 1 to %d",
		    quote(span_of(value)), DIGITS_MAX);
}

/* The shared options, and after them the tool's. */
static struct option_spec specs[OPTIONS_MAX + 1] = {
	[NO_HEADER] = { "no-header", 'H', .flag = &table_style.no_header },
	[CSV] = { .name = "csv" },
	[TSV] = { .name = "tsv" },
	[TAG] = { "tag", 0, "NAME=VALUE", .parse = tags_add_constant },
	[DIGITS] = { "digits", 0, "N", .parse = parse_digits },
	[OUTPUT] = { "output", 'o', "FILE", .text = &arguments.output },
	[KEEP_GOING] = { .name = "keep-going", .letter = 'k' },
	[PROGRESS] = { "progress", .flag = &arguments.progress },
	[HELP] = { .name = "help", .letter = 'h' },
	[SHOW_VERSION] = { .name = "version" },
};
static bool given[OPTIONS_MAX];

static const char *
synopsis(const struct option_spec *spec, const char *no_letter)
{
	static char text[64];
	char letter[] = { '-', spec->letter, ',', ' ', '\0' };

	snprintf(text, sizeof(text), "%s--%s%s%s",
	    spec->letter != 0 ? letter : no_letter, spec->name,
	    spec->argument != NULL ? " " : "",
	    spec->argument != NULL ? spec->argument : "");
	return text;
}

static void
print_help(const struct tool *tool)
{
	struct output *out = &standard_output;
	const char *lead = "As in runfilters(7):";
	size_t column = strlen(lead);

	output_printf(out, "usage: %s [OPTION]... [FILE]...\n%s\n",
	    getprogname(), tool->purpose);
	for (const struct option_spec *spec = tool->options; spec->name != NULL;
	     spec++)
		output_printf(
		    out, "  %-24s %s\n", synopsis(spec, "    "), spec->help);
	output_printf(out, "%s", lead);
	for (size_t i = 0; i < SHARED; i++) {
		const char *text = synopsis(&specs[i], "");

		if ((column += 2 + strlen(text)) > SCREEN_WIDTH) {
			output_printf(out, "\n");
			column = 2 + strlen(text);
		}
		output_printf(out, "  %s", text);
	}
	output_printf(out, "\nExamples:\n  %s\n  %s\n", tool->examples[0],
	    tool->examples[1]);
}

static _Noreturn void
inform(const struct tool *tool, size_t option)
{
	output_open_standard(NULL);
	if (option == HELP)
		print_help(tool);
	else
		output_printf(&standard_output, "%s (runfilters) %s\n",
		    getprogname(), VERSION);
	output_close(&standard_output);
	exit(0);
}

static void
store(const struct option_spec *spec, const char *value)
{
	if (spec->flag != NULL)
		*spec->flag = true;
	if (spec->text != NULL)
		*spec->text = value;
	if (spec->parse != NULL)
		spec->parse(value);
	if (spec->count != NULL && !parse_uint(span_of(value), spec->count))
		usage_error("--%s: %s is not a whole number", spec->name,
		    quote(span_of(value)));
}

static void
read_options(const struct tool *tool, int argc, char **argv)
{
	struct option longs[OPTIONS_MAX + 1] = { 0 };
	char letters[2 * OPTIONS_MAX + 1] = "", *p = letters;
	size_t i;
	int found;

	for (i = 0; specs[i].name != NULL; i++) {
		longs[i] = (struct option){ specs[i].name,
			specs[i].argument != NULL, NULL,
			specs[i].letter != 0 ? specs[i].letter :
					       FIRST_LONG + (int)i };
		if (specs[i].letter != 0)
			*p++ = specs[i].letter;
		if (specs[i].letter != 0 && specs[i].argument != NULL)
			*p++ = ':';
	}
	argv[0] = (char *)getprogname(); /* for getopt's messages */
	while ((found = getopt_long(argc, argv, letters, longs, NULL)) != -1) {
		for (i = 0; longs[i].name != NULL && longs[i].val != found; i++)
			continue;
		if (longs[i].name == NULL)
			usage_error("see '%s --help'", getprogname());
		if (i == HELP || i == SHOW_VERSION)
			inform(tool, i);
		given[i] = true;
		store(&specs[i], optarg);
	}
}

static void
refuse_together(const struct option_spec *a, const struct option_spec *b)
{
	usage_error("--%s and --%s exclude each other", a->name, b->name);
}

/* Names the modes that would have made use of the option. */
static void
refuse_ignored(
    const struct option_spec *ignored, const struct option_spec *mode)
{
	char modes[256] = "";

	if (mode != NULL)
		usage_error(
		    "--%s has no meaning with --%s", ignored->name, mode->name);
	for (const struct option_spec *spec = specs; spec->name != NULL; spec++)
		if (spec->selects != 0 && (ignored->only & IN(spec->selects))) {
			strlcat(modes, modes[0] != '\0' ? " or --" : "--",
			    sizeof(modes));
			strlcat(modes, spec->name, sizeof(modes));
		}
	usage_error("--%s needs %s", ignored->name, modes);
}

static unsigned
check_mode(void)
{
	const struct option_spec *chosen = NULL;
	unsigned mode;

	for (size_t i = 0; specs[i].name != NULL; i++)
		if (given[i] && specs[i].selects != 0) {
			if (chosen != NULL)
				refuse_together(chosen, &specs[i]);
			chosen = &specs[i];
		}
	mode = chosen != NULL ? chosen->selects : 0;
	for (size_t i = 0; specs[i].name != NULL; i++)
		if (given[i] && specs[i].only != 0 &&
		    !(specs[i].only & IN(mode)))
			refuse_ignored(&specs[i], chosen);
	return mode;
}

struct arguments
options_parse(const struct tool *tool, int argc, char **argv)
{
	static char *const standard_input[] = { "-" };

	for (size_t i = 0; tool->options[i].name != NULL; i++)
		specs[SHARED + i] = tool->options[i];
	for (size_t i = NO_HEADER; i <= TAG; i++)
		specs[i].only = ~tool->tableless_modes;
	specs[DIGITS].only = ~tool->numberless_modes;
	specs[OUTPUT].only = ~tool->fileless_modes;
	read_options(tool, argc, argv);
	arguments.mode = check_mode();
	if (given[CSV] && given[TSV])
		refuse_together(&specs[CSV], &specs[TSV]);
	if (given[CSV] || (tool->csv && !given[TSV]))
		table_style.separator = ',';
	if (given[KEEP_GOING])
		diag_keep_going();
	if (given[OUTPUT] && arguments.output[0] == '\0')
		usage_error("--output: the file name is empty");
	arguments.operands = optind < argc ? argv + optind : standard_input;
	arguments.count = optind < argc ? argc - optind : 1;
	return arguments;
}

bool
option_given(const char *name)
{
	for (size_t i = 0; specs[i].name != NULL; i++)
		if (strcmp(specs[i].name, name) == 0)
			return given[i];
	return false;
}

void
options_refuse_table_style(const char *why)
{
	for (size_t i = NO_HEADER; i <= TAG; i++)
		if (given[i])
			usage_error("--%s %s", specs[i].name, why);
}

unsigned
option_choice(const char *option, const char *value, const char *choices)
{
	struct span rest = span_of(choices), choice;

	for (unsigned i = 0; span_split(&rest, '|', &choice); i++)
		if (span_is(choice, value))
			return i;
	usage_error(
	    "%s: %s is not one of %s", option, quote(span_of(value)), choices);
}

double
option_number(const char *option, const char *value)
{
	double number;

	if (!parse_double(span_of(value), &number) || !isfinite(number))
		usage_error(
		    "%s: %s is not a number", option, quote(span_of(value)));
	return number;
}
