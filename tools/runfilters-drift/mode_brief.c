/* --brief: what a history's last night has to say, as the text of a mail. */
#include "history.h"

enum { BRIEF_DIGITS = 4, RECENT = 5 };

/* The earlier changes for the worse from which figures have not come back. */
struct brief {
	struct drift *drift;
	size_t standing;
	struct finding worst;
	uint32_t since; /* of the oldest */
};

/* Halving is as grave as doubling. */
static double
size_of(const struct finding *move)
{
	double ratio = move->value / move->baseline;

	return ratio > 0 ? fabs(log(ratio)) : INFINITY;
}

/* Moves for the worse, then rows and text that changed, then improvements. */
static int
rank_of(const struct finding *finding)
{
	return finding->is_better ? 2 : finding->verdict > DOWN;
}

static int
worst_first(const void *first, const void *second)
{
	const struct finding *a = first, *b = second;

	if (rank_of(a) != rank_of(b))
		return rank_of(a) - rank_of(b);
	if (a->verdict <= DOWN && size_of(a) != size_of(b))
		return size_of(a) > size_of(b) ? -1 : 1;
	return finding_order(a, b);
}

/* The median of the last few points up to i that are of the latest level. */
static double
recent_value(const struct course *course, const struct change *latest, size_t i)
{
	size_t first =
	    i - latest->since < RECENT ? latest->since : i + 1 - RECENT;

	return points_median(&course->points[first], i + 1 - first);
}

/*
 * Within its noise of where it was, or past that on the better side.  Where
 * the noise was not yet known, two thirds of the way back will do.
 */
static bool
is_back(const struct drift *drift, const struct course *course,
    const struct change *change, double value)
{
	struct tolerance tolerance = course->points[change->found].tolerance;
	double allowed = fabs(change->value - change->baseline) / 3;
	struct change move = *change;
	struct finding finding;

	if (change->found >= YOUNG || tolerance.given)
		allowed = fmin(allowed,
		    fmax(2 * change->noise,
			tolerated(tolerance, change->baseline, HISTORY_SHARE)));
	move.value = value;
	return fabs(value - change->baseline) <= allowed ||
	    !course_finding(drift, course, &move, &finding) ||
	    finding.is_better;
}

static bool
is_accepted(const struct drift *drift, uint32_t night)
{
	return drift->accepted != NULL &&
	    night_order(drift->nights[night]->name.p, drift->accepted) <= 0;
}

/* Whether the course ends in a change for the worse, and which. */
static bool
find_open_change(const struct drift *drift, const struct course *course,
    struct finding *open)
{
	const struct change *latest = course->changes, *cause = NULL,
			    *end = latest + course->change_count;

	for (size_t i = latest->found; i < course->count; i++) {
		latest += latest + 1 < end && latest[1].found == i;
		if (cause != NULL) {
			open->value = recent_value(course, latest, i);
			/* One good night shows that an early change was noise.
			 */
			if (is_back(drift, course, cause,
				cause->found < YOUNG ? course->points[i].value :
						       open->value))
				cause = NULL;
		} else if (latest->found == i && !latest->undoes &&
		    !is_accepted(drift, course->rows[i]->sheet) &&
		    course_finding(drift, course, latest, open) &&
		    !open->is_better) {
			cause = latest;
		}
	}
	return cause != NULL;
}

static void
review(void *context, const struct course *course)
{
	struct brief *brief = context;
	size_t tonight = brief->drift->night_count - 1;
	struct finding open;

	if (course->rows[course->count - 1]->sheet != tonight ||
	    !find_open_change(brief->drift, course, &open) ||
	    open.sheet == tonight)
		return;
	if (brief->standing == 0 || size_of(&open) > size_of(&brief->worst))
		brief->worst = open;
	if (brief->standing++ == 0 || open.since < brief->since)
		brief->since = open.since;
}

static void
print_standing(const struct brief *brief)
{
	struct drift *drift = brief->drift;
	const struct archive *archive = &drift->archive;
	const struct finding *worst = &brief->worst;
	struct buffer line = {};

	for (size_t i = 0; i < archive->width; i++)
		if (is_shown(archive->columns[i]) &&
		    row_text(worst->row, i).len > 0)
			encode_cell(&line, row_text(worst->row, i), '\t');
	encode_cell(&line, archive->columns[worst->figure]->name, '\t');
	for (size_t i = 0; i < line.len; i++)
		if (line.data[i] == '\t')
			line.data[i] = ' ';
	buffer_add(&line, span_of("is "));
	buffer_add_number(&line, worst->value, drift->table->digits);
	buffer_add(&line, span_of(", was "));
	buffer_add_number(&line, worst->baseline, drift->table->digits);
	output_printf(drift->table->out, "%s: not back since %s: %.*s",
	    drift->job, drift->nights[brief->since]->name.p,
	    SPAN_ARGS(buffer_span(&line)));
	if (brief->standing > 1)
		output_printf(
		    drift->table->out, "; and %zu more", brief->standing - 1);
	output_printf(drift->table->out, "\n");
	buffer_free(&line);
	drift->reported = true;
}

static void
print_news(struct drift *drift)
{
	struct finding *news = drift->findings;
	size_t count = 0;

	for (size_t i = 0; i < drift->finding_count; i++)
		if (news[i].sheet == drift->night_count - 1)
			news[count++] = news[i];
	if (count == 0)
		return;
	qsort(news, count, sizeof(*news), worst_first);
	output_printf(drift->table->out, "%s: %s since %s\n", drift->job,
	    news->is_better ? "improved" : "drifted",
	    drift->nights[news->since]->name.p);
	findings_print(drift, news, count);
}

static void
close_brief(struct run *run)
{
	struct drift *drift = run->settings;
	struct brief brief = { .drift = drift };

	if (drift->table->digits == 0)
		drift->table->digits = BRIEF_DIGITS;
	history_replay(drift, review, &brief);
	print_news(drift);
	if (brief.standing > 0)
		print_standing(&brief);
}

const struct mode brief_mode = {
	.traits = COMPARES | TAKES_ERRORS | BRIEFS,
	.lacks = TABLE_TRAIT,
	.take = history_take,
	.close = close_brief,
};
