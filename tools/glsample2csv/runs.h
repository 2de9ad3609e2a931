/* The table of runs: consecutive training rows of one function and width. */
#ifndef RUNS_H
#define RUNS_H

#include "modes.h"

struct runs {
	char function[NAME_SIZE];
	size_t width;
	uint64_t count;
};

void runs_add(
    struct runs *, struct table *, const struct sample *, size_t width);

/* Writes the last one. */
void runs_end(struct runs *, struct table *);

#endif
