/* The driver, which joins a tool's reader to the mode that was chosen. */
#ifndef RUN_H
#define RUN_H

#include "cli/options.h"
#include "io/input.h"
#include "io/progress.h"

/* main() zeroes it and sets the first two. */
struct run {
	const struct tool *tool;
	void *settings;

	/* From the options; main() may change them before run_mode(). */
	const struct mode *mode;
	char *const *operands;
	size_t operand_count;
	const char *output;
	bool reader_opens; /* it gets the operands unopened */
	bool keep_going, show_progress;
	struct table_style style;
	struct consumer consumer; /* jobs, skip and count */

	struct output out;
	struct table table;
	struct progress progress;
	void *state; /* the mode's */
};

/* Exits after --help, --version or a usage error. */
void run_options(
    struct run *, const struct option_spec *, int argc, char **argv);

/* Opens the mode, reads the operands, closes it.  Returns the exit status. */
int run_mode(struct run *);

/* Gives the mode records that select has held back. */
void run_deliver(struct run *, struct batch *);

/* Reads a file that an option names, with no threads. */
void run_read_aside(struct run *, const char *path, bool may_be_empty,
    void (*read)(void *context, struct input *), void *context);

/* A usage error if the output would overwrite this file. */
void run_protect(const struct run *, const char *path);

#endif
