/* A set-associative branch target buffer, with whole tags and LRU. */
#include "base/alloc.h"

#include "predictor.h"

enum { ENTRIES_MAX = 1 << 24, WAYS_MAX = 1 << 16 };

struct entry {
	uint64_t pc, target;
	bool valid;
};

struct btb {
	size_t sets, ways;
	struct entry entries[]; /* in each set, the latest used comes first */
};

static uint64_t
btb_bits(struct sizes sizes)
{
	uint64_t sets = sizes.value[0], ways = sizes.value[1], age_bits = 0;

	if (sizes.count != 2 || ways == 0 || ways > WAYS_MAX ||
	    sets > ENTRIES_MAX / ways)
		return 0;
	while ((uint64_t)1 << age_bits < ways)
		age_bits++;
	return sets * ways * (64 + 64 + 1 + age_bits);
}

static void *
btb_create(struct sizes sizes)
{
	size_t sets = sizes.value[0], ways = sizes.value[1];
	struct btb *btb =
	    xcalloc(1, sizeof(*btb) + sets * ways * sizeof(struct entry));

	btb->sets = sets;
	btb->ways = ways;
	return btb;
}

static bool
is_looked_up(const struct branch *branch)
{
	return branch->taken && !is_return(branch);
}

/* Moves the branch to the front of its set.  Returns true for a hit. */
static bool
visit(struct btb *btb, const struct branch *branch)
{
	struct entry *set =
	    btb->entries + (branch->pc >> 1) % btb->sets * btb->ways;
	struct entry moving = { branch->pc, branch->target, true };

	for (size_t way = 0; way < btb->ways && moving.valid; way++) {
		struct entry found = set[way];

		set[way] = moving;
		if (found.valid && found.pc == branch->pc)
			return found.target == branch->target;
		moving = found;
	}
	return false;
}

static struct score
btb_run(
    void *tables, const struct branch *branches, size_t count, uint32_t *missed)
{
	struct score score = {};

	for (size_t i = 0; i < count; i++)
		if (is_looked_up(&branches[i])) {
			score.judged++;
			if (!visit(tables, &branches[i]))
				missed[score.misses++] = (uint32_t)i;
		}
	return score;
}

const struct design btb_design = {
	.form = "btb:SETS:WAYS",
	.limits = "up to 65536 ways and 2^24 entries",
	.needs_targets = true,
	.judges = is_looked_up,
	.bits = btb_bits,
	.create = btb_create,
	.run = btb_run,
};
