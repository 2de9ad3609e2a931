/*
 * Each night, the last k nights are compared with the level since the last
 * change, for every k up to WINDOW.  The k with the most evidence wins.
 */
#include "detector.h"

#include "base/alloc.h"
#include "number/stats.h"

enum {
	FEW = 3, /* up to so many nights, each has to lie beyond the noise */
	WINDOW = 16,
	SETTLED = 60, /* a level is fixed by then, so that no creep moves it */
	MEMORY = 100, /* nights over which noise is averaged */
	SWING = 5     /* nights for which slow noise stays on one side */
};

/* A move by this factor is a break. */
static constexpr double BREAK = 1.5;

/* So many standard deviations, and doubt / n more after n nights of noise. */
struct bound {
	double deviations, doubt;
};

static const struct bound clip_bound = { 2.5, 20 }, mean_bound = { 4.2, 80 };
static const struct bound break_bound = { 8.5, 80 }, zero_bound = { 4, 40 };
static const struct bound each_bounds[FEW] = { { 16, 80 }, { 8, 80 },
	{ 2.1, 80 } };

/* Variances, as known after some night. */
struct noise {
	double count;
	double raw;	/* about the level */
	double clipped; /* the same, with outliers clipped */
	double quick;	/* from one night to the next, clipped */
};

struct night {
	double x; /* the value, or its logarithm */
	double clipped;
	double level; /* the mean of clipped since the last change */
	struct noise noise;
};

struct replay {
	const struct point *points;
	struct night *nights;
	bool in_logs;
	size_t start;	      /* of the level */
	size_t earlier_start; /* equal to start if there is no going back */
	struct change latest;
};

double
points_median(const struct point *points, size_t count)
{
	struct keyed values[SETTLED];

	count = count < SETTLED ? count : SETTLED;
	for (size_t i = 0; i < count; i++)
		values[i].value = points[i].value;
	return median(values, count);
}

static double
scaled(const struct replay *replay, double value)
{
	return replay->in_logs ? log(value) : value;
}

static double
unscaled(const struct replay *replay, double x)
{
	return replay->in_logs ? exp(x) : x;
}

static bool
is_break(double a, double b)
{
	return a != b &&
	    ((a < 0) != (b < 0) || fabs(a) >= BREAK * fabs(b) ||
		fabs(b) >= BREAK * fabs(a));
}

static double
margin(struct bound bound, double variance, double count)
{
	return (bound.deviations + bound.doubt / count) * sqrt(variance);
}

static double
clip(double distance, const struct noise *noise)
{
	if (noise->count < YOUNG - 1 || noise->clipped == 0)
		return distance;
	return copysign(fmin(fabs(distance),
			    margin(clip_bound, noise->clipped, noise->count)),
	    distance);
}

/* Takes night i into the level and the noise.  A new level is near centre. */
static void
learn(struct replay *replay, size_t i, double centre)
{
	struct night *night = &replay->nights[i];
	struct noise *noise = &night->noise;
	double age = i - replay->start;
	double level = age > 0 ? night[-1].level : centre;
	double distance = night->x - level, clipped, step, share;

	*noise = i > 0 ? night[-1].noise : (struct noise){};
	clipped = clip(distance, noise);
	night->clipped = level + clipped;
	night->level = age < SETTLED ? level + clipped / (age + 1) : level;
	if (age == 0)
		return;

	/* The distance includes the level's own error. */
	share = age / (age + 1);
	step = night->clipped - night[-1].clipped;
	noise->count = fmin(noise->count + 1, MEMORY);
	noise->raw += (distance * distance * share - noise->raw) / noise->count;
	noise->clipped +=
	    (clipped * clipped * share - noise->clipped) / noise->count;
	noise->quick += (step * step / 2 - noise->quick) / noise->count;
}

/* The last nights, while they are gathered backwards. */
struct window {
	size_t count;
	double low, high, clipped_sum;
	double squared_steps; /* halved, which makes each a variance */
};

/* The noise before a window, together with the noise within it. */
static double
pooled(double variance, const struct noise *noise, const struct window *window)
{
	return (variance * noise->count + window->squared_steps) /
	    (noise->count + window->count - 1);
}

/* How far the window's nearest night must lie from a level of that age. */
static double
needed_by_each(const struct window *window, const struct noise *noise,
    double age, double value, double level)
{
	size_t k = window->count;
	struct bound bound = each_bounds[k - 1];
	/* One or two nights must stand out from earlier outliers too. */
	double variance =
	    pooled(k < FEW ? noise->raw : noise->clipped, noise, window);

	if (k < FEW && is_break(value, level))
		bound = value == 0 ? zero_bound : break_bound;
	return margin(bound, variance * (1 + 1 / age), noise->count + k - 1);
}

/* The same for its mean, from which slow noise averages out more slowly. */
static double
needed_by_mean(
    const struct window *window, const struct noise *noise, double age)
{
	double k = window->count, quick = fmin(noise->quick, noise->clipped);
	/* The cap keeps a creep from the first night from passing for noise. */
	double slow = fmin(noise->clipped - quick, quick * noise->count / 10);
	double variance = pooled(quick, noise, window) * (1 / k + 1 / age) +
	    slow * (SWING / (k + SWING - 1) + SWING / (age + SWING - 1));

	return margin(mean_bound, variance, noise->count + k - 1);
}

