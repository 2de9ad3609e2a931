/* Lustre's "lst stat": a title for each group, then [R] and [W] lines. */
#include "producer.h"

enum { AVG, MIN, MAX, FIELDS };
enum { RPCS, MIB, MB, UNITS };
enum { READ, WRITE, DIRECTIONS };

#define ALL_FIELDS ((1U << FIELDS) - 1)

static const char *const labels[FIELDS] = { "Avg:", "Min:", "Max:" };
static const char *const units[UNITS] = { "RPC/s", "MiB/s", "MB/s" };
static const char *const metrics[2][DIRECTIONS][FIELDS] = {
	{ { "read", "read_min", "read_max" },
	    { "write", "write_min", "write_max" } },
	{ { "read_rate", "read_rate_min", "read_rate_max" },
	    { "write_rate", "write_rate_min", "write_rate_max" } },
};

struct row {
	unsigned fields; /* a bit for each that is there */
	unsigned unit;
	struct decimal values[FIELDS];
	bool finite;
};

struct group {
	struct line_kind {
		unsigned fields, unit; /* that the figures were named for */
		struct figure figures[FIELDS];
	} kinds[2][DIRECTIONS];
};

struct lst {
	struct keymap groups;
	struct keymap titles; /* of struct title, by the whole line */
	struct group *group;
	unsigned due;	 /* a bit for each line that the group may print */
	size_t untitled; /* how many groups --groups has named */
	unsigned last_fields;
	struct shapes shapes;
};

struct title {
	struct group *group;
	bool is_rate;
};

static unsigned
line_bit(bool is_rate, unsigned direction)
{
	return 1U << (DIRECTIONS * is_rate + direction);
}

/* The name may hold brackets of its own, as 192.0.2.[1-4]@o2ib does. */
static bool
take_title(struct lst *lst, struct span *line, struct title *title)
{
	struct span rest = *line;
	size_t depth = 1;

	span_take(&rest, "[LNet");
	title->is_rate = take_label(&rest, "Rates");
	if ((!title->is_rate && !take_label(&rest, "Bandwidth")) ||
	    !take_label(&rest, "of"))
		return false;
	rest = span_trim_left(rest);
	for (size_t i = 0; i < rest.len; i++) {
		depth += rest.p[i] == '[';
		if (rest.p[i] == ']' && --depth == 0) {
			title->group =
			    keymap_get(&lst->groups, (struct span){ rest.p, i },
				sizeof(struct group), NULL);
			*line = span_from(rest, i + 1);
			return true;
		}
	}
	return false;
}

static bool
read_title(struct lane *lane, struct lst *lst, struct span *line)
{
	struct title *title = keymap_find(&lst->titles, *line), parsed;
	struct span whole = *line;

	if (title != NULL)
		line->len = 0;
	else if (take_title(lst, line, &parsed)) {
		title = line->len == 0 ?
		    keymap_get(&lst->titles, whole, sizeof(*title), NULL) :
		    &parsed;
		*title = parsed;
	} else if (span_starts(whole, "[LNet B") ||
	    span_starts(whole, "[LNet R") ||
	    (lane->registry->in->unterminated &&
		span_is_start_of(whole, "[LNet "))) {
		lane_bad_line(lane, "lst title", whole);
		lst->due = 0;
		line->len = 0;
		return true;
	} else
		return false;
	lst->group = title->group;
	lst->due =
	    line_bit(title->is_rate, READ) | line_bit(title->is_rate, WRITE);
	return true;
}

/* Without titles, a kind of line that comes again starts the next group. */
static bool
take_next_group(struct lane *lane, struct lst *lst, struct span line)
{
	const struct request *request = lane->registry->request;

	if (request->group_count == 0) {
		damage(lane->place,
		    "no [LNet ...] title says whose line this is; name the "
		    "groups with --groups: %s",
		    quote(line));
		return false;
	}
	lst->group = keymap_get(&lst->groups,
	    request->groups[lst->untitled++ % request->group_count],
	    sizeof(struct group), NULL);
	lst->due = ~0U;
	return true;
}

static bool
take_unit(struct span *rest, unsigned *unit)
{
	*rest = span_trim_left(*rest);
	for (*unit = 0; *unit < UNITS; ++*unit)
		if (span_take(rest, units[*unit]))
			return true;
	return false;
}

