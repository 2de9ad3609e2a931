/*
 * TAGE, after Seznec and Michaud, "A case for (partially) TAgged GEometric
 * history length branch prediction" (2006), with the single useful bit and the
 * shared banks of Seznec's later papers.  Each tagged table is looked up with
 * a longer history than the one before, and the longest that matches predicts.
 *
 * The histories depend on the trace alone.  So all the look-ups of a round of
 * branches are hashed first, in loops that the compiler turns into vectors.
 * Only integers are used, and nothing is random.
 */
#include "base/alloc.h"
#include "base/simd.h"

#include "predictor.h"

enum {
	KIB_DEFAULT = 64,
	KIB_MAX = 16384,
	TAGGED = 8, /* tables 1 to 8; table 0 is the base, which has no tags */
	LONGEST = 360,
	NEW_ENTRIES = 2, /* after a miss */
	ROUND = 256,
	LANES = 16,
};

/* An entry is a tag, a useful bit and a counter, from the top down. */
enum {
	COUNTER_BITS = 3,
	COUNTER = 7,
	WEAKLY_NOT_TAKEN = 3,
	WEAKLY_TAKEN = 4,
	USEFUL = 8,
	TAG_SHIFT = 4,
	ENTRY_BITS = 16,
};

/* All that is stored beside the tables. */
enum {
	STEP_BITS = 3, /* of history for a branch: its direction, and path */
	DOUBT_BITS = 5,
	DOUBT_MAX = (1 << (DOUBT_BITS - 1)) - 1,
	REGISTERS = TAGGED + 2, /* a hash for each table, path and pressure */
	OTHER_BITS = LONGEST * STEP_BITS + DOUBT_BITS + REGISTERS * 32,
};

/* Any odd numbers with well-mixed bits would do. */
static constexpr uint32_t RADIX = 0x9e3779b1U;
static constexpr uint32_t MIXER = 0x85ebca6bU;

static const uint16_t history_lengths[TAGGED] = { 4, 8, 14, 28, 52, 100, 189,
	LONGEST };

struct tage {
	uint32_t bank_size, base_size;
	uint32_t path;	   /* the jumps since the last conditional branch */
	uint32_t pressure; /* entries that were refused, less those granted */
	int doubt; /* from 0 up, a weak entry yields to the next match */
	/*
	 * The whole history as a number in base RADIX, after each of the latest
	 * branches.  Two of these and a power give the hash of the steps
	 * between them, which hardware would keep up to date in a register.
	 */
	uint32_t totals[LONGEST + ROUND + 1];
	uint32_t powers[TAGGED];
	uint16_t entries[]; /* the banks, then the base */
};

/* Conditional branches, and where each table has them. */
struct round {
	size_t count;
	uint32_t place[ROUND], address[ROUND];
	bool taken[ROUND];
	uint32_t slot[1 + TAGGED][ROUND];
	uint16_t tag[1 + TAGGED][ROUND];
};

/* The base gets a tenth of the storage.  Returns the bits in use. */
static uint64_t
divide_storage(struct sizes sizes, uint32_t *bank_size, uint32_t *base_size)
{
	uint64_t kib = sizes.count > 0 ? sizes.value[0] : KIB_DEFAULT;
	uint64_t bits = kib * 8192 - OTHER_BITS;

	if (sizes.count > 1 || kib == 0 || kib > KIB_MAX)
		return 0;
	*base_size = (uint32_t)(bits / 10 / COUNTER_BITS);
	*bank_size = (uint32_t)(bits * 9 / 10 / TAGGED / ENTRY_BITS);
	return (uint64_t)*bank_size * TAGGED * ENTRY_BITS +
	    (uint64_t)*base_size * COUNTER_BITS + OTHER_BITS;
}

static uint64_t
tage_bits(struct sizes sizes)
{
	uint32_t bank_size, base_size;

	return divide_storage(sizes, &bank_size, &base_size);
}

static void *
tage_create(struct sizes sizes)
{
	uint32_t bank_size = 0, base_size = 0;

	divide_storage(sizes, &bank_size, &base_size);
	size_t count = (size_t)bank_size * TAGGED + base_size;
	struct tage *tage =
	    xcalloc(1, sizeof(*tage) + count * sizeof(uint16_t));

	tage->bank_size = bank_size;
	tage->base_size = base_size;
	for (size_t i = 0; i < count; i++)
		tage->entries[i] = WEAKLY_NOT_TAKEN;
	for (size_t table = 0; table < TAGGED; table++) {
		tage->powers[table] = 1;
		for (size_t i = 0; i < history_lengths[table]; i++)
			tage->powers[table] *= RADIX;
	}
	return tage;
}

/* Fills a round from branches[next] on.  Returns where it stopped. */
static inline size_t
gather(struct tage *tage, struct round *round, const struct branch *branches,
    size_t next, size_t count)
{
	uint32_t path = tage->path, total = tage->totals[LONGEST];
	size_t n = 0;

	for (; next < count && n < ROUND; next++) {
		const struct branch *branch = &branches[next];

		if (!is_conditional(branch)) {
			path = path * 3 + (uint32_t)(branch->pc >> 1);
			continue;
		}
		uint32_t address = (uint32_t)(branch->pc >> 1);
		uint32_t way = (path + address) * MIXER >> (33 - STEP_BITS);
		bool taken = branch->taken;

		round->place[n] = (uint32_t)next;
		round->address[n] = address;
		round->taken[n] = taken;
		total = total * RADIX + (way * 2 + taken);
		tage->totals[LONGEST + ++n] = total;
		path = 0;
	}
	round->count = n;
	tage->path = path;
	for (; n % LANES != 0; n++)
		round->address[n] = 0;
	return next;
}

