/* --curve: the return of each episode number, across inputs. */
#include <sys/endian.h>

#include "groups.h"

struct point {
	const void *group;
	uint64_t episode;
	struct stats stats;
};

static struct keymap points;

static void
take(const struct episode *episode)
{
	uint32_t *rank = group_of(episode, sizeof(*rank));
	char key[sizeof(*rank) + sizeof(episode->number)];
	struct point *point;

	if (*rank == 0)
		*rank = (uint32_t)keymap_count(&groups);
	if (!is_summarised(episode))
		return;
	/* Big-endian, so that bytewise order is numeric. */
	be32enc(key, *rank);
	be64enc(key + sizeof(*rank), episode->number);
	point = keymap_get(
	    &points, (struct span){ key, sizeof(key) }, sizeof(*point), NULL);
	point->group = rank;
	point->episode = episode->number;
	add_figure(
	    &point->stats, episode, REWARDS, "return", episode->total_return);
}

static void
end(void)
{
	struct point *point;

	keymap_sort(&points);
	KEYMAP_FOREACH (point, &points) {
		char *p =
		    cell_uint(&table, group_row(point->group), point->episode);

		row_end(&table, stats_cells(&table, p, &point->stats));
	}
}

const struct mode curve_mode = {
	.columns = "source episode", .has_stats = true, .take = take, .end = end
};
