#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

#include "axis.h"
#include "base/diag.h"
#include "cell.h"

enum { LEVELS = 400, UPRIGHT_TICKS_MAX = 9 };

static const double margin = 0.04, value_limit = 1e150;
static const double multiples[] = { 1, 2, 5 };
static const int second_steps[] = { 1, 10, 60, 300, 900, 3600, 3 * 3600,
	6 * 3600, DAY, 2 * DAY, 7 * DAY, 14 * DAY };

void
axis_include(struct axis *a, double value)
{
	if (!(fabs(value) < value_limit))
		fatal(NULL, "%g is too large to draw", value);
	a->low = a->is_set ? fmin(a->low, value) : value;
	a->high = a->is_set ? fmax(a->high, value) : value;
	a->is_set = true;
	a->has_fractions |= floor(value) != value;
	if (value > 1 / value_limit &&
	    (a->least_positive == 0 || value < a->least_positive))
		a->least_positive = value;
}

void
axis_pad(struct axis *a, bool has_bars)
{
	double room;

	if (a->log) {
		a->low = a->zero_at > 0 ? a->zero_at : a->least_positive;
		room = a->high < 1.001 * a->low ? 2 :
						  pow(a->high / a->low, margin);
		a->low /= has_bars ? fmax(room, 2) : room;
		a->high *= room;
		return;
	}
	if (has_bars)
		axis_include(a, 0);
	room = margin * (a->high - a->low);
	if (room <= fmax(1e-15 * fabs(a->high), 1 / value_limit))
		room = a->notation == CALENDAR ?
		    1 :
		    fmax(fabs(a->high) / 10,
			a->has_fractions ? 1 / value_limit : 1);
	if (a->notation == CALENDAR) /* no step is finer */
		room = fmax(room, 1.0 / DAY);
	if (!has_bars || a->high > 0 || a->low == 0)
		a->high += room;
	if (!has_bars || a->low < 0)
		a->low -= room;
}

double
axis_fraction(const struct axis *a, double value)
{
	return a->log ? log(value / a->low) / log(a->high / a->low) :
			(value - a->low) / (a->high - a->low);
}

/* With the digits that step needs, and the SI prefix that suits largest. */
static void
label_decimal(char *label, double value, double step, double largest)
{
	static const char *const prefixes[] = { "p", "n", "µ", "", "", "k", "M",
		"G", "T" };
	int power = (int)floor(log10(largest) / 3 + 1e-9),
	    last = (int)floor(log10(step) + 1e-9);

	if (power < -4 || power > 4) {
		snprintf(label, TICK_SIZE, "%.15g", value);
		return;
	}
	if (power == -1 ||
	    (power > 0 && (largest < 1e4 || 3 * power - last > 2)))
		power = 0;
	snprintf(label, TICK_SIZE, "%.*f%s",
	    value == 0 && power != 0 ? 0 : (int)fmax(3 * power - last, 0),
	    value / pow(1000, power), value == 0 ? "" : prefixes[power + 4]);
}

static void
label_binary(char *label, double value)
{
	static const char *const prefixes[] = { "", "Ki", "Mi", "Gi", "Ti",
		"Pi", "Ei" };
	size_t power = 0;

	for (; value >= 1024 && power + 1 < COUNT(prefixes); power++)
		value /= 1024;
	snprintf(label, TICK_SIZE, "%g%s", value, prefixes[power]);
}

/* The label to fill in.  Past TICKS_MAX only the count goes on. */
static char *
add_tick(struct ticks *t, double at)
{
	struct tick *tick = &t->at[t->count++ % TICKS_MAX];

	tick->at = at;
	return tick->label;
}

static void
label_date(char *label, double days, double step)
{
	struct tm date = {};

	gmtime_r(&(time_t){ llround(days * DAY) }, &date);
	strftime(label, TICK_SIZE,
	    step < 1	  ? "%b %-d %T" :
		step < 28 ? "%F" :
			    "%Y-%m",
	    &date);
}

static double
linear_step(const struct axis *a, int level)
{
	double span = a->high - a->low;

	if (a->notation == CALENDAR)
		return (double)second_steps[level] / DAY;
	if (a->notation == HEXADECIMAL)
		return exp2(floor(log2(span)) - 4 + level);
	return multiples[level % 3] *
	    pow(10, floor(log10(span)) - 1 + floor(level / 3.0));
}

