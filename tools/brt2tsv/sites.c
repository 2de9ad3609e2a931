/*
 * Open addressing over indexes into a dense array.  uthash would cost more
 * for each record than reading it does, and 56 bytes for each site.
 */
#include "sites.h"
#include "alloc.h"
#include "diag.h"
#include "keymap.h"
#include "targets.h"

enum {
	FIRST_BITS = 12,
	SPARSE_BITS = 20, /* up to here, room is traded for few collisions */
	CACHED_SITES = 1 << 15, /* more than these are worth prefetching */
};

struct site *sites;
size_t site_count;
static size_t site_capacity;

static uint32_t no_slots[2], *slots = no_slots; /* an index plus 1, or 0 */
static unsigned slot_bits = 1;

static struct keymap groups; /* of uint32_t */
static struct span *tags_by_group;
static size_t group_capacity;

static uint32_t
group_of(struct span tags)
{
	bool fresh;
	uint32_t *group = keymap_get(&groups, tags, sizeof(*group), &fresh);

	if (fresh) {
		*group = (uint32_t)group_count() - 1;
		tags_by_group =
		    grow(tags_by_group, *group, &group_capacity, sizeof(tags));
		tags_by_group[*group] = keymap_key(group);
	}
	return *group;
}

struct span
group_tags(uint32_t group)
{
	return tags_by_group[group];
}

size_t
group_count(void)
{
	return keymap_count(&groups);
}

static inline size_t
home_slot(uint64_t pc, uint32_t type, uint32_t group)
{
	return hash_pair(pc, (uint64_t)group << 32 | type) >> (64 - slot_bits);
}

static inline uint32_t *
find_slot(uint64_t pc, uint32_t type, uint32_t group)
{
	size_t i = home_slot(pc, type, group);

	for (; slots[i] != 0; i = (i + 1) & (((size_t)1 << slot_bits) - 1)) {
		const struct site *site = &sites[slots[i] - 1];

		if (site->pc == pc && site->type == type &&
		    site->group == group)
			break;
	}
	return &slots[i];
}

static void
grow_slots(void)
{
	if (slots != no_slots)
		free(slots);
	slot_bits = slot_bits < FIRST_BITS ? FIRST_BITS : slot_bits + 2;
	slots = xcalloc((size_t)1 << slot_bits, sizeof(*slots));
	for (size_t i = 0; i < site_count; i++)
		*find_slot(sites[i].pc, sites[i].type, sites[i].group) =
		    (uint32_t)i + 1;
}

static struct site *
add_site(uint64_t pc, uint32_t type, uint32_t group)
{
	if (site_count == BRANCH_KEY_LIMIT)
		refuse_more_keys();
	if (site_count >=
	    ((size_t)1 << slot_bits) / (slot_bits < SPARSE_BITS ? 16 : 3))
		grow_slots();
	sites = grow(sites, site_count, &site_capacity, sizeof(*sites));
	sites[site_count] =
	    (struct site){ .pc = pc, .type = type, .group = group };
	*find_slot(pc, type, group) = (uint32_t)site_count + 1;
	return &sites[site_count++];
}

static inline struct site *
find_site(uint64_t pc, uint32_t type, uint32_t group)
{
	uint32_t slot = *find_slot(pc, type, group);

	return __builtin_expect(slot != 0, 1) ? &sites[slot - 1] :
						add_site(pc, type, group);
}

struct site *
site_for(uint64_t pc, uint32_t type, uint32_t group)
{
	return find_site(pc, type, group);
}

uint32_t
sites_prepare(const struct batch *batch, bool by_type)
{
	const struct branch *b = batch->branches;
	uint32_t group =
	    batch->tags.len == 0 && site_count > 0 ? 0 : group_of(batch->tags);
	const uint32_t *homes[BATCH_MAX];

	if (site_count < CACHED_SITES)
		return group;
	for (size_t i = 0; i < batch->count; i++) {
		homes[i] =
		    &slots[home_slot(b[i].pc, by_type ? b[i].type : 0, group)];
		__builtin_prefetch(homes[i]);
	}
	for (size_t i = 0; i < batch->count; i++)
		site_prefetch(&sites[*homes[i] - (*homes[i] != 0)]);
	return group;
}

static inline struct site *
count(const struct branch *b, uint32_t group)
{
	struct site *site = find_site(b->pc, b->type, group);

	site->executions++;
	site->taken += b->taken != 0;
	return site;
}

void
sites_count(const struct batch *batch)
{
	const struct branch *end = batch->branches + batch->count;
	uint32_t group = sites_prepare(batch, true);

	for (const struct branch *b = batch->branches; b < end; b++)
		count(b, group);
}

void
sites_follow(const struct batch *batch)
{
	const struct branch *end = batch->branches + batch->count;
	uint32_t group = sites_prepare(batch, true);
	struct target changes[BATCH_MAX];
	size_t changed = 0;

	for (const struct branch *b = batch->branches; b < end; b++) {
		struct site *site = count(b, group);
		bool taken = b->taken != 0;

		if (__builtin_expect(site->executions == 1, 0)) {
			site->first = b->index;
			site->first_target = site->last_target = b->target;
			site->targets = 1;
			site->was_taken = taken;
		}
		site->flips += site->was_taken != taken;
		site->was_taken = taken;
		site->last = b->index;
		/* Noted without a jump, which returns would mispredict. */
		changes[changed] =
		    (struct target){ b->target, (uint32_t)(site - sites) };
		changed += (b->target != site->last_target) &
		    (b->target != site->first_target);
		site->last_target = b->target;
	}
	targets_prefetch(changes, changed);
	for (size_t i = 0; i < changed; i++)
		if (targets_add(changes[i]))
			sites[changes[i].site].targets++;
}

struct keyed *
sites_by_pc(void)
{
	struct keyed *order = xreallocarray(NULL, site_count, sizeof(*order));

	for (size_t i = 0; i < site_count; i++)
		order[i] = (struct keyed){ .key = sites[i].pc, .index = i };
	sort_keyed(order, site_count);
	if (group_count() > 1) {
		for (size_t i = 0; i < site_count; i++)
			order[i].key = sites[order[i].index].group;
		sort_keyed(order, site_count);
	}
	return order;
}