/* Maps the top bits of hash to a number below size. */
static inline uint32_t
scale(uint32_t hash, uint32_t size)
{
	return (uint32_t)((uint64_t)hash * size >> 32);
}

/*
 * Finds the slots and tags of LANES branches.  The address decides which table
 * uses which bank, so a busy history length can take room in all of them.
 */
static inline void
locate(const struct tage *restrict tage, struct round *restrict round,
    size_t first)
{
	const uint32_t *now = tage->totals + LONGEST + first;
	uint32_t mixed[LANES];

	for (size_t i = 0; i < LANES; i++) {
		mixed[i] = round->address[first + i] * RADIX;
		round->slot[0][first + i] =
		    TAGGED * tage->bank_size + scale(mixed[i], tage->base_size);
	}
	for (uint32_t table = 0; table < TAGGED; table++) {
		const uint32_t *then = now - history_lengths[table];

		for (size_t i = 0; i < LANES; i++) {
			uint32_t history =
			    now[i] - then[i] * tage->powers[table];
			uint32_t hash = (history + table) * MIXER + mixed[i];
			uint32_t bank = ((mixed[i] >> 16) + table) % TAGGED;

			hash = (hash ^ hash >> 15) * RADIX;
			round->slot[1 + table][first + i] =
			    bank * tage->bank_size +
			    scale(hash, tage->bank_size);
			round->tag[1 + table][first + i] =
			    (uint16_t)(hash << TAG_SHIFT);
		}
	}
}

static inline bool
says_taken(uint16_t entry)
{
	return entry & WEAKLY_TAKEN;
}

static inline void
train(uint16_t *entry, bool taken)
{
	static const int8_t steps[2][COUNTER + 1] = {
		{ 0, -1, -1, -1, -1, -1, -1, -1 },
		{ 1, 1, 1, 1, 1, 1, 1, 0 },
	};

	*entry += steps[taken][*entry & COUNTER];
}

/* Gives branch i entries with longer histories than the one that missed. */
static void
allocate(struct tage *tage, const struct round *round, size_t i, unsigned table)
{
	for (unsigned wanted = NEW_ENTRIES; wanted > 0 && ++table <= TAGGED;) {
		uint16_t *entry = &tage->entries[round->slot[table][i]];

		if (*entry & USEFUL) {
			tage->pressure++;
			continue;
		}
		*entry =
		    round->tag[table][i] + WEAKLY_NOT_TAKEN + round->taken[i];
		tage->pressure -= tage->pressure > 0;
		wanted--;
		table++; /* its neighbour would learn much the same */
	}
	/* When most entries are refused, all must prove their use again. */
	if (tage->pressure > tage->bank_size / 4) {
		tage->pressure = 0;
		for (size_t n = 0; n < (size_t)TAGGED * tage->bank_size; n++)
			tage->entries[n] &= ~USEFUL;
	}
}

/* Learns from a branch that its entry was not sure of.  True for a miss. */
static bool
learn(struct tage *tage, const struct round *round, size_t i, unsigned table,
    uint16_t *shorter)
{
	uint16_t *entry = &tage->entries[round->slot[table][i]];
	bool taken = round->taken[i];
	bool wrong = says_taken(*entry) != taken, miss = wrong;
	bool disputed = says_taken(*entry) != says_taken(*shorter);
	bool weak = (*entry & COUNTER) == WEAKLY_NOT_TAKEN ||
	    (*entry & COUNTER) == WEAKLY_TAKEN;

	if (weak && disputed) {
		miss ^= tage->doubt >= 0;
		if (wrong)
			tage->doubt += tage->doubt < DOUBT_MAX;
		else
			tage->doubt -= tage->doubt >= -DOUBT_MAX;
	}
	if (wrong && miss)
		allocate(tage, round, i, table);
	if (wrong && weak && table > 0)
		train(shorter, taken);
	if (!wrong && disputed)
		*entry |= USEFUL;
	train(entry, taken);
	return miss;
}

/* Predicts branch i of the round and learns it.  Returns true for a miss. */
static inline bool
predict(struct tage *tage, const struct round *round, size_t i)
{
	unsigned longest = 0, second = 0;

#pragma GCC unroll 8
	for (unsigned table = 1; table <= TAGGED; table++)
		if ((uint16_t)(tage->entries[round->slot[table][i]] ^
			round->tag[table][i]) < 1 << TAG_SHIFT) {
			second = longest;
			longest = table;
		}
	uint16_t *entry = &tage->entries[round->slot[longest][i]];
	uint16_t *shorter = &tage->entries[round->slot[second][i]];

	if ((*entry & COUNTER) != round->taken[i] * COUNTER)
		return learn(tage, round, i, longest, shorter);
	if (!(*entry & USEFUL) & (says_taken(*entry) != says_taken(*shorter)))
		*entry |= USEFUL;
	return false;
}

HOT_LOOP static struct score
tage_run(
    void *tables, const struct branch *branches, size_t count, uint32_t *missed)
{
	struct tage *tage = tables;
	struct score score = {};
	struct round round;

	for (size_t next = 0; next < count; score.judged += round.count) {
		next = gather(tage, &round, branches, next, count);
		for (size_t i = 0; i < round.count; i += LANES)
			locate(tage, &round, i);
		for (size_t i = 0; i < round.count; i++)
			if (predict(tage, &round, i))
				missed[score.misses++] = round.place[i];
		memmove(tage->totals, tage->totals + round.count,
		    (LONGEST + 1) * sizeof(*tage->totals));
	}
	return score;
}

const struct design tage_design = {
	.form = "tage[:KIB]",
	.limits = "KIB from 1 to 16384",
	.judges = is_conditional,
	.bits = tage_bits,
	.create = tage_create,
	.run = tage_run,
};
