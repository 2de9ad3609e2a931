/* --peers: each row against the rows that differ only in some columns. */
#include "base/alloc.h"
#include "columns.h"
#include "findings.h"

enum {
	FEWEST_PEERS = 3,
	MANY_PEERS = 16,  /* so many show their spread well enough */
	FEWEST_GROUPS = 6 /* of one metric, to show its noise */
};

struct group {
	struct row_list peers;
	/* Of the figure in hand.  The median is NaN if the peers are too few.
	 */
	double median, spread;
	const struct metric *metric;
};

/* The groups that measure the same thing, such as the sizes of a sweep. */
struct metric {
	const struct group *last;
	size_t groups;
	struct stats steps;
	double noise; /* as a share of a group's median */
};

static void
take(struct run *run, struct batch *batch)
{
	archive_batch(&((struct drift *)run->settings)->archive, batch, "all");
}

/*
 * The spread rests on the middle distance, which a few outliers do not move.
 * It grows with the peers, because more of them have more chances to stray.
 */
static void
measure(struct group *group, const struct variable *figure)
{
	struct keyed *values = xcalloc(group->peers.count, sizeof(*values));
	size_t count = 0;

	for (const struct row *row = group->peers.first; row != NULL;
	    row = row->next) {
		values[count].value = row_number(row, figure->index);
		if (!isnan(values[count].value))
			count++;
		else if (figure->is_numeric &&
		    row_text(row, figure->index).len > 0)
			refuse_number(row, figure);
	}
	group->median = NAN;
	if (count >= FEWEST_PEERS) {
		group->median = median(values, count);
		for (size_t i = 0; i < count; i++)
			values[i].value = fabs(values[i].value - group->median);
		sort_by_value(values, count);
		group->spread = (4 + log(count) / 2) * values[count / 2].value;
	}
	free(values);
}

/* A peer that is slow in every group adds nothing to the steps between them. */
static void
add_steps(struct metric *metric, const struct group *group, size_t figure)
{
	const struct group *last = metric->last;

	for (const struct row *row = group->peers.first,
			      *old = last != NULL ? last->peers.first : NULL;
	    row != NULL && old != NULL; row = row->next, old = old->next) {
		double step = row_number(row, figure) / group->median -
		    row_number(old, figure) / last->median;

		if (isfinite(step))
			stats_add(&metric->steps, fabs(step), true);
	}
	metric->last = group;
	metric->groups++;
}

static void
judge_group(struct drift *drift, const struct group *group, size_t figure)
{
	double allowed = fmax(group->spread,
	    tolerated(drift->tolerance, group->median, TABLE_SHARE));

	/* A few peers may agree by chance. */
	if (group->peers.count < MANY_PEERS)
		allowed =
		    fmax(allowed, group->metric->noise * fabs(group->median));
	drift->compared++;
	for (const struct row *row = group->peers.first; row != NULL;
	    row = row->next) {
		struct finding move = { row, .figure = figure,
			.baseline = group->median,
			.value = row_number(row, figure) };

		if (fabs(move.value - move.baseline) > allowed &&
		    judge_move(drift, &move))
			findings_add(drift, move);
	}
}

static void
compare_figure(struct drift *drift, const struct keymap *groups, size_t figure)
{
	size_t column = archive_column(&drift->archive, "metric");
	struct keymap metrics = {};
	struct metric *metric;
	struct group *group;

	KEYMAP_FOREACH (group, groups) {
		measure(group, drift->archive.columns[figure]);
		group->metric = metric =
		    keymap_get(&metrics, row_text(group->peers.first, column),
			sizeof(*metric), NULL);
		if (!isnan(group->median))
			add_steps(metric, group, figure);
	}
	KEYMAP_FOREACH (metric, &metrics) {
		if (metric->groups >= FEWEST_GROUPS && metric->steps.n > 0)
			metric->noise =
			    5 * median(metric->steps.samples, metric->steps.n);
		stats_free(&metric->steps);
	}
	KEYMAP_FOREACH (group, groups)
		if (!isnan(group->median))
			judge_group(drift, group, figure);
	keymap_free(&metrics);
}

/* False if a peer has two rows in a group: they may be of two experiments. */
static bool
gather(
    struct keymap *groups, const struct archive *archive, struct sheet *sheet)
{
	struct keymap seen = {};
	struct buffer key = {};
	struct row *row;
	bool fresh = true;

	while (fresh && (row = row_list_take(&sheet->rows)) != NULL) {
		struct group *group;

		key.len = 0;
		group =
		    keymap_get(groups, key_add_row(&key, archive, row, USE_KEY),
			sizeof(*group), NULL);
		row_list_add(&group->peers, row);
		keymap_get(&seen, key_add_row(&key, archive, row, USE_LABEL), 0,
		    &fresh);
		if (!fresh)
			failure(NULL,
			    "row %u has the keys of an earlier row; name the "
			    "columns that tell them apart with --keys",
			    row->position + 1);
	}
	keymap_free(&seen);
	buffer_free(&key);
	return fresh;
}

static void
close_peers(struct run *run)
{
	struct drift *drift = run->settings;
	struct archive *archive = &drift->archive;
	struct sheet *sheet = keymap_first(&archive->sheets);
	struct keymap groups = {};

	if (sheet == NULL || !columns_take_options(drift))
		return;
	columns_decide(drift, &sheet, 1);
	columns_use(archive, "--peers", drift->peers, USE_LABEL);
	if (gather(&groups, archive, sheet))
		for (size_t i = 0; i < archive->width; i++)
			if (archive->columns[i]->use == USE_FIGURE)
				compare_figure(drift, &groups, i);
	keymap_free(&groups);
	findings_print_all(drift);
	drift_require_comparison(drift,
	    "no three rows differ only in the columns of --peers; "
	    "name source too if each peer has its own file");
}

const struct mode peers_mode = {
	.traits = COMPARES,
	.take = take,
	.close = close_peers,
};
