/* --summary: statistics of each figure, over episodes or over runs. */
#include "groups.h"

struct summary {
	struct groups groups; /* of a struct stats for each metric */
	unsigned has;	      /* the metrics that any episode had */
};

/* --per-run: what one run gives to one group. */
struct share {
	struct stats *group, stats[METRICS];
};

static void
open_summary(struct run *run)
{
	struct summary *s = run->state;

	s->groups = groups_open(run, METRICS * sizeof(struct stats));
}

static void
take(struct run *run, struct batch *batch)
{
	struct summary *s = run->state;
	struct stats *stats = group_of(&s->groups, batch);
	bool keep = s->groups.keeps_samples;
	const struct episode *e;

	if (s->groups.settings->selection.by_run) {
		struct share *share =
		    share_of(&s->groups, batch, stats, sizeof(*share));

		share->group = stats;
		stats = share->stats;
		keep = false;
	}
	for (e = batch->records; e < batch_end(batch); e++) {
		unsigned has = is_summarised(&s->groups, e) ?
		    e->has :
		    e->has & (HAS(FAILED) | HAS(ABORTED));

		s->has |= e->has;
		for (; has != 0; has &= has - 1)
			add_figure(
			    &stats[first_bit(has)], e, first_bit(has), keep);
	}
}

static void
write_summary(struct run *run)
{
	struct summary *s = run->state;
	struct groups *groups = &s->groups;
	struct share *share;
	struct stats *stats;

	KEYMAP_FOREACH (share, &groups->shares)
		for (enum metric m = RETURN; m < METRICS; m++)
			if (share->stats[m].n > 0)
				stats_add(&share->group[m],
				    stats_mean(&share->stats[m]),
				    groups->keeps_samples);
	KEYMAP_FOREACH (stats, &groups->all)
		for (enum metric m = RETURN; m < METRICS; m++)
			if (s->has & HAS(m))
				end_with_stats(groups,
				    cell_string(groups->table,
					group_row(groups, stats),
					metric_names[m]),
				    &stats[m]);
	groups_free(groups);
}

const struct mode summary_mode = { &reward_summary_layout,
	SUMMARISES | USES_RETURNS | HAS_STATS,
	.state_size = sizeof(struct summary), .open = open_summary,
	.take = take, .close = write_summary };
