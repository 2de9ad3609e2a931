/* The profile: counts for each distinct (tags, pc, type). */
#ifndef SITES_H
#define SITES_H

#include "branch.h"
#include "sort.h"

/* One cache line. */
struct site {
	uint64_t pc;
	union {
		struct {
			uint32_t type, group;
		};
		uint64_t kind; /* both, for one comparison */
	};
	uint64_t executions, taken;
	/* Only sites_follow() keeps these up. */
	uint64_t turns; /* see site_flips() */
	uint64_t first, last, last_target;
};

/* In order of first appearance. */
extern struct site *sites;
extern size_t site_count;

void sites_count(const struct batch *);
void sites_follow(const struct batch *);
uint64_t site_flips(const struct site *);

/* The site of each pc, whatever its type, by index.  Returns the group. */
uint32_t sites_of_pcs(const struct batch *, uint32_t *found);

/* Indexes in order of group, pc and first appearance; the caller frees. */
struct keyed *sites_by_pc(void);

/* Groups number the distinct values of the tags, from 0. */
struct span group_tags(uint32_t group);
size_t group_count(void);

#endif
