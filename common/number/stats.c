#include <math.h>

#include "base/alloc.h"
#include "number/stats.h"

static void
add_to_sum(struct stats *s, double value)
{
	double sum = s->sum + value, taken = sum - s->sum;

	s->sum_error += (s->sum - (sum - taken)) + (value - taken);
	s->sum = sum;
}

static void
widen_range(struct stats *s, double first, double min, double max)
{
	if (s->n == 0) {
		s->origin = first;
		s->min = min;
		s->max = max;
	}
	s->min = min < s->min ? min : s->min;
	s->max = max > s->max ? max : s->max;
}

void
stats_add(struct stats *s, double value, bool keep)
{
	double distance, step;

	if (keep) {
		s->samples =
		    grow(s->samples, s->n, &s->capacity, sizeof(*s->samples));
		s->samples[s->n].value = value;
	}
	widen_range(s, value, value, value);
	add_to_sum(s, value);
	distance = value - s->origin;
	step = distance - s->mean_distance;
	s->mean_distance += step * (1 / (double)(int64_t)++s->n);
	s->squares += step * (distance - s->mean_distance);
}

void
stats_pool(struct stats *s, const struct digest *part)
{
	double n = (double)part->n, sum = n * part->mean, step, share;

	widen_range(s, part->mean, part->min, part->max);
	add_to_sum(s, sum);
	s->sum_error += fma(n, part->mean, -sum);
	step = part->mean - s->origin - s->mean_distance;
	share = n / ((double)s->n + n);
	s->mean_distance += step * share;
	s->squares += step * step * (double)s->n * share;
	if (part->n > 1)
		s->squares += part->stddev * part->stddev * (n - 1);
	s->n += part->n;
}

double
stats_mean(const struct stats *s)
{
	double n = (double)s->n, mean = s->sum / n;

	if (!isfinite(mean)) /* the sum overflowed */
		return s->origin + s->mean_distance;
	return mean + (fma(-mean, n, s->sum) + s->sum_error) / n;
}

double
stats_stddev(const struct stats *s)
{
	return sqrt(s->squares / (double)(s->n - 1));
}

void
stats_free(struct stats *s)
{
	free(s->samples);
}

double
percentile(const struct keyed *sorted, size_t count, double percent)
{
	double rank = percent * (double)(count - 1) / 100;
	size_t below = (size_t)rank;

	if (below + 1 >= count)
		return sorted[count - 1].value;
	return sorted[below].value +
	    (rank - (double)below) *
	    (sorted[below + 1].value - sorted[below].value);
}

double
median(struct keyed *values, size_t count)
{
	rank_by_value(values, count, (count - 1) / 2, (count + 1) / 2);
	return percentile(values, count, 50);
}
