/* The statistics of each series, over the inputs that --by joins. */
#ifndef RESULTS_H
#define RESULTS_H

#include "series.h"

struct result {
	struct label label;
	uint64_t bytes;
	struct stats stats;
};

extern struct keymap results; /* in order of first appearance */
extern bool results_pooled;   /* --by all */

/* Makes the request feed the results. */
void results_collect(struct request *);

/* What the source column holds for this input. */
struct span results_source(struct span source);

#endif
