#include <math.h>

#include "alloc.h"
#include "diag.h"
#include "parse.h"
#include "stats.h"

enum { PERCENTILES_MAX = 101 };

static double percents[PERCENTILES_MAX];
static size_t percent_count;

void
stats_set_percentiles(const char *list)
{
	struct span rest = span_of(list), item;
	double percent;

	while (span_split(&rest, ',', &item)) {
		if (!parse_double(span_trim(item), &percent) ||
		    !(percent >= 0 && percent <= 100))
			usage_error(
			    "--percentiles: %s is not a number from 0 to 100",
			    quote(item));
		for (size_t i = 0; i < percent_count; i++)
			if (percents[i] == percent)
				usage_error("--percentiles: %s is given twice",
				    quote(item));
		if (percent_count == PERCENTILES_MAX)
			usage_error(
			    "--percentiles: more than %d", PERCENTILES_MAX);
		percents[percent_count++] = fabs(percent);
	}
}

bool
stats_keep_samples(void)
{
	return percent_count > 0;
}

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
stats_add(struct stats *s, double value)
{
	double distance, step;

	if (percent_count > 0) {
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

void
stats_free(struct stats *s)
{
	free(s->samples);
}

/* By linear interpolation. */
static double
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
	sort_middle(values, count);
	return percentile(values, count, 50);
}

void
stats_columns(struct table *t)
{
	char name[1 + NUMBER_MAX] = "p";

	table_columns(t, "n mean stddev min max");
	for (size_t i = 0; i < percent_count; i++)
		table_column(t,
		    span_between(
			name, format_double(name + 1, percents[i], 0)));
}

char *
stats_cells(struct table *t, char *p, struct stats *s)
{
	p = cell_uint(t, p, s->n);
	if (s->n == 0) {
		for (size_t i = 0; i < 4 + percent_count; i++)
			p = cell_missing(t, p);
		return p;
	}
	p = cell_double(t, p, stats_mean(s));
	p = s->n == 1 ?
	    cell_missing(t, p) :
	    cell_double(t, p, sqrt(s->squares / (double)(s->n - 1)));
	p = cell_double(t, p, s->min);
	p = cell_double(t, p, s->max);
	if (percent_count > 0)
		sort_by_value(s->samples, s->n);
	for (size_t i = 0; i < percent_count; i++)
		p = cell_double(
		    t, p, percentile(s->samples, s->n, percents[i]));
	return p;
}
