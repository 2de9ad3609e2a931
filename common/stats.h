/* Running statistics, and their columns.  All zeros is no sample yet. */
#ifndef STATS_H
#define STATS_H

#include "sort.h"
#include "table.h"

struct stats {
	uint64_t n;
	double min, max;
	double sum, sum_error; /* together twice as precise as a double */
	/* Welford's method, on the distances from the first sample. */
	double origin, mean_distance, squares;
	struct keyed *samples; /* for percentiles only */
	size_t capacity;
};

/* What a table says of some samples. */
struct digest {
	uint64_t n;
	double mean, stddev, min, max;
};

/* The argument of --percentiles; from then on samples are kept. */
void stats_set_percentiles(const char *list);
bool stats_keep_samples(void);

void stats_add(struct stats *, double);
void stats_pool(struct stats *, const struct digest *);
double stats_mean(const struct stats *);
void stats_free(struct stats *);

/* Of at least one value; it reorders them and overwrites their keys. */
double median(struct keyed *, size_t count);

void stats_columns(struct table *);
char *stats_cells(struct table *, char *cursor, struct stats *);

#endif
