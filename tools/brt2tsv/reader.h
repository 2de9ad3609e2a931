/* Branches from a binary trace, or from this tool's own rows. */
#ifndef READER_H
#define READER_H

#include "branch.h"
#include "input.h"

struct request {
	uint64_t skip, count; /* records of each input */
	void (*take)(const struct batch *);
};

void read_branches(struct input *, struct request);

void read_trace(struct input *, struct request);

/* False if the input is no such table. */
bool read_table(struct input *, struct request);

void report_unknown_type(const struct input *, uint32_t type);

#endif
