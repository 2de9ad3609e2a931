/*
 * A benchmark log.  Each line goes to its writer's lane: first as a row of the
 * table that is open there, else to the producer whose marker it holds.
 */
#include "io/lines.h"
#include "log/columns.h"
#include "log/prefix.h"
#include "log/writer.h"
#include "reader.h"

enum { TAGS_MAX = 4 }; /* on one line */

struct log {
	const struct markers *markers;
	struct lane untagged;
	size_t lane_count;
	bool is_numbered; /* by grep -n */
	struct lane *latest_table;
	struct buffer mended; /* a glued line, behind its outer tags */
};

static struct lane *
add_lane(struct log *log, struct lane *parent, struct writer writer)
{
	struct lane *lane =
	    keymap_get(&parent->children, writer.tag, sizeof(*lane), NULL);
	struct span tag = keymap_key(lane);
	bool is_home = !parent->has_host &&
	    (writer.is_host ||
		(parent->reader->settings->hosts && parent->parent == NULL));

	keymap_check_limit(log->lane_count++);
	lane->reader = parent->reader;
	lane->parent = parent;
	lane->home = is_home ? lane : parent->home;
	lane->has_host = parent->has_host || writer.is_host;
	lane->name = is_home || parent->parent == NULL ?
	    span_from(tag, tag.len - writer.name.len) :
	    parent->name;
	return lane;
}

/* The lane of the tags in text; without may_add, of those that are known. */
[[gnu::always_inline]] static inline struct lane *
find_lane(struct log *log, struct span text, bool may_add)
{
	struct lane *lane = &log->untagged, *child;

	if (log->is_numbered)
		text = span_from(text, leading_digits(text));
	for (int depth = 0; depth < TAGS_MAX && text.len > 1 &&
	    (may_add || lane->children.entries != NULL);
	    depth++, lane = child) {
		struct writer writer = take_writer(&text, depth == 0);

		if (writer.tag.len == 0)
			break;
		if ((child = keymap_find(&lane->children, writer.tag)) != NULL)
			continue;
		if (!may_add)
			break;
		child = add_lane(log, lane, writer);
	}
	return lane;
}

/* Ends body where a second line starts in it, and returns that. */
[[gnu::always_inline]] static inline struct span
split_glued(struct span prefix, struct span *body, size_t *outer)
{
	const char *end = span_end(*body), *second = end;

	if (prefix_may_repeat(prefix))
		second = prefix_repeat(prefix, *body, outer);
	*body = span_trim(span_between(body->p, second));
	return span_between(second, end);
}

/* The first glued line is copied; later ones have room before them. */
static struct span
mend_glued(struct log *log, struct span outer, struct span line)
{
	struct buffer *b = &log->mended;

	if (b->len == 0 || span_end(line) != b->data + b->len) {
		buffer_set(b, outer);
		buffer_add(b, line);
		return buffer_span(b);
	}
	line.len += outer.len;
	line.p = memmove(b->data + b->len - line.len, outer.p, outer.len);
	return line;
}

/* Field by field: copied whole, a span just written stalls the processor. */
[[gnu::always_inline]] static inline void
leave_rest(struct log *log, struct span *line, size_t outer, struct span second,
    struct span body)
{
	if (second.len > 0 && outer > 0)
		second =
		    mend_glued(log, (struct span){ line->p, outer }, second);
	line->len = second.len > 0 ? second.len : body.len;
	if (line->len > 0)
		line->p = second.len > 0 ? second.p : body.p;
}

[[gnu::always_inline]] static inline bool
read_row_of(struct log *log, struct lane *lane, struct span *line)
{
	struct span model = buffer_span(&lane->prefix), prefix = { line->p, 0 },
		    body, second;
	size_t outer = 0;

	if (!lane->table_is_open ||
	    (model.len > 0 && !prefix_matches(model, *line, &prefix)))
		return false;
	body = span_from(*line, prefix.len);
	second = split_glued(prefix, &body, &outer);
	if (body.len == 0 && second.len == 0)
		line->len = 0;
	else if (body.len == 0 ||
	    lane->experiment.producer->read_row(lane, lane->owner_state, &body))
		leave_rest(log, line, outer, second, body);
	else
		return false;
	return true;
}

static size_t
numbers_at_end(struct span line)
{
	struct span word;
	size_t numbers = 0;

	while ((word = span_word(&line)).len > 0)
		numbers = is_number(word) ? numbers + 1 : 0;
	return numbers;
}

/* A row must not be lost without a word because its prefix is odd. */
static void
check_stray_row(struct log *log, struct lane *own, struct span line)
{
	struct lane *lane = own->table_is_open ? own : log->latest_table;
	struct span prefix;

	if (lane->prefix.len == 0 || !is_digit(span_last(line)) ||
	    !lane->table_is_open || lane->row_width < 2)
		return;
	if (prefix_matches(buffer_span(&lane->prefix), line, &prefix)) {
		struct span body = span_from(line, prefix.len);

		if (lane != own && lane->row_width >= WIDE_TABLE &&
		    is_whole_number(span_word(&body)) &&
		    numbers_at_end(body) + 1 == lane->row_width)
			lane_damage(
			    own, "a row whose writer printed no header", line);
	} else if (prefix.len > 0 && !lane->interrupted &&
	    numbers_at_end(line) == lane->row_width)
		lane_damage(own,
		    "a row whose prefix is not shaped like its header's", line);
}

