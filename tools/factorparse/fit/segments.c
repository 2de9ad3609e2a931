#include <limits.h>
#include <math.h>

#include "base/alloc.h"
#include "fit/segments.h"
#include "number/stats.h"

static constexpr double SPIKE = 1.5; /* times its neighbours */
/* A smaller relative error is not worth a chunk. */
static constexpr double NOISE_FLOOR = 0.001;

enum { BINS = 500 }; /* by count, and at most as many again by ratio */

struct bins {
	struct datum data[2 * BINS + 2];
	size_t ends[2 * BINS + 2]; /* the index after each bin's last point */
	size_t count;
};

/* A time never falls as the size grows, and never grows faster than it. */
static double
least_expected(const struct curve *c, size_t i, const double *before)
{
	const struct datum *d = &c->data[i];

	if (i == 0)
		return d[1].y * d->x / d[1].x;
	return fmin(before[0], i + 1 < c->count ? d[1].y : before[1]);
}

void
curve_drop_spikes(struct curve *c)
{
	const struct datum *d = c->data;
	double before[2]; /* the nearer first */
	size_t kept = 0;

	if (c->count < 4)
		return;
	/* The first size is often slow for being first. */
	before[0] = before[1] = d[2].y;
	for (size_t i = 0; i < c->count; i++) {
		struct datum own = d[i];
		double after = i + 1 < c->count ? d[i + 1].y : own.y;

		if (own.y <= SPIKE * fmax(before[0], after) &&
		    own.y >= least_expected(c, i, before) / SPIKE)
			c->data[kept++] = own;
		before[1] = before[0];
		before[0] = own.y;
	}
	c->count = kept;
}

static struct datum
middle_of(const struct datum *d, size_t count, struct keyed *scratch)
{
	for (size_t i = 0; i < count; i++)
		scratch[i].value = d[i].y;
	return (struct datum){ (d[(count - 1) / 2].x + d[count / 2].x) / 2,
		median(scratch, count) };
}

/* Many sizes become few medians, none of which spans a wide ratio. */
static struct bins
make_bins(const struct curve *c, size_t from, size_t to)
{
	const struct datum *d = c->data;
	size_t count = to - from,
	       most = count <= (size_t)2 * BINS ? 1 : (count + BINS - 1) / BINS;
	double ratio = pow(d[to - 1].x / d[from].x, 1.0 / BINS);
	struct keyed *scratch = xreallocarray(NULL, most, sizeof(*scratch));
	struct bins bins = {};

	for (size_t i = from, stop; i < to; i = stop) {
		for (stop = i + 1;
		    stop < to && stop - i < most && d[stop].x <= d[i].x * ratio;
		    stop++)
			continue;
		bins.data[bins.count] = middle_of(&d[i], stop - i, scratch);
		bins.ends[bins.count++] = stop;
	}
	free(scratch);
	return bins;
}

struct line
curve_fit(const struct curve *c, size_t from, size_t to)
{
	struct bins bins = make_bins(c, from, to);
	struct moments m = {};

	for (size_t i = 0; i < bins.count; i++)
		moments_add(&m, bins.data[i]);
	return moments_line(&m, c->least_slope);
}

/* The best way to cover the first bins with some number of segments. */
struct cover {
	double error;
	size_t last_start;
};

typedef struct cover covers[SEGMENTS_MAX + 1];

static bool
may_break_at(const struct curve *c, size_t end)
{
	return c->data[end - 1].x <= INT_MAX; /* the largest threshold */
}

/* Tries each cover up to start with one more segment, which has this error. */
static void
extend_covers(
    covers to, const covers from, size_t most, size_t start, double error)
{
	for (size_t k = 1; k <= most; k++)
		if (from[k - 1].error + error < to[k].error)
			to[k] =
			    (struct cover){ from[k - 1].error + error, start };
}

/* Dynamic programming: best[end][k] covers bins before end with k segments. */
static covers *
find_covers(const struct curve *c, const struct bins *bins, size_t most)
{
	covers *best = xcalloc(bins->count + 1, sizeof(*best));

	for (size_t end = 0; end <= bins->count; end++) {
		struct moments m = {};

		for (size_t k = 0; k <= most; k++)
			best[end][k].error = end == 0 && k == 0 ? 0 : INFINITY;
		for (size_t start = end; start-- > 0;) {
			double error;

			moments_add(&m, bins->data[start]);
			if (end - start < SEGMENT_MIN ||
			    (start > 0 &&
				!may_break_at(c, bins->ends[start - 1])))
				continue;
			error =
			    moments_error(&m, moments_line(&m, c->least_slope));
			extend_covers(
			    best[end], best[start], most, start, error);
		}
	}
	return best;
}

/* The Bayesian information criterion, at three parameters a segment. */
static size_t
supported_count(const struct cover *whole, size_t points)
{
	double n = (double)points, best = INFINITY;
	size_t count = 0;

	for (size_t k = 1; k <= AUTOMATIC_MAX; k++) {
		double score =
		    n * log(whole[k].error / n + NOISE_FLOOR * NOISE_FLOOR) +
		    3 * (double)k * log(n);

		if (score < best) {
			best = score;
			count = k;
		}
	}
	return count;
}

static double
relative_error(struct line line, struct datum d)
{
	return fabs((line.intercept + line.slope * d.x) / d.y - 1);
}

/* Bins hide the exact size at which one line gives way to the next. */
static size_t
refine_break(const struct curve *c, const struct bins *bins, size_t bin,
    size_t from, size_t to)
{
	size_t end = bins->ends[bin - 1], low = bins->ends[bin - 2],
	       high = bins->ends[bin];
	struct line left, right;
	double gain = 0, best = INFINITY;

	if (high - low == 2)
		return end;
	left = curve_fit(c, from, low - from >= SEGMENT_MIN ? low : end);
	right = curve_fit(c, to - high >= SEGMENT_MIN ? high : end, to);
	for (size_t i = low; i <= high && i < to; i++) {
		if (gain < best && i >= from + SEGMENT_MIN &&
		    i + SEGMENT_MIN <= to && may_break_at(c, i)) {
			best = gain;
			end = i;
		}
		gain += relative_error(left, c->data[i]) -
		    relative_error(right, c->data[i]);
	}
	return end;
}

size_t
curve_segment(const struct curve *c, size_t wanted, size_t *ends)
{
	struct bins bins = make_bins(c, 0, c->count);
	covers *best =
	    find_covers(c, &bins, wanted > 0 ? wanted : AUTOMATIC_MAX);
	size_t count =
	    wanted > 0 ? wanted : supported_count(best[bins.count], bins.count);
	size_t bin_ends[SEGMENTS_MAX];

	if (isinf(best[bins.count][count].error))
		count = 0;
	for (size_t k = count, end = bins.count; k > 0;
	    end = best[end][k--].last_start) {
		bin_ends[k - 1] = end;
		ends[k - 1] = bins.ends[end - 1];
	}
	for (size_t k = 0; k + 1 < count; k++)
		ends[k] = refine_break(c, &bins, bin_ends[k],
		    k > 0 ? ends[k - 1] : 0, ends[k + 1]);
	free(best);
	return count;
}
