/* One table of options gives both the parsing and --help. */
#ifndef OPTIONS_H
#define OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

/* A tool numbers its modes from 0, the default. */
#define IN(mode) (1U << (mode))

struct option_spec {
	const char *name;
	char letter;
	const char *argument;
	const char *help;
	unsigned selects; /* a mode */
	unsigned only;	  /* the modes that heed it; 0 is all */
	/* Where it goes; at most one of these. */
	bool *flag;
	const char **text;
	uint64_t *count;
	void (*parse)(const char *);
};

struct tool {
	const char *purpose;
	const struct option_spec *options; /* up to one without a name */
	const char *examples[2];
	bool csv;		   /* by default */
	unsigned tableless_modes;  /* refuse the options that shape a table */
	unsigned numberless_modes; /* refuse --digits */
	unsigned fileless_modes;   /* refuse -o */
};

struct arguments {
	unsigned mode;
	char *const *operands; /* at least one */
	int count;
	const char *output;
	bool progress;
};

/* Exits after --help, --version or a usage error. */
struct arguments options_parse(const struct tool *, int argc, char **argv);

bool option_given(const char *name);

/* A usage error if an option that shapes a table was given. */
void options_refuse_table_style(const char *why);

/* The position of value among the choices, which '|' separates. */
unsigned option_choice(
    const char *option, const char *value, const char *choices);
double option_number(const char *option, const char *value);

#endif
