/* A return address stack that drops its oldest call when it is full. */
#include "base/alloc.h"

#include "predictor.h"

/* A trace does not tell how long a call is.  No instruction is longer. */
enum { DEPTH_MAX = 1 << 24, CALL_BYTES_MAX = 15 };

struct ras {
	size_t depth, used, top;
	uint64_t calls[]; /* a ring */
};

static uint64_t
ras_bits(struct sizes sizes)
{
	return sizes.count == 1 && sizes.value[0] <= DEPTH_MAX ?
	    64 * sizes.value[0] :
	    0;
}

static void *
ras_create(struct sizes sizes)
{
	size_t depth = sizes.value[0];
	struct ras *ras = xcalloc(1, sizeof(*ras) + depth * sizeof(uint64_t));

	ras->depth = depth;
	return ras;
}

static void
push(struct ras *ras, uint64_t pc)
{
	if (++ras->top == ras->depth)
		ras->top = 0;
	ras->calls[ras->top] = pc;
	ras->used += ras->used < ras->depth;
}

/* Returns true if target is the instruction after the popped call. */
static bool
pop(struct ras *ras, uint64_t target)
{
	if (ras->used == 0)
		return false;
	uint64_t distance = target - ras->calls[ras->top];

	ras->top = (ras->top > 0 ? ras->top : ras->depth) - 1;
	ras->used--;
	return distance >= 1 && distance <= CALL_BYTES_MAX;
}

static struct score
ras_run(
    void *tables, const struct branch *branches, size_t count, uint32_t *missed)
{
	struct score score = {};

	for (size_t i = 0; i < count; i++)
		if (is_call(&branches[i]))
			push(tables, branches[i].pc);
		else if (is_return(&branches[i])) {
			score.judged++;
			if (!pop(tables, branches[i].target))
				missed[score.misses++] = (uint32_t)i;
		}
	return score;
}

const struct design ras_design = {
	.form = "ras:DEPTH",
	.limits = "DEPTH up to 2^24",
	.needs_targets = true,
	.judges = is_return,
	.bits = ras_bits,
	.create = ras_create,
	.run = ras_run,
};
