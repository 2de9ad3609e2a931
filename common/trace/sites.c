/*
 * Open addressing over indexes into a dense array.  uthash would cost more
 * for each record than reading it does, and 56 bytes for each site.
 */
#include "trace/sites.h"
#include "base/alloc.h"
#include "trace/pages.h"

enum {
	FIRST_BITS = 16,
	SPARSE_BITS = 20, /* up to here, room is traded for few collisions */
};

/* Turns start odd after a taken branch, and this bit then says so. */
static constexpr uint64_t FIRST_TAKEN = (uint64_t)1 << 63;

static inline uint64_t
kind_of(uint32_t type, uint32_t group)
{
	return (uint64_t)group << 32 | type;
}

static size_t
slot_count(const struct sites *s)
{
	return s->slots != NULL ? (size_t)1 << (64 - s->shift) : 0;
}

static uint32_t *
find_slot(const struct sites *s, uint64_t pc, uint64_t kind)
{
	size_t i = hash_pair(pc, kind) >> s->shift;
	uint32_t *slots = s->slots;

	while (slots[i] != 0 &&
	    (s->at[slots[i] - 1].pc != pc || s->at[slots[i] - 1].kind != kind))
		i = (i + 1) & UINT64_MAX >> s->shift;
	return &slots[i];
}

static void
grow_tables(struct sites *s)
{
	unsigned bits = s->at == NULL ? FIRST_BITS : 64 - s->shift + 2;
	size_t count = (size_t)1 << bits,
	       capacity = count / (bits < SPARSE_BITS ? 16 : 3);

	pages_free(s->slots, slot_count(s) * sizeof(*s->slots));
	s->slots = pages_resize(NULL, 0, count * sizeof(*s->slots));
	s->shift = 64 - bits;
	if (capacity > BRANCH_KEY_LIMIT)
		capacity = BRANCH_KEY_LIMIT;
	s->at = pages_resize(
	    s->at, s->capacity * sizeof(*s->at), capacity * sizeof(*s->at));
	s->capacity = capacity;
	for (size_t i = 0; i < s->count; i++)
		*find_slot(s, s->at[i].pc, s->at[i].kind) = (uint32_t)i + 1;
}

[[gnu::noinline]] static size_t
find_or_add(struct sites *s, const struct branch *b, uint64_t kind)
{
	uint32_t slot = s->count > 0 ? *find_slot(s, b->pc, kind) : 0;

	if (slot != 0)
		return slot - 1;
	if (s->count == BRANCH_KEY_LIMIT)
		refuse_more_keys();
	if (s->count == s->capacity)
		grow_tables(s);
	s->at[s->count] = (struct site){ .pc = b->pc,
		.kind = kind,
		.turns = b->taken ? FIRST_TAKEN + 1 : 0,
		.first = b->index,
		.last_target = b->target };
	*find_slot(s, b->pc, kind) = (uint32_t)s->count + 1;
	return s->count++;
}

/*
 * What each branch's home slot holds, which is mostly its site.  Fetched for a
 * whole batch, slots and sites come into the cache side by side.
 */
static inline void
guess_sites(struct sites *s, const struct batch *batch, uint32_t group,
    uint32_t type_mask, uint32_t *guesses)
{
	const struct branch *b = batch->records;
	const uint32_t *homes[BATCH_MAX];
	size_t count = batch->count;
	struct sites fixed;

	/* An empty slot guesses the first site, so there must be one. */
	if (s->count == 0)
		find_or_add(s, b, kind_of(b->type & type_mask, group));
	fixed = *s;
	for (size_t i = 0; i < count; i++) {
		homes[i] =
		    &fixed.slots[hash_pair(b[i].pc,
				     kind_of(b[i].type & type_mask, group)) >>
			fixed.shift];
		__builtin_prefetch(homes[i]);
	}
	for (size_t i = 0; i < count; i++) {
		guesses[i] = *homes[i] - (*homes[i] != 0);
		__builtin_prefetch(&fixed.at[guesses[i]], 1);
	}
}