/* Above 1 if the window that ends with night i has left the level. */
static double
evidence(const struct replay *replay, const struct window *window, size_t i)
{
	size_t since = i + 1 - window->count;
	const struct night *before = &replay->nights[since - 1];
	double age = fmin(since - replay->start, SETTLED), x, needed;

	if (window->count > FEW) {
		x = window->clipped_sum / window->count;
		needed = needed_by_mean(window, &before->noise, age);
	} else {
		x = fmax(window->low, fmin(window->high, before->level));
		needed = needed_by_each(window, &before->noise, age,
		    unscaled(replay, x), unscaled(replay, before->level));
	}
	return x == before->level ? 0 : fabs(x - before->level) / needed;
}

static struct change
change_at(const struct replay *replay, size_t since, size_t i)
{
	const struct point *points = replay->points;
	struct change change = { .since = since,
		.found = i,
		.baseline = points_median(
		    &points[replay->start], since - replay->start),
		.value = points_median(&points[since], i + 1 - since) };

	change.noise = sqrt(replay->nights[since - 1].noise.clipped) *
	    (replay->in_logs ? change.baseline : 1);
	return change;
}

/* The first night of the likeliest change that night i shows, or 0. */
static size_t
likeliest_since(const struct replay *replay, size_t i)
{
	struct window window = { .low = INFINITY, .high = -INFINITY };
	double most = 1;
	size_t best = 0;

	for (size_t since = i;
	    since > replay->start && since >= YOUNG && window.count < WINDOW;
	    since--) {
		const struct night *night = &replay->nights[since];
		double step = 0, found;

		/* An outlier within a long window must not hide its mean. */
		if (since < i)
			step = window.count < FEW ?
			    night[1].x - night->x :
			    night[1].clipped - night->clipped;
		window.count++;
		window.low = night->x < window.low ? night->x : window.low;
		window.high = night->x > window.high ? night->x : window.high;
		window.clipped_sum += night->clipped;
		window.squared_steps += step * step / 2;
		if ((found = evidence(replay, &window, i)) > most) {
			most = found;
			best = since;
		}
	}
	return best;
}

static bool
find_change(const struct replay *replay, size_t i, struct change *change)
{
	struct tolerance tolerance = replay->points[i].tolerance;
	size_t since = i < YOUNG ? i : likeliest_since(replay, i);

	if (since == 0)
		return false;
	*change = change_at(replay, since, i);
	if (i < YOUNG && !tolerance.given)
		return is_break(change->value, change->baseline);
	/* A move of just the tolerance may exceed it once a log rounds it. */
	return fabs(change->value - change->baseline) >
	    1.001 * tolerated(tolerance, change->baseline, HISTORY_SHARE);
}

/*
 * Whether a change that ends with night i was short, and was reported only
 * because the figure had not yet shown its noise.
 */
static bool
was_first_noise(const struct replay *replay, size_t i, const struct change *end)
{
	size_t length = i - replay->start;

	if (length > FEW || (i < YOUNG && replay->points[i].tolerance.given))
		return false;
	if (replay->start < YOUNG)
		return end->noise >
		    (length == 1 ? 0 : HISTORY_SHARE * fabs(end->baseline));
	return replay->nights[replay->start - 1].noise.raw == 0 &&
	    !is_break(end->value, end->baseline);
}

/* Whether night i is back at the level before a change that is still young. */
static bool
find_return(const struct replay *replay, size_t i, struct change *change)
{
	const struct night *old = &replay->nights[replay->start - 1];
	const struct night *night = &replay->nights[i];

	if (fabs(night->x - old->level) >= fabs(night->x - night[-1].level))
		return false;
	*change = change_at(replay, i, i);
	change->undoes = true;
	change->is_noise = was_first_noise(replay, i, change);
	return true;
}

/* A level rests on few nights at first, so a smaller move may set it right. */
static bool
corrects(const struct change *change, const struct change *latest)
{
	return change->since <= latest->found + 1 &&
	    change->found + 1 - change->since >= FEW &&
	    fabs(change->value - change->baseline) <
	    fabs(latest->value - latest->baseline) * 2 / 3;
}

static void
relearn(struct replay *replay, size_t first, size_t last, double centre)
{
	for (size_t i = first; i <= last; i++)
		learn(replay, i, scaled(replay, centre));
}

static bool
add_night(struct replay *replay, size_t i, struct change *change)
{
	size_t start = replay->start;

	replay->nights[i].x = scaled(replay, replay->points[i].value);
	if (replay->earlier_start < start && i - start < YOUNG &&
	    find_return(replay, i, change)) {
		/* What did not last was noise, and is learnt as such. */
		replay->start = replay->earlier_start;
		relearn(replay, start, i, change->value);
		return true;
	}
	learn(replay, i, replay->nights[i].x);
	if (!find_change(replay, i, change))
		return false;
	change->is_noise = corrects(change, &replay->latest);
	replay->latest = *change;
	/* One night is thin evidence, so that change is on probation. */
	replay->earlier_start = change->since == i ? start : change->since;
	replay->start = change->since;
	relearn(replay, change->since, i, change->value);
	return true;
}

/* Replays the nights before end, and keeps the changes from first on. */
static size_t
replay_nights(
    struct replay replay, size_t first, size_t end, struct change *changes)
{
	size_t found = 0;

	for (size_t i = 0; i < end && first < end; i++)
		if (add_night(&replay, i, &changes[found]) && i >= first)
			found++;
	return found;
}

size_t
detect(const struct point *points, size_t count, struct change *changes)
{
	struct replay replay = { .points = points,
		.nights = xreallocarray(NULL, count + 1, sizeof(struct night)),
		.in_logs = true };
	size_t positive = 0, found;

	/* Logarithms serve until a value has none. */
	while (positive < count && points[positive].value > 0)
		positive++;
	found = replay_nights(replay, 0, positive, changes);
	replay.in_logs = false;
	found += replay_nights(replay, positive, count, &changes[found]);
	free(replay.nights);
	return found;
}