/* Each of these makes fewer ticks at a higher level. */
static void
linear_ticks(const struct axis *a, int level, struct ticks *t)
{
	double step = fmax(linear_step(a, level), a->has_fractions ? 0 : 1);
	double first = ceil(a->low / step), at;

	for (int i = 0; i <= TICKS_MAX && (at = (first + i) * step) <= a->high;
	    i++)
		if (a->notation == CALENDAR)
			label_date(add_tick(t, at), at, step);
		else if (a->notation != HEXADECIMAL)
			label_decimal(
			    add_tick(t, at), at, step, fmax(-a->low, a->high));
		else if (fabs(at) < 0x1p63)
			snprintf(add_tick(t, at), TICK_SIZE, "0x%" PRIx64,
			    (uint64_t)(int64_t)at);
}

static void
decade_ticks(const struct axis *a, int level, struct ticks *t)
{
	for (int power = (int)floor(log10(a->low)); pow(10, power) <= a->high;
	    power++)
		for (size_t i = 0; i < (level == 0 ? COUNT(multiples) : 1);
		    i++) {
			double at = multiples[i] * pow(10, power);

			if (at >= a->low && at <= a->high &&
			    (level == 0 || power % level == 0))
				label_decimal(add_tick(t, at), at, at, at);
		}
}

static void
binary_ticks(const struct axis *a, int level, struct ticks *t)
{
	double low = a->zero_at > 0 ? ldexp(a->zero_at, level + 1) : a->low;

	if (a->zero_at > 0)
		label_binary(add_tick(t, a->zero_at), 0);
	for (int power = (int)ceil(log2(low)); exp2(power) <= a->high; power++)
		if (power % (level + 1) == 0)
			label_binary(add_tick(t, exp2(power)), exp2(power));
}

static void
month_ticks(const struct axis *a, int level, struct ticks *t)
{
	static const int months[] = { 1, 2, 3, 6 };
	int step = level < 4 ? months[level] : 12 * (level - 3) * (level - 3);
	struct tm date;
	double day;

	gmtime_r(&(time_t){ (time_t)a->low * DAY }, &date);
	date = (struct tm){ .tm_year = date.tm_year, .tm_mday = 1 };
	for (; t->count <= TICKS_MAX &&
	    (day = (double)timegm(&date) / DAY) <= a->high;
	    date.tm_mon += step)
		if (day >= a->low)
			label_date(add_tick(t, day), day, 30 * step);
}

static struct ticks
make_ticks(const struct axis *a, int level)
{
	struct ticks t = { .count = 0 };

	if (a->notation == CALENDAR && level >= (int)COUNT(second_steps))
		month_ticks(a, level - (int)COUNT(second_steps), &t);
	else if (!a->log || a->notation == HEXADECIMAL ||
	    (a->high < 4 * a->low && a->zero_at == 0))
		linear_ticks(a, level, &t);
	else if (a->notation == BINARY)
		binary_ticks(a, level, &t);
	else
		decade_ticks(a, level, &t);
	for (size_t i = 0; i < t.count && i < TICKS_MAX; i++)
		if (strlen(t.at[i].label) > t.widest)
			t.widest = strlen(t.at[i].label);
	return t;
}

static bool
labels_fit(const struct axis *a, double length, bool upright)
{
	const struct tick *at = a->ticks.at;

	for (size_t i = 1; i < a->ticks.count; i++) {
		double gap = length *
		    (axis_fraction(a, at[i].at) -
			axis_fraction(a, at[i - 1].at));
		double needed =
		    (double)(strlen(at[i].label) + strlen(at[i - 1].label)) /
			2 +
		    1.5;

		if (gap < (upright ? 1.5 : needed))
			return false;
	}
	return !upright || a->ticks.count <= UPRIGHT_TICKS_MAX;
}

void
axis_choose_ticks(struct axis *a, double length, bool upright)
{
	a->ticks.count = 0;
	for (int level = 0; level < LEVELS; level++) {
		struct ticks t = make_ticks(a, level);

		if (t.count > TICKS_MAX)
			continue;
		if (t.count < 2 && a->ticks.count > 0)
			break;
		a->ticks = t;
		if (labels_fit(a, length, upright))
			return;
	}
	/* The next step is too long, so only the outer ticks stay. */
	if (a->ticks.count > 2) {
		a->ticks.at[1] = a->ticks.at[a->ticks.count - 1];
		a->ticks.count = 2;
	}
	if (!upright && !labels_fit(a, length, upright))
		a->ticks.count = 1;
}