static inline size_t
find_site(struct sites *s, const struct branch *b, size_t guess, uint64_t kind)
{
	if (__builtin_expect(
		s->at[guess].pc == b->pc && s->at[guess].kind == kind, 1))
		return guess;
	return find_or_add(s, b, kind);
}

HOT_LOOP void
sites_number_pcs(struct sites *s, const struct batch *batch, uint32_t group,
    uint32_t *numbers)
{
	const struct branch *branches = batch->records;

	guess_sites(s, batch, group, 0, numbers);
	for (size_t i = 0; i < batch->count; i++)
		numbers[i] = (uint32_t)find_site(
		    s, &branches[i], numbers[i], kind_of(0, group));
}

static inline size_t
count(struct sites *s, const struct branch *b, uint32_t guess, uint32_t group,
    bool taken)
{
	size_t i = find_site(s, b, guess, kind_of(b->type, group));

	s->at[i].executions++;
	s->at[i].taken += taken;
	return i;
}

HOT_LOOP void
sites_count(struct sites *s, const struct batch *batch, uint32_t group)
{
	const struct branch *b = batch->records, *end = b + batch->count;
	uint32_t guesses[BATCH_MAX], *guess = guesses;

	guess_sites(s, batch, group, UINT32_MAX, guesses);
	for (; b < end; b++)
		count(s, b, *guess++, group, b->taken);
}

HOT_LOOP void
sites_follow(struct sites *s, const struct batch *batch, uint32_t group,
    struct targets *left)
{
	const struct branch *b = batch->records, *end = b + batch->count;
	uint32_t guesses[BATCH_MAX], *guess = guesses;
	struct target former[BATCH_MAX], *next = former;

	guess_sites(s, batch, group, UINT32_MAX, guesses);
	for (; b < end; b++) {
		bool taken = b->taken;
		uint64_t target = b->target;
		size_t i = count(s, b, *guess++, group, taken);
		struct site *site = &s->at[i];

		site->turns += (site->turns ^ taken) & 1;
		site->last = b->index;
		/* Noted without a jump, which returns would mispredict. */
		*next = (struct target){ site->last_target, (uint32_t)i };
		next += site->last_target != target;
		site->last_target = target;
	}
	targets_add(left, former, (size_t)(next - former));
}

size_t
site_number(struct sites *s, const struct branch *b, uint32_t group)
{
	return find_or_add(s, b, kind_of(b->type, group));
}

uint64_t
site_flips(const struct site *site)
{
	return site->turns & FIRST_TAKEN ? site->turns - FIRST_TAKEN - 1 :
					   site->turns;
}

void
sites_merge(struct sites *s, const struct sites *other)
{
	for (size_t i = 0; i < other->count; i++) {
		const struct site *site = &other->at[i];
		size_t own = find_or_add(
		    s, &(struct branch){ .pc = site->pc }, site->kind);

		s->at[own].executions += site->executions;
		s->at[own].taken += site->taken;
	}
}

struct keyed *
sites_by_pc(const struct sites *s)
{
	struct keyed *order = xreallocarray(NULL, s->count, sizeof(*order));
	uint32_t groups = 0;

	for (size_t i = 0; i < s->count; i++) {
		order[i] = (struct keyed){ .key = s->at[i].pc, .index = i };
		groups |= s->at[i].group;
	}
	sort_keyed(order, s->count);
	if (groups != 0) {
		for (size_t i = 0; i < s->count; i++)
			order[i].key = s->at[order[i].index].group;
		sort_keyed(order, s->count);
	}
	return order;
}

void
sites_free(struct sites *s)
{
	pages_free(s->slots, slot_count(s) * sizeof(*s->slots));
	pages_free(s->at, s->capacity * sizeof(*s->at));
}
