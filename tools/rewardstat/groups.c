#include <math.h>

#include "groups.h"
#include "logname.h"
#include "tags.h"

enum grouping grouping;
struct keymap groups;

static void *
group_named(struct span tags, struct span source, size_t size)
{
	static struct origin name;

	if (grouping == BY_ALL)
		source = span_of("all");
	else if (grouping == BY_PROGRAM && program_of(source).len > 0)
		source = program_of(source);
	origin_set(&name, tags, source, NO_SPAN);
	return keymap_get(&groups, buffer_span(&name.key), size, NULL);
}

void *
group_of(const struct episode *episode, size_t size)
{
	static uint64_t serial;
	static void *group;

	if (episode->origin->serial != serial) {
		serial = episode->origin->serial;
		group = group_named(
		    episode->origin->tags, episode->origin->source, size);
	}
	return group;
}

void
groups_ensure_one(size_t size)
{
	if (grouping == BY_ALL && keymap_count(&groups) == 0)
		group_named(tags_absent(), NO_SPAN, size);
}

char *
group_row(const void *group)
{
	struct span key = keymap_key(group);
	char *p = row_begin(&table, take_part(&key));

	return cell_text(&table, p, take_part(&key));
}

void
add_figure(struct stats *stats, const struct episode *episode, enum field field,
    const char *name, double value)
{
	struct place at = place_of(episode, field);

	if (isfinite(value))
		stats_add(stats, value);
	else
		damage(&at, "%s: the %s is %s, and is left out",
		    field_names[field], name, isnan(value) ? "nan" : "inf");
}
