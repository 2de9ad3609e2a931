/* McFarling's gshare, and bimodal, which is gshare without a history. */
#include "base/alloc.h"
#include "base/simd.h"

#include "predictor.h"

enum { INDEX_BITS_MAX = 30, COLD = 2 };

struct gshare {
	uint64_t index_mask, history_mask, history;
	/* Each is xored with COLD, so that a table of zeros is a cold one. */
	uint8_t counters[];
};

static uint64_t
gshare_bits(struct sizes sizes)
{
	uint64_t index_bits = sizes.value[0];

	if (sizes.count == 0 || index_bits > INDEX_BITS_MAX ||
	    sizes.value[sizes.count - 1] > index_bits)
		return 0;
	return ((uint64_t)2 << index_bits) + sizes.value[sizes.count - 1];
}

static void *
gshare_create(struct sizes sizes)
{
	size_t counters = (size_t)1 << sizes.value[0];
	struct gshare *gshare = xcalloc(1, sizeof(*gshare) + counters);

	gshare->index_mask = counters - 1;
	gshare->history_mask = low_bits(sizes.value[sizes.count - 1]);
	return gshare;
}

HOT_LOOP static struct score
gshare_run(
    void *tables, const struct branch *branches, size_t count, uint32_t *missed)
{
	struct gshare *gshare = tables;
	uint64_t index_mask = gshare->index_mask;
	uint64_t history_mask = gshare->history_mask, history = gshare->history;
	struct score score = {};

	/* missed first lists the conditional branches. */
#pragma GCC unroll 4
	for (size_t i = 0; i < count; i++) {
		missed[score.judged] = (uint32_t)i;
		score.judged += is_conditional(&branches[i]);
	}
	for (size_t n = 0; n < score.judged; n++) {
		size_t i = missed[n];
		int taken = branches[i].taken;
		uint8_t *counter = gshare->counters +
		    ((branches[i].pc >> 1 ^ (history & history_mask)) &
			index_mask);
		int old = *counter ^ COLD;

		history = history * 2 + (unsigned)taken;
		/* Most counters are saturated and need no store. */
		if (__builtin_expect(old == 3 * taken, 1))
			continue;
		*counter = (uint8_t)((taken ? old + 1 : old - 1) ^ COLD);
		missed[score.misses] = (uint32_t)i;
		score.misses += (old >= 2) != taken;
	}
	gshare->history = history;
	return score;
}

const struct design gshare_design = {
	.form = "gshare:N[:H]",
	.limits = "N up to 30, H up to N",
	.judges = is_conditional,
	.bits = gshare_bits,
	.create = gshare_create,
	.run = gshare_run,
};

static struct sizes
without_history(struct sizes sizes)
{
	return (struct sizes){ { sizes.value[0], 0 }, 2 };
}

static uint64_t
bimodal_bits(struct sizes sizes)
{
	return sizes.count == 1 ? gshare_bits(without_history(sizes)) : 0;
}

static void *
bimodal_create(struct sizes sizes)
{
	return gshare_create(without_history(sizes));
}

const struct design bimodal_design = {
	.form = "bimodal:N",
	.limits = "N up to 30",
	.judges = is_conditional,
	.bits = bimodal_bits,
	.create = bimodal_create,
	.run = gshare_run,
};
