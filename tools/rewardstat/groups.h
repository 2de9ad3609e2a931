/* --by: the rows of a summary that share their tags and source. */
#ifndef GROUPS_H
#define GROUPS_H

#include "keymap.h"
#include "mode.h"
#include "stats.h"

enum grouping { BY_ALL, BY_PROGRAM, BY_SOURCE };

extern enum grouping grouping;
extern struct keymap groups;

/* The mode's own data for the episode's group; at first all zeros. */
void *group_of(const struct episode *, size_t size);

/* So that a pooled table has its rows even when no episode was selected. */
void groups_ensure_one(size_t size);

/* Begins a row with the group's tags and source. */
char *group_row(const void *group);

/* Adds a figure, unless it is nan or inf, which is damage. */
void add_figure(struct stats *, const struct episode *, enum field,
    const char *name, double);

#endif
