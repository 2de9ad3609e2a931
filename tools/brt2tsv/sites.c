/*
 * Open addressing over indexes into a dense array.  uthash would cost more
 * for each record than reading it does, and 56 bytes for each site.
 */
#include "sites.h"
#include "alloc.h"
#include "diag.h"
#include "keymap.h"
#include "pages.h"
#include "simd.h"
#include "targets.h"

enum {
	FIRST_BITS = 12,
	SPARSE_BITS = 20, /* up to here, room is traded for few collisions */
};

/* Turns start odd after a taken branch, and this bit then says so. */
#define FIRST_TAKEN ((uint64_t)1 << 63)

struct site *sites;
size_t site_count;
static size_t site_capacity;

static struct index {
	uint32_t *slots; /* an index into sites plus 1, or 0 */
	size_t mask;
	unsigned shift;
} site_index;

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

static inline uint64_t
kind_of(uint32_t type, uint32_t group)
{
	return (uint64_t)group << 32 | type;
}

static inline uint32_t *
home_slot(struct index index, uint64_t pc, uint64_t kind)
{
	return &index.slots[hash_pair(pc, kind) >> index.shift];
}

static uint32_t *
find_slot(uint64_t pc, uint64_t kind)
{
	size_t i = (size_t)(home_slot(site_index, pc, kind) - site_index.slots);
	uint32_t *slots = site_index.slots;

	while (slots[i] != 0 &&
	    (sites[slots[i] - 1].pc != pc || sites[slots[i] - 1].kind != kind))
		i = (i + 1) & site_index.mask;
	return &slots[i];
}

static void
grow_tables(void)
{
	unsigned bits = sites == NULL ? FIRST_BITS : 64 - site_index.shift + 2;
	size_t count = (size_t)1 << bits,
	       capacity = count / (bits < SPARSE_BITS ? 16 : 3);

	pages_free(site_index.slots, (site_index.mask + 1) * sizeof(uint32_t));
	site_index =
	    (struct index){ pages_resize(NULL, 0, count * sizeof(uint32_t)),
		    count - 1, 64 - bits };
	if (capacity > BRANCH_KEY_LIMIT)
		capacity = BRANCH_KEY_LIMIT;
	sites = pages_resize(
	    sites, site_capacity * sizeof(*sites), capacity * sizeof(*sites));
	site_capacity = capacity;
	for (size_t i = 0; i < site_count; i++)
		*find_slot(sites[i].pc, sites[i].kind) = (uint32_t)i + 1;
}

static __attribute__((noinline)) size_t
find_or_add(const struct branch *b, uint64_t kind)
{
	uint32_t slot = *find_slot(b->pc, kind);

	if (slot != 0)
		return slot - 1;
	if (site_count == BRANCH_KEY_LIMIT)
		refuse_more_keys();
	if (site_count == site_capacity)
		grow_tables();
	sites[site_count] = (struct site){ .pc = b->pc,
		.kind = kind,
		.turns = b->taken != 0 ? FIRST_TAKEN + 1 : 0,
		.first = b->index,
		.last_target = b->target };
	*find_slot(b->pc, kind) = (uint32_t)site_count + 1;
	return site_count++;
}

/*
 * What each branch's home slot holds, which is mostly its site.  Fetched for a
 * whole batch, slots and sites come into the cache side by side.
 */
static uint32_t guesses[BATCH_MAX];

static inline uint32_t
guess_sites(const struct batch *batch, bool by_type)
{
	const struct branch *b = batch->branches;
	uint32_t group =
	    batch->tags.len == 0 && site_count > 0 ? 0 : group_of(batch->tags);
	size_t count = batch->count;
	const uint32_t *homes[BATCH_MAX];
	struct index index;

	/* An empty slot guesses the first site, so there must be one. */
	if (sites == NULL) {
		grow_tables();
		find_or_add(b, kind_of(by_type ? b->type : 0, group));
	}
	index = site_index;
	for (size_t i = 0; i < count; i++) {
		homes[i] = home_slot(
		    index, b[i].pc, kind_of(by_type ? b[i].type : 0, group));
		__builtin_prefetch(homes[i]);
	}
	for (size_t i = 0; i < count; i++) {
		guesses[i] = *homes[i] - (*homes[i] != 0);
		__builtin_prefetch(&sites[guesses[i]]);
	}
	return group;
}

static inline size_t
find_site(const struct branch *b, size_t guess, uint64_t kind)
{
	if (__builtin_expect(
		sites[guess].pc == b->pc && sites[guess].kind == kind, 1))
		return guess;
	return find_or_add(b, kind);
}

HOT_LOOP uint32_t
sites_of_pcs(const struct batch *batch, uint32_t *found)
{
	uint32_t group = guess_sites(batch, false);

	for (size_t i = 0; i < batch->count; i++)
		found[i] = (uint32_t)find_site(
		    &batch->branches[i], guesses[i], kind_of(0, group));
	return group;
}

static inline size_t
count(const struct branch *b, uint32_t guess, uint64_t group_kind, bool taken)
{
	size_t i = find_site(b, guess, group_kind | kind_of(b->type, 0));

	sites[i].executions++;
	sites[i].taken += taken;
	return i;
}

HOT_LOOP void
sites_count(const struct batch *batch)
{
	const struct branch *end = batch->branches + batch->count;
	uint64_t group_kind = kind_of(0, guess_sites(batch, true));
	const uint32_t *guess = guesses;

	for (const struct branch *b = batch->branches; b < end; b++)
		count(b, *guess++, group_kind, b->taken != 0);
}

HOT_LOOP void
sites_follow(const struct batch *batch)
{
	const struct branch *end = batch->branches + batch->count;
	uint64_t group_kind = kind_of(0, guess_sites(batch, true));
	const uint32_t *guess = guesses;
	struct target former[BATCH_MAX], *next = former;

	for (const struct branch *b = batch->branches; b < end; b++) {
		bool taken = b->taken != 0;
		uint64_t target = b->target;
		size_t i = count(b, *guess++, group_kind, taken);
		struct site *site = &sites[i];

		site->turns += (site->turns ^ taken) & 1;
		site->last = b->index;
		/* Noted without a jump, which returns would mispredict. */
		*next = (struct target){ site->last_target, (uint32_t)i };
		next += site->last_target != target;
		site->last_target = target;
	}
	targets_add(former, (size_t)(next - former));
}

uint64_t
site_flips(const struct site *site)
{
	return site->turns & FIRST_TAKEN ? site->turns - FIRST_TAKEN - 1 :
					   site->turns;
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
