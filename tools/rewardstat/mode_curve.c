/* --curve: the return of each episode number, across inputs. */
#include <sys/endian.h>

#include "groups.h"

/* Neighbouring episodes share a key, which saves most look-ups. */
struct stretch {
	const void *group;
	uint64_t first;
	struct stats points[8];
};

static struct keymap stretches;
static size_t point_count;

static struct stats *
point_of(const uint32_t *rank, uint64_t episode)
{
	static struct stretch *stretch;
	uint64_t first = episode - episode % COUNT(stretch->points);
	char key[sizeof(*rank) + sizeof(first)];

	if (stretch == NULL || stretch->group != rank ||
	    stretch->first != first) {
		/* Big-endian, so that bytewise order is numeric. */
		be32enc(key, *rank);
		be64enc(key + sizeof(*rank), first);
		stretch = keymap_get(&stretches,
		    (struct span){ key, sizeof(key) }, sizeof(*stretch), NULL);
		stretch->group = rank;
		stretch->first = first;
	}
	return &stretch->points[episode - first];
}

static void
take(const struct episode *episode)
{
	uint32_t *rank = group_of(episode, sizeof(*rank));
	struct stats *point;

	if (*rank == 0)
		*rank = (uint32_t)keymap_count(&groups);
	if (!is_summarised(episode))
		return;
	if ((point = point_of(rank, episode->number))->n == 0)
		keymap_check_limit(point_count++);
	add_figure(point, episode, REWARDS, "return", episode->total_return);
}

static void
end(void)
{
	struct stretch *stretch;

	keymap_sort(&stretches);
	KEYMAP_FOREACH (stretch, &stretches)
		for (size_t i = 0; i < COUNT(stretch->points); i++)
			if (stretch->points[i].n > 0)
				row_end(&table,
				    stats_cells(&table,
					cell_uint(&table,
					    group_row(stretch->group),
					    stretch->first + i),
					&stretch->points[i]));
}

const struct mode curve_mode = {
	.columns = "source episode", .has_stats = true, .take = take, .end = end
};
