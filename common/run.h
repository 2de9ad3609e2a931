/* The course of a run, which is the same in every tool's main(). */
#ifndef RUN_H
#define RUN_H

#include "input.h"
#include "options.h"

/* Parses the command line and returns the mode. */
unsigned run_options(const struct tool *, int argc, char **argv);

/* Opens the output, once the tool has no usage error left to find. */
void run_start(void);

void run_operands(void (*)(const char *path));
void run_inputs(input_reader *);

/* Completes the output and returns the exit status. */
int run_finish(void);

#endif
