/* --curve: a figure for each episode number, or for each bin of steps. */
#include <sys/endian.h>

#include "groups.h"

enum { STRETCH = 16 };

/* Neighbouring points share a key, which saves most look-ups. */
struct stretch {
	uint64_t first;
	struct stats points[STRETCH];
};

struct line {
	struct keymap stretches;
	struct stretch *latest;
};

/* --bin: what one run gives to the bin that it has reached. */
struct share {
	struct line *line;
	uint64_t bin;
	struct stats stats;
};

struct curve {
	struct groups lines;
	size_t point_count;
};

static void
open_curve(struct run *run)
{
	struct curve *c = run->state;

	c->lines = groups_open(run, sizeof(struct line));
}

static struct stats *
point_at(struct curve *c, struct line *line, uint64_t x)
{
	uint64_t first = x - x % STRETCH;
	char key[sizeof(first)];

	if (line->latest == NULL || line->latest->first != first) {
		be64enc(key, first); /* so that bytewise order is numeric */
		line->latest = keymap_get(&line->stretches,
		    (struct span){ key, sizeof(key) }, sizeof(struct stretch),
		    NULL);
		line->latest->first = first;
	}
	if (line->latest->points[x - first].n == 0)
		keymap_check_limit(c->point_count++);
	return &line->latest->points[x - first];
}

static void
take_by_episode(struct run *run, struct batch *batch)
{
	struct curve *c = run->state;
	struct line *line = group_of(&c->lines, batch);
	const struct episode *e;

	for (e = batch->records; e < batch_end(batch); e++)
		if (is_summarised(&c->lines, e))
			add_figure(point_at(c, line, e->number), e,
			    c->lines.settings->metric, c->lines.keeps_samples);
}

static void
end_bin(struct curve *c, struct share *share)
{
	if (share->stats.n > 0)
		stats_add(point_at(c, share->line, share->bin),
		    stats_mean(&share->stats), c->lines.keeps_samples);
	share->stats = (struct stats){};
}

static void
take_by_step(struct run *run, struct batch *batch)
{
	struct curve *c = run->state;
	struct line *line = group_of(&c->lines, batch);
	struct share *share = share_of(&c->lines, batch, line, sizeof(*share));
	uint64_t width = c->lines.settings->bin;
	const struct episode *e;

	share->line = line;
	for (e = batch->records; e < batch_end(batch); e++) {
		if (e->run_steps > share->bin * width) {
			end_bin(c, share);
			share->bin = (e->run_steps - 1) / width + 1;
		}
		if (is_summarised(&c->lines, e))
			add_figure(
			    &share->stats, e, c->lines.settings->metric, false);
	}
}

static void
write_point(struct curve *c, struct line *line, uint64_t x, struct stats *point)
{
	uint64_t width = c->lines.settings->bin;
	char *p = group_row(&c->lines, line);

	end_with_stats(&c->lines,
	    cell_uint(c->lines.table, p, width > 0 ? x * width : x), point);
}

static void
write_curve(struct run *run)
{
	struct curve *c = run->state;
	struct stretch *s;
	struct share *share;
	struct line *line;

	KEYMAP_FOREACH (share, &c->lines.shares)
		end_bin(c, share);
	KEYMAP_FOREACH (line, &c->lines.all) {
		keymap_sort(&line->stretches);
		KEYMAP_FOREACH (s, &line->stretches)
			for (size_t i = 0; i < STRETCH; i++)
				if (s->points[i].n > 0)
					write_point(c, line, s->first + i,
					    &s->points[i]);
		keymap_free(&line->stretches);
	}
	groups_free(&c->lines);
}

const struct mode curve_mode = { &episode_curve_layout,
	SUMMARISES | USES_RETURNS | HAS_STATS | IS_CURVE,
	.state_size = sizeof(struct curve), .open = open_curve,
	.take = take_by_episode, .close = write_curve };
const struct mode binned_curve_mode = { &step_curve_layout,
	.state_size = sizeof(struct curve), .open = open_curve,
	.take = take_by_step, .close = write_curve };
