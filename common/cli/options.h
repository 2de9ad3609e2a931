/* One table of options gives both the parsing and --help. */
#ifndef OPTIONS_H
#define OPTIONS_H

#include "cli/mode.h"

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): rows read so */
struct option_spec {
	const char *name;
	char letter;
	const char *argument; /* optional, for the long form, if in brackets */
	const char *help; /* NULL for the last ones, which runfilters(7) has */
	const struct mode *selects;
	unsigned needs; /* traits, one of which the mode must have */
	/* Where it goes. */
	bool *flag;
	const char **text;
	uint64_t *count; /* which may end in k, M or G */
	void (*parse)(void *into, const char *value);
	void *into;
};

/* Each list ends without a name.  Returns the mode, with optind set; or exits.
 */
const struct mode *options_parse(const struct tool *,
    const struct option_spec *own, const struct option_spec *shared, int argc,
    char **argv);

/* The position of value among the choices, which '|' separates. */
unsigned option_choice(
    const char *option, const char *value, const char *choices);
double option_number(const char *option, const char *value);

/* For an option_spec, into a struct table_style. */
void parse_percentiles(void *style, const char *list);

#endif
