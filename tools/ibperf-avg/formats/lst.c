/* Lustre's "lst stat": a title for each group, then [R] and [W] lines. */
#include "log/lane.h"

enum { AVG, MIN, MAX, FIELDS };
enum { RPCS, MIB, MB, UNITS };
enum { READ, WRITE, DIRECTIONS };

static constexpr unsigned ALL_FIELDS = (1U << FIELDS) - 1;

static const char *const labels[FIELDS] = { "Avg:", "Min:", "Max:" };
static const char *const units[UNITS] = { "RPC/s", "MiB/s", "MB/s" };
static const char *const metrics[2][DIRECTIONS][FIELDS] = {
	{ { "read", "read_min", "read_max" },
	    { "write", "write_min", "write_max" } },
	{ { "read_rate", "read_rate_min", "read_rate_max" },
	    { "write_rate", "write_rate_min", "write_rate_max" } },
};

struct result {
	unsigned fields; /* a bit for each that is there */
	unsigned unit;
	struct decimal values[FIELDS];
	bool finite;
};

struct group {
	struct line_kind {
		unsigned fields, unit; /* that the figures were named for */
		struct figure *figures[FIELDS];
	} kinds[2][DIRECTIONS];
};

struct lst {
	struct keymap groups;
	struct group *group;
	unsigned due;	 /* a bit for each line that the group may print */
	size_t untitled; /* how many groups --groups has named */
	unsigned last_fields;
	struct experiment experiment; /* its own: lst runs beside other tests */
};

bool
lst_unit_is_ambiguous(struct span test, struct span unit)
{
	return span_is(test, lst_producer.test) && span_is(unit, units[MB]);
}

static unsigned
line_bit(bool is_rate, unsigned direction)
{
	return 1U << (DIRECTIONS * is_rate + direction);
}

/* The name may hold brackets of its own, as 192.0.2.[1-4]@o2ib does. */
[[gnu::always_inline]] static inline bool
take_title(struct lst *lst, struct span *line)
{
	struct span rest = *line;
	size_t depth = 1;
	bool is_rate = span_take(&rest, "[LNet Rates of ");

	if (!is_rate && !span_take(&rest, "[LNet Bandwidth of "))
		return false;
	for (size_t i = 0; i < rest.len; i++) {
		depth += rest.p[i] == '[';
		if (rest.p[i] == ']' && --depth == 0) {
			lst->group =
			    keymap_get(&lst->groups, (struct span){ rest.p, i },
				sizeof(struct group), NULL);
			lst->due =
			    line_bit(is_rate, READ) | line_bit(is_rate, WRITE);
			*line = span_from(rest, i + 1);
			return true;
		}
	}
	return false;
}

static bool
read_bad_title(struct lane *lane, struct lst *lst, struct span *line)
{
	if (!span_starts(*line, "[LNet B") && !span_starts(*line, "[LNet R") &&
	    !(lane->reader->in->unterminated &&
		span_is_start_of(*line, "[LNet ")))
		return false;
	lane_bad_line(lane, "lst title", *line);
	lst->due = 0;
	line->len = 0;
	return true;
}

/* Without titles, a kind of line that comes again starts the next group. */
static bool
take_next_group(struct lane *lane, struct lst *lst, struct span line)
{
	const struct settings *settings = lane->reader->settings;

	if (settings->group_count == 0) {
		lane_damage(lane,
		    "no [LNet ...] title says whose line this is; name the "
		    "groups with --groups",
		    line);
		return false;
	}
	lst->group = keymap_get(&lst->groups,
	    settings->groups[lst->untitled++ % settings->group_count],
	    sizeof(struct group), NULL);
	lst->due = ~0U;
	return true;
}

[[gnu::always_inline]] static inline bool
take_unit(struct span *rest, unsigned *unit)
{
	*rest = span_trim_left(*rest);
#pragma GCC unroll 3
	for (*unit = 0; *unit < UNITS; ++*unit)
		if (span_take(rest, units[*unit]))
			return true;
	return false;
}

[[gnu::always_inline]] static inline bool
take_fields(struct span *rest, struct result *row)
{
#pragma GCC unroll 3
	for (unsigned i = 0; i < FIELDS; i++) {
		unsigned unit;

		if (!take_label(rest, labels[i])) {
			row->values[i] = (struct decimal){ .p = rest->p };
			continue;
		}
		*rest = span_trim_left(*rest);
		if (!take_figure(rest, &row->values[i]) ||
		    !take_unit(rest, &unit) ||
		    (row->fields != 0 && unit != row->unit))
			return false;
		row->unit = unit;
		row->fields |= 1U << i;
		row->finite &= is_finite(row->values[i]);
	}
	return row->fields != 0;
}

/* Options choose the fields, so only the line before shows one missing. */
static bool
is_whole(const struct lane *lane, const struct lst *lst,
    const struct result *row, struct span rest)
{
	if (row->fields == ALL_FIELDS)
		return true;
	if (rest.len > 0)
		return row->fields == lst->last_fields &&
		    span_first(span_trim_left(rest)) != 'M';
	return !lane_is_cut(lane, rest) ||
	    (lst->last_fields & ~row->fields) == 0;
}

