/* Running statistics.  All zeros is no sample yet. */
#ifndef STATS_H
#define STATS_H

#include "base/sort.h"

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

/* Percentiles need every sample kept. */
void stats_add(struct stats *, double, bool keep);
void stats_pool(struct stats *, const struct digest *);
double stats_mean(const struct stats *);
double stats_stddev(const struct stats *); /* of two or more samples */
void stats_free(struct stats *);

/* Of at least one value; it reorders them and overwrites their keys. */
double median(struct keyed *, size_t count);

/* Of values in order, by linear interpolation. */
double percentile(const struct keyed *, size_t count, double percent);

#endif
