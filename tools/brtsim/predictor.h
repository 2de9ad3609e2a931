/* A predictor, and what each file in predictors/ provides. */
#ifndef PREDICTOR_H
#define PREDICTOR_H

#include "trace/branch.h"

enum { SIZES_MAX = 2 };

/* The numbers after a predictor's name. */
struct sizes {
	uint64_t value[SIZES_MAX];
	size_t count;
};

/* What a predictor made of some branches. */
struct score {
	uint64_t judged, misses;
};

struct design {
	const char *form; /* "gshare:N[:H]" */
	const char *limits;
	bool needs_targets;
	bool (*judges)(const struct branch *);
	/* The storage that hardware would need, or 0 if the sizes are wrong. */
	uint64_t (*bits)(struct sizes);
	/* Returns cold tables, for free(3). */
	void *(*create)(struct sizes);
	/*
	 * Predicts each branch and then learns it.  The places of the misses go
	 * to missed, in order, which has room for count of them.
	 */
	struct score (*run)(void *tables, const struct branch *, size_t count,
	    uint32_t *missed);
};

/* A new predictor is a file in predictors/ and a line here. */
#define EACH_DESIGN(DO) \
	DO(bimodal_design) \
	DO(gshare_design) \
	DO(tage_design) \
	DO(btb_design) \
	DO(ras_design)

#define DECLARE_DESIGN(name) extern const struct design name;
EACH_DESIGN(DECLARE_DESIGN)

struct predictor {
	struct span name; /* as it was given */
	const struct design *design;
	struct sizes sizes;
};

/* All zeros is none. */
struct predictors {
	struct predictor *at;
	size_t count, capacity;
};

/* The argument of --predictor, which must outlast them. */
void predictors_add(void *predictors, const char *list);

#endif
