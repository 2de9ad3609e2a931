/* The profile: counts for each distinct (tags, pc, type). */
#ifndef SITES_H
#define SITES_H

#include "branch.h"
#include "sort.h"

struct site {
	uint64_t pc;
	uint32_t type, group;
	uint64_t executions, taken;
	/* Only sites_follow() keeps the rest. */
	uint64_t flips, first, last, first_target, last_target;
	uint32_t targets;
	bool was_taken;
};

/* In order of first appearance. */
extern struct site *sites;
extern size_t site_count;

void sites_count(const struct batch *);
void sites_follow(const struct batch *);

/* Returns the batch's group, with its sites on their way into the cache. */
uint32_t sites_prepare(const struct batch *, bool by_type);

/* The site for this key, added if need be; it moves when others are. */
struct site *site_for(uint64_t pc, uint32_t type, uint32_t group);

/* Indexes in order of group, pc and first appearance; the caller frees. */
struct keyed *sites_by_pc(void);

static inline bool
same_pc(const struct site *a, const struct site *b)
{
	return a->pc == b->pc && a->group == b->group;
}

static inline void
site_prefetch(const struct site *site)
{
	__builtin_prefetch(site);
	__builtin_prefetch(&site->was_taken);
}

/* Groups number the distinct values of the tags, from 0. */
struct span group_tags(uint32_t group);
size_t group_count(void);

#endif