[[gnu::always_inline]] static inline bool
parse_row(
    struct lane *lane, struct lst *lst, struct span *rest, struct result *row)
{
	row->fields = row->unit = 0;
	row->finite = true;
	*rest = span_from(*rest, strlen("[R"));
	return span_take(rest, "]") && take_fields(rest, row) &&
	    is_whole(lane, lst, row, *rest);
}

static void
name_figures(struct lane *lane, struct lst *lst, struct line_kind *kind,
    unsigned direction, const struct result *row)
{
	*kind = (struct line_kind){ .fields = row->fields, .unit = row->unit };
	lst->experiment.producer = &lst_producer;
	buffer_set(&lst->experiment.settings[0], keymap_key(lst->group));
	for (unsigned i = 0; i < FIELDS; i++)
		if (row->fields >> i & 1)
			kind->figures[i] =
			    lane_figure_of(lane, &lst->experiment,
				metrics[row->unit == RPCS][direction][i],
				units[row->unit],
				i == AVG || !(row->fields >> AVG & 1));
}

[[gnu::always_inline]] static inline void
report_row(struct lane *lane, struct lst *lst, unsigned direction,
    const struct result *row)
{
	struct line_kind *kind =
	    &lst->group->kinds[row->unit == RPCS][direction];

	if (kind->fields != row->fields || kind->unit != row->unit)
		name_figures(lane, lst, kind, direction, row);
#pragma GCC unroll 3
	for (unsigned i = 0; i < FIELDS; i++)
		lane_report(lane, kind->figures[i], NO_SIZE, row->values[i]);
}

/* Other programs' logs mark warnings with [W]. */
static bool
starts_as_row(const struct lane *lane, const struct lst *lst,
    unsigned direction, struct span line)
{
	struct span rest =
	    line.len > 3 ? span_trim_left(span_from(line, 3)) : NO_SPAN;

	if (line.len > 2 && line.p[2] != ']')
		return false;
	for (unsigned i = 0; i < FIELDS; i++)
		if (span_starts(rest, labels[i]) ||
		    (lst->group != NULL && span_is_start_of(rest, labels[i])))
			return true;
	return !lane->reader->in->unterminated &&
	    span_find(rest, "/s") != NULL &&
	    (lst->due &
		(line_bit(false, direction) | line_bit(true, direction))) != 0;
}

[[gnu::always_inline]] static inline bool
read_row(struct lane *lane, struct lst *lst, struct span *line)
{
	unsigned direction = line->p[1] == 'W' ? WRITE : READ, bit;
	struct span rest = *line;
	struct result row;

	if (!parse_row(lane, lst, &rest, &row)) {
		if (!starts_as_row(lane, lst, direction, *line))
			return false;
		lane_bad_line(lane, "lst line", *line);
		/* It still takes its turn, or --groups would lose count. */
		row = (struct result){
			.unit = span_find(*line, "RPC") != NULL ? RPCS : MIB,
			.finite = true
		};
		rest.len = 0;
		if (lane->reader->settings->group_count == 0) {
			*line = rest;
			return true;
		}
	}
	bit = line_bit(row.unit == RPCS, direction);
	if ((lst->due & bit) != 0 || take_next_group(lane, lst, *line)) {
		if (!row.finite)
			lane_not_finite(lane, *line);
		lst->due &= ~bit;
		report_row(lane, lst, direction, &row);
	}
	lst->last_fields = row.fields != 0 ? row.fields : lst->last_fields;
	*line = rest;
	return true;
}

/* Other programs fail to stat files, which they name by path or in quotes. */
static bool
is_stat_failure(struct span line)
{
	struct span name;

	span_take(&line, "Failed to stat ");
	name = span_word(&line);
	return span_is(name, "on") ||
	    (span_last(name) == ':' && !is_one_of(name.p[0], "'\"") &&
		(!span_has(name, '/') || span_has(name, '@')));
}

HOT_LOOP static bool
read_line(struct lane *lane, void *state, struct span *line)
{
	if (line->p[0] == '[')
		return line->p[1] == 'L' ? take_title(state, line) ||
			read_bad_title(lane, state, line) :
					   read_row(lane, state, line);
	if (line->p[0] == 'F' && !is_stat_failure(*line))
		return false;
	lane_damage(lane, "the means lack some nodes or intervals", *line);
	line->len = 0;
	return true;
}

static void
end(struct lane *, void *state)
{
	struct lst *lst = state;

	keymap_free(&lst->groups);
	experiment_free(&lst->experiment);
}

const struct producer lst_producer = {
	.markers = { "[L", "[R", "[W", "Failed to stat ",
	    "Group is changed, re-run" },
	.test = "lst",
	.state_size = sizeof(struct lst),
	.read = read_line,
	.end = end,
};
