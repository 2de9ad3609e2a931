/* --summary: statistics of each figure. */
#include "groups.h"

enum { RETURN, SLOWDOWN, STEPS, SIMILAR, FAILED, METRICS };

static const char *const names[] = { "return", "slowdown", "steps",
	"similarity", "failed" };

static void
take(const struct episode *episode)
{
	struct stats *stats = group_of(episode, METRICS * sizeof(*stats));

	stats_add(&stats[FAILED], episode->failed);
	if (!is_summarised(episode))
		return;
	add_figure(&stats[RETURN], episode, REWARDS, names[RETURN],
	    episode->total_return);
	add_figure(&stats[SLOWDOWN], episode, CYCLES, names[SLOWDOWN],
	    episode->slowdown);
	stats_add(&stats[STEPS], (double)episode->steps);
	add_figure(&stats[SIMILAR], episode, SIMILARITY, names[SIMILAR],
	    episode->similarity);
}

static void
end(void)
{
	struct stats *stats;

	KEYMAP_FOREACH (stats, &groups)
		for (size_t i = 0; i < METRICS; i++)
			row_end(&table,
			    stats_cells(&table,
				cell_string(&table, group_row(stats), names[i]),
				&stats[i]));
}

const struct mode summary_mode = {
	.columns = "source metric", .has_stats = true, .take = take, .end = end
};
