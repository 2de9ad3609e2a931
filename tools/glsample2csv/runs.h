/* The table of runs: consecutive training rows of one function and width. */
#ifndef RUNS_H
#define RUNS_H

#include "mode.h"

void runs_open(struct output *);
void runs_add(const struct function *, size_t width);
void runs_close(void);

#endif
