#include "table/roles.h"
#include "number/parse.h"

#define ROLE_BIT(role) (1U << (role))

struct names {
	const struct span *at;
	size_t count;
};

static enum role
role_in(const struct layout *layout, struct span name)
{
	int column = layout_column(layout, name);

	return column >= 0 ? layout->columns[column].role : ROLE_UNKNOWN;
}

static bool
shows_figure(const struct layout *layout, struct names names)
{
	for (size_t i = 0; i < names.count; i++)
		if (role_in(layout, names.at[i]) == ROLE_FIGURE)
			return true;
	return false;
}

/* The roles that the suite's tables give a name, a bit for each. */
static unsigned
known_roles(struct span name)
{
	unsigned roles = 0;

	for (const struct layout *const *each = layouts; *each != NULL; each++)
		roles |= ROLE_BIT(role_in(*each, name));
	return roles & ~ROLE_BIT(ROLE_UNKNOWN);
}

/* A tag may be named like a key, as "host" is, but stands before "source". */
static size_t
source_place(struct names names)
{
	for (size_t i = 0; i < names.count; i++)
		if (span_is_any_case(names.at[i], "source"))
			return i;
	return 0;
}

/* Without a figure, "first" or "max" may be anything: only sure keys count. */
static size_t
count_matches(const struct layout *layout, struct names names)
{
	bool is_sure = shows_figure(layout, names), has_key = false;
	size_t matches = 0;

	for (size_t i = is_sure ? 0 : source_place(names); i < names.count;
	    i++) {
		int column = layout_column(layout, names.at[i]);

		if (column < 0 ||
		    (!is_sure &&
			known_roles(names.at[i]) != ROLE_BIT(ROLE_KEY)))
			continue;
		matches++;
		has_key |=
		    column == 0 || layout->columns[column].role == ROLE_KEY;
	}
	return has_key ? matches : 0;
}

static bool
is_percentile(struct span name)
{
	double percent;

	return span_take(&name, "p") && parse_double(name, &percent);
}

/* "max" says little beside a mean.  Anywhere else it may be the result. */
static bool
is_incidental(struct span name, struct names names)
{
	for (const struct layout *const *each = layouts; *each != NULL; each++)
		if (role_in(*each, name) == ROLE_INCIDENTAL &&
		    shows_figure(*each, names))
			return true;
	return span_is_any_case(name, "n") ||
	    span_is_any_case(name, "stddev") || span_is_any_case(name, "line");
}

/* The role of a name that the table's own layout does not settle. */
static enum role
role_by_name(struct span name, struct names names, bool in_front)
{
	unsigned known = known_roles(name);

	if (is_row_number_name(name))
		return ROLE_IGNORED;
	if (role_in(&interval_layout, name) != ROLE_UNKNOWN &&
	    shows_figure(&interval_layout, names))
		return role_in(&interval_layout, name);
	if (is_percentile(name))
		return ROLE_FIGURE;
	if (in_front && !(known & ROLE_BIT(ROLE_FIGURE)))
		return ROLE_TAG;
	if (known == ROLE_BIT(ROLE_KEY))
		return ROLE_KEY;
	if (is_incidental(name, names))
		return ROLE_INCIDENTAL;
	return known & ROLE_BIT(ROLE_FIGURE) ? ROLE_FIGURE : ROLE_UNKNOWN;
}

const struct layout *
roles_assign(const struct span *at, size_t count, enum role *roles)
{
	struct names names = { at, count };
	const struct layout *best = NULL;
	size_t most = 0, matches;
	bool in_front, is_sure;

	for (const struct layout *const *each = layouts; *each != NULL; each++)
		if ((matches = count_matches(*each, names)) > most) {
			most = matches;
			best = *each;
		}
	in_front = best != NULL;
	is_sure = best != NULL && shows_figure(best, names);
	for (size_t i = 0; i < count; i++) {
		in_front = in_front && role_in(best, at[i]) == ROLE_UNKNOWN;
		roles[i] = is_sure ? role_in(best, at[i]) : ROLE_UNKNOWN;
		if (roles[i] == ROLE_UNKNOWN)
			roles[i] = role_by_name(at[i], names, in_front);
	}
	return best;
}

struct span
usual_name(struct span name)
{
	int column;

	for (const struct layout *const *each = layouts; *each != NULL; each++)
		if ((column = layout_column(*each, name)) >= 0)
			return span_of((*each)->columns[column].name);
	return span_is_any_case(name, "night") ? span_of("night") : name;
}
