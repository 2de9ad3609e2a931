/* How often each action was taken.  A group's data is its array of counts. */
#ifndef COUNTS_H
#define COUNTS_H

#include "actions.h"
#include "groups.h"

struct counts {
	struct groups groups;
	struct action_map map;
};

void counts_open(struct run *);
void counts_take(struct run *, struct batch *);
void counts_free(struct counts *);

/* A part of a struct mode. */
#define COUNTS \
	.state_size = sizeof(struct counts), .open = counts_open, \
	.take = counts_take

/* The first group; a pooled table always has one. */
uint64_t *counts_first(struct counts *);

/* A group's sum over a class, or over all for NULL. */
uint64_t counts_sum(
    const struct counts *, const uint64_t *group, const void *class);

#endif
