/* How often each action was taken.  A group's data is its array of counts. */
#ifndef COUNTS_H
#define COUNTS_H

#include "actions.h"
#include "groups.h"

void counts_take(const struct episode *);

/* The first group's counts; a pooled table always has one. */
uint64_t *counts_first(void);

/* The sum over a class, or over all for NULL. */
uint64_t counts_sum(const uint64_t *counts, const void *class);

char *cells_count_and_share(char *cursor, uint64_t count, uint64_t total);

#endif