static bool
take_row(struct span *rest, struct row *row)
{
	for (unsigned i = 0; i < FIELDS; i++) {
		unsigned unit;

		if (!take_label(rest, labels[i]))
			continue;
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
is_whole(const struct lane *lane, const struct lst *lst, const struct row *row,
    struct span rest)
{
	if (row->fields == ALL_FIELDS)
		return true;
	if (rest.len > 0)
		return row->fields == lst->last_fields &&
		    span_first(span_trim_left(rest)) != 'M';
	return !lane_is_cut(lane, rest) ||
	    (lst->last_fields & ~row->fields) == 0;
}

static bool
parse_row(struct lane *lane, struct lst *lst, struct span line,
    struct span *rest, struct row *row)
{
	*row = (struct row){ .values = { { .p = line.p }, { .p = line.p },
				 { .p = line.p } },
		.finite = true };
	*rest = span_from(line, 2);
	if (!span_take(rest, "]") || !take_row(rest, row) ||
	    !is_whole(lane, lst, row, *rest))
		return false;
	if (rest->len == 0 && row->finite)
		shapes_add(&lst->shapes, line, row->values, FIELDS,
		    row->unit << FIELDS | row->fields);
	return true;
}

static inline bool
recall_row(
    struct lane *lane, struct lst *lst, struct span line, struct row *row)
{
	const struct shape *shape = shapes_find(&lst->shapes, line);

	if (shape == NULL || lane->registry->in->unterminated)
		return false;
	row->fields = shape->note & ALL_FIELDS;
	row->unit = shape->note >> FIELDS;
	row->finite = true;
#pragma GCC unroll 3
	for (unsigned i = 0; i < FIELDS; i++)
		row->values[i] = shape_figure(shape, line, i);
	return true;
}

static void
report_row(struct lane *lane, struct group *group, unsigned direction,
    const struct row *row)
{
	struct line_kind *kind = &group->kinds[row->unit == RPCS][direction];

	if (kind->fields != row->fields || kind->unit != row->unit) {
		*kind = (struct line_kind){ .fields = row->fields,
			.unit = row->unit };
		for (unsigned i = 0; i < FIELDS; i++)
			if (row->fields >> i & 1)
				kind->figures[i] = lane_figure(lane,
				    (struct label){ .test = span_of("lst"),
					.series = keymap_key(group),
					.metric = span_of(metrics[row->unit ==
					    RPCS][direction][i]),
					.unit = span_of(units[row->unit]) },
				    i == AVG || !(row->fields >> AVG & 1));
	}
#pragma GCC unroll 3
	for (unsigned i = 0; i < FIELDS; i++)
		lane_report(lane, &kind->figures[i], NO_SIZE, row->values[i]);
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
	return !lane->registry->in->unterminated &&
	    span_find(rest, "/s") != NULL &&
	    (lst->due &
		(line_bit(false, direction) | line_bit(true, direction))) != 0;
}

static bool
read_row(struct lane *lane, struct lst *lst, struct span *line)
{
	unsigned direction = line->p[1] == 'W' ? WRITE : READ, bit;
	struct span rest = span_from(*line, line->len);
	struct row row;

	if (!recall_row(lane, lst, *line, &row) &&
	    !parse_row(lane, lst, *line, &rest, &row)) {
		if (!starts_as_row(lane, lst, direction, *line))
			return false;
		lane_bad_line(lane, "lst line", *line);
		/* It still takes its turn, or --groups would lose count. */
		row = (struct row){
			.unit = span_find(*line, "RPC") != NULL ? RPCS : MIB,
			.finite = true
		};
		rest.len = 0;
		if (lane->registry->request->group_count == 0) {
			*line = rest;
			return true;
		}
	}
	bit = line_bit(row.unit == RPCS, direction);
	if ((lst->due & bit) != 0 || take_next_group(lane, lst, *line)) {
		if (!row.finite)
			lane_not_finite(lane, *line);
		lst->due &= ~bit;
		report_row(lane, lst->group, direction, &row);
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

static HOT_LOOP bool
read_line(struct lane *lane, void *state, struct span *line)
{
	if (line->p[0] == '[')
		return line->p[1] == 'L' ? read_title(lane, state, line) :
					   read_row(lane, state, line);
	if (!is_stat_failure(*line))
		return false;
	damage(lane->place, "the means lack some nodes or intervals: %s",
	    quote(*line));
	line->len = 0;
	return true;
}

static void
end(struct lane *lane __attribute__((unused)), void *state)
{
	struct lst *lst = state;

	keymap_free(&lst->groups);
	keymap_free(&lst->titles);
	shapes_free(&lst->shapes);
}

const struct producer lst_producer = {
	.markers = { "[L", "[R", "[W", "Failed to stat " },
	.state_size = sizeof(struct lst),
	.read = read_line,
	.end = end,
};
