/* How far a figure may move without a word. */
#ifndef TOLERANCE_H
#define TOLERANCE_H

#include <math.h>

/* All zeros is no tolerance given. */
struct tolerance {
	double share, difference;
	bool given;
};

/* The wider of the two, or default_share of the baseline. */
static inline double
tolerated(struct tolerance tolerance, double baseline, double default_share)
{
	double share = tolerance.given ? tolerance.share : default_share;

	/* The margin keeps a move of exactly the tolerance within it. */
	return fmax(share * fabs(baseline), tolerance.difference) * (1 + 1e-9);
}

static constexpr double TABLE_SHARE = 0.05;
static constexpr double HISTORY_SHARE = 0.02;

#endif
