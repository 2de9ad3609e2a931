/* The filters by type, address and direction. */
#ifndef SELECT_H
#define SELECT_H

#include "cli/globs.h"
#include "io/feed.h"
#include "trace/branch.h"

/* All zeros lets everything pass. */
struct selection {
	struct range {
		uint64_t low, width;
	} *ranges;
	size_t range_count, range_capacity;
	struct globs types;
	bool type_refused[TYPE_CODES], direction_refused[2];
	uint64_t gap; /* of the branches dropped since the last that passed */
};

/* The arguments of --type and --pc; repeating one widens it. */
void select_types(void *selection, const char *list);
void select_addresses(void *selection, const char *range);

/* Drops the branches that do not pass.  Their gaps go to the next that does. */
void select_branches(struct selection *, struct batch *);

void selection_free(struct selection *);

#endif
