/* The filters by type, address and direction. */
#ifndef SELECT_H
#define SELECT_H

#include "branch.h"

/* The arguments of --type and --pc; repeating one widens it. */
void select_types(const char *list);
void select_addresses(const char *range);

void select_direction(bool taken);

/* Hands what passes the filters, if anything, to take. */
void select_branches(const struct batch *, void (*take)(const struct batch *));

#endif
