/* The statistics of each series, over the inputs that --by joins. */
#ifndef RESULTS_H
#define RESULTS_H

#include "cli/run.h"
#include "sample.h"

/* One without a metric only says that its input exists. */
struct result {
	struct span tags, source;
	struct label label;
	uint64_t bytes;
	struct stats stats;
};

struct results {
	struct keymap all; /* in order of first appearance */
	struct buffer scratch;
};

/* For a mode's take, and the end of its close. */
void results_take(struct run *, struct batch *);
void results_free(struct results *);

#endif
