/* Finds the nights on which a figure's level changed, from its own noise. */
#ifndef DETECTOR_H
#define DETECTOR_H

#include <stddef.h>

#include "tolerance.h"

/* Nights before a figure's noise is known, or a level has lasted. */
enum { YOUNG = 5 };

/* One night's value, which is finite. */
struct point {
	double value;
	struct tolerance tolerance;
};

struct change {
	size_t since, found;	/* indices of points */
	double baseline, value; /* medians, before since and from then on */
	double noise;  /* a night's standard deviation, near the baseline */
	bool undoes;   /* the change before it did not last */
	bool is_noise; /* it undoes or corrects that one, and is no news */
};

/*
 * Fills changes, which has room for one a point, and returns their number.
 * No change depends on a point after the one at which it is found.
 */
size_t detect(const struct point *, size_t count, struct change *changes);

/* Of at least one point, or of the first few dozen if there are more. */
double points_median(const struct point *, size_t count);

#endif
