#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/options.h"
#include "number/parse.h"

enum {
	OPTIONS_MAX = 48,
	FIRST_LONG = 256,
	SCREEN_WIDTH = 79,
	SYNOPSIS_SIZE = 64
};

struct parser {
	const struct tool *tool;
	struct option_spec specs[OPTIONS_MAX + 1]; /* the tool's come first */
	bool given[OPTIONS_MAX];
	size_t count;
};

static bool
is_optional(const struct option_spec *spec)
{
	return spec->argument != NULL && spec->argument[0] == '[' &&
	    spec->argument[1] == '=';
}

static const char *
synopsis(char *text, const struct option_spec *spec, const char *no_letter)
{
	char letter[] = { '-', spec->letter, ',', ' ', '\0' };

	snprintf(text, SYNOPSIS_SIZE, "%s--%s%s%s",
	    spec->letter != 0 ? letter : no_letter, spec->name,
	    spec->argument != NULL && !is_optional(spec) ? " " : "",
	    spec->argument != NULL ? spec->argument : "");
	return text;
}

static void
print_help(const struct parser *p, struct output *out)
{
	const struct tool *tool = p->tool;
	const char *lead = "As in runfilters(7):";
	size_t column = strlen(lead), i;
	char text[SYNOPSIS_SIZE];

	output_printf(out, "usage: %s [OPTION]... %s\n%s\n", getprogname(),
	    tool->operands != NULL ? tool->operands : "[FILE]...",
	    tool->purpose);
	for (i = 0; p->specs[i].help != NULL; i++)
		output_printf(out, "  %-24s %s\n",
		    synopsis(text, &p->specs[i], "    "), p->specs[i].help);
	output_printf(out, "%s", lead);
	for (; i < p->count; i++) {
		size_t width = 2 + strlen(synopsis(text, &p->specs[i], ""));

		if ((column += width) > SCREEN_WIDTH) {
			output_printf(out, "\n");
			column = width;
		}
		output_printf(out, "  %s", text);
	}
	output_printf(out, "\nExamples:\n  %s\n  %s\n", tool->examples[0],
	    tool->examples[1]);
}

static void
inform(void *parser, const char *option)
{
	struct output out;

	output_open(&out, NULL);
	if (strcmp(option, "help") == 0)
		print_help(parser, &out);
	else
		output_printf(
		    &out, "%s (runfilters) %s\n", getprogname(), VERSION);
	output_close(&out);
	exit(0);
}

static void
store(const struct option_spec *spec, const char *value)
{
	if (spec->flag != NULL)
		*spec->flag = true;
	if (spec->text != NULL && value != NULL)
		*spec->text = value;
	if (spec->parse != NULL)
		spec->parse(
		    spec->into, spec->argument != NULL ? value : spec->name);
	if (spec->count != NULL && value != NULL &&
	    !parse_scaled(span_of(value), 1000, spec->count))
		usage_error("--%s: %s is not a whole number", spec->name,
		    quote(span_of(value)));
}

static void
read_options(struct parser *p, int argc, char **argv)
{
	struct option longs[OPTIONS_MAX + 1] = {};
	char letters[2 * OPTIONS_MAX + 1] = "", *next = letters;
	size_t i;
	int found;

	for (i = 0; i < p->count; i++) {
		const struct option_spec *spec = &p->specs[i];

		longs[i] = (struct option){ spec->name,
			is_optional(spec) ? optional_argument :
					    spec->argument != NULL,
			NULL,
			spec->letter != 0 ? spec->letter :
					    FIRST_LONG + (int)i };
		if (spec->letter != 0)
			*next++ = spec->letter;
		if (spec->letter != 0 && longs[i].has_arg == required_argument)
			*next++ = ':';
	}
	argv[0] = (char *)getprogname(); /* for getopt's messages */
	while ((found = getopt_long(argc, argv, letters, longs, NULL)) != -1) {
		for (i = 0; i < p->count && longs[i].val != found; i++)
			continue;
		if (i == p->count)
			usage_error("see '%s --help'", getprogname());
		p->given[i] = true;
		store(&p->specs[i], optarg);
	}
}

static bool
heeds(const struct mode *mode, const struct option_spec *spec)
{
	return spec->needs == 0 ||
	    (spec->needs & (mode->traits | (FIRST_TRAIT - 1)) & ~mode->lacks) !=
	    0;
}

/* Names the modes that would have made use of the option. */
static void
refuse_ignored(const struct parser *p, const struct option_spec *ignored,
    const struct option_spec *chosen)
{
	char modes[256] = "";

	if (chosen != NULL)
		usage_error("--%s has no meaning with --%s", ignored->name,
		    chosen->name);
	for (const struct option_spec *spec = p->specs; spec->name != NULL;
	    spec++)
		if (spec->selects != NULL && heeds(spec->selects, ignored)) {
			strlcat(modes, modes[0] != '\0' ? " or --" : "--",
			    sizeof(modes));
			strlcat(modes, spec->name, sizeof(modes));
		}
	usage_error("--%s needs %s", ignored->name, modes);
}

static const struct mode *
check_mode(const struct parser *p)
{
	const struct option_spec *chosen = NULL;
	const struct mode *mode;

	for (size_t i = 0; i < p->count; i++)
		if (p->given[i] && p->specs[i].selects != NULL) {
			if (chosen != NULL)
				usage_error("--%s and --%s exclude each other",
				    chosen->name, p->specs[i].name);
			chosen = &p->specs[i];
		}
	mode = chosen != NULL ? chosen->selects : p->tool->mode;
	for (size_t i = 0; i < p->count; i++)
		if (p->given[i] && !heeds(mode, &p->specs[i]))
			refuse_ignored(p, &p->specs[i], chosen);
	return mode;
}

static void
add_specs(struct parser *p, const struct option_spec *specs)
{
	while (specs->name != NULL && p->count < OPTIONS_MAX)
		p->specs[p->count++] = *specs++;
}

const struct mode *
options_parse(const struct tool *tool, const struct option_spec *own,
    const struct option_spec *shared, int argc, char **argv)
{
	struct parser p = { .tool = tool };
	const struct option_spec informing[] = {
		{ "help", 'h', .parse = inform, .into = &p },
		{ "version", .parse = inform, .into = &p },
		{},
	};

	add_specs(&p, own);
	add_specs(&p, shared);
	add_specs(&p, informing);
	read_options(&p, argc, argv);
	return check_mode(&p);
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

void
parse_percentiles(void *into, const char *list)
{
	struct table_style *style = into;
	struct span rest = span_of(list), item;
	double percent;

	while (span_split(&rest, ',', &item)) {
		if (!parse_double(span_trim(item), &percent) ||
		    !(percent >= 0 && percent <= 100))
			usage_error(
			    "--percentiles: %s is not a number from 0 to 100",
			    quote(item));
		for (size_t i = 0; i < style->percent_count; i++)
			if (style->percents[i] == percent)
				usage_error("--percentiles: %s is given twice",
				    quote(item));
		if (style->percent_count == PERCENTILES_MAX)
			usage_error(
			    "--percentiles: more than %d", PERCENTILES_MAX);
		style->percents[style->percent_count++] = fabs(percent);
	}
}