/* What looks like a tag may be part of a row, so outer lanes are tried too. */
[[gnu::always_inline]] static inline bool
read_row(struct log *log, struct lane **found, struct span *line)
{
	struct lane *own = log->lane_count > 0 ? find_lane(log, *line, false) :
						 &log->untagged,
		    *lane = own;

	do
		if (read_row_of(log, lane, line)) {
			*found = lane;
			return true;
		}
	while ((lane = lane->parent) != NULL);
	check_stray_row(log, own, *line);
	/* The text that is glued to a row does not interrupt its table. */
	own->interrupted |= *found == NULL;
	return false;
}

static const char *
word_before(const char *start, const char *p)
{
	while (p > start && is_blank(p[-1]))
		p--;
	while (
	    p > start && (is_letter(p[-1]) || is_digit(p[-1]) || p[-1] == '_'))
		p--;
	return p;
}

[[gnu::always_inline]] static inline bool
read_marked(struct log *log, struct lane **found, struct span *line,
    const char *at, const struct marker *marker)
{
	struct span body = span_between(at, span_end(*line)),
		    prefix = { at, 0 }, second = NO_SPAN;
	size_t outer = 0;
	struct lane *lane = &log->untagged;
	void *state;

	if (!marker_matches(marker, body))
		return false;
	if (marker->kind == SECOND_WORD)
		body = span_between(word_before(line->p, at), span_end(*line));
	if (body.p > line->p) {
		lane = find_lane(log, span_between(line->p, body.p), true);
		prefix = span_trim(span_between(line->p, body.p));
		second = split_glued(
		    span_between(line->p, span_end(prefix)), &body, &outer);
	}
	if (lane == &log->untagged && *found != NULL)
		lane = *found;
	if (marker->kind == STARTS_FAILURE) {
		lane_damage(lane, "a failed run", body);
		body.len = 0;
	} else {
		if ((state = lane->states[marker->producer]) == NULL)
			state = lane_state(lane, marker->producer);
		if (!producers[marker->producer]->read(lane, state, &body))
			return false;
	}
	if (lane->table_is_new) {
		lane->table_is_new = false;
		log->latest_table = lane;
		buffer_set(&lane->prefix, prefix);
	}
	*found = lane;
	leave_rest(log, line, outer, second, body);
	return true;
}

[[gnu::always_inline]] static inline bool
read_at(struct log *log, struct lane **lane, struct span *line, const char *at)
{
	const struct markers *markers = log->markers;

	for (uint64_t found = marker_candidates(markers, at); found != 0;
	    found &= found - 1)
		for (size_t i = first_bit(found); i < markers->count; i += 64)
			if (read_marked(log, lane, line, at, &markers->at[i]))
				return true;
	return false;
}

/* *lane is that of the text which line was glued to, if any. */
[[gnu::always_inline]] static inline bool
read_by_marker(struct log *log, struct lane **lane, struct span *line)
{
	const struct span whole = *line;
	uint64_t starts = 1; /* most markers start their line */

	for (size_t i = 0, next = 1;; i = next, next += 64) {
		for (; starts != 0; starts &= starts - 1)
			if (read_at(log, lane, line,
				whole.p + i + first_bit(starts)))
				return true;
		if (next + 1 >= whole.len)
			return false;
		starts = marker_starts(whole.p + next) &
		    low_bits(whole.len - 1 - next);
	}
}

/* A rule such as "3:-----" shows grep -n, since srun adds a blank. */
static bool
is_numbered_rule(struct span line)
{
	size_t digits = leading_digits(line);

	line = span_from(line, digits);
	return digits > 0 &&
	    (span_starts(line, ":---") || span_starts(line, ":***") ||
		span_starts(line, ":#"));
}

/* A line depends on all before it, so one thread reads the whole log. */
HOT_LOOP void
read_log(struct reader *reader, struct span line)
{
	struct log log = { .markers = &reader->settings->markers,
		.untagged = { .reader = reader,
		    .home = &log.untagged,
		    .name = NO_SPAN } };
	struct input *in = reader->in;

	do {
		struct lane *lane = NULL;

		while (line.len > 0 &&
		    ((log.latest_table != NULL &&
			 read_row(&log, &lane, &line)) ||
			read_by_marker(&log, &lane, &line)))
			continue;
		if (line.len > 0 && log.untagged.experiment.producer == NULL &&
		    lane == NULL && log.lane_count == 0)
			log.is_numbered |= is_numbered_rule(line);
	} while (input_line(in, &line));
	lane_end(&log.untagged);
	buffer_free(&log.mended);
}
