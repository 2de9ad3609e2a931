/*
 * A benchmark log: finds each line's producer by its markers, behind any
 * prefix, and gives rows of bare numbers to the table that is open.
 */
#include <assert.h>

#include "alloc.h"
#include "lines.h"
#include "prefix.h"
#include "producer.h"
#include "reader.h"
#include "tags.h"

static const struct producer *const producers[] = {
	&lst_producer,
	&perftest_producer,
	&osu_producer,
	&mpigraph_producer,
	&mpibench_producer,
};

static struct marker {
	struct span text;
	size_t producer;
	bool is_second_word;
} markers[32];
static size_t marker_count;

/* For a marker's first three bytes, a bit for each marker that has them. */
static uint32_t candidates[3][256];

struct log {
	struct lane plain;
	struct keymap hosts; /* of struct lane */
	bool has_table;
};

static void
add_marker(const char *text, size_t producer, bool is_second_word)
{
	size_t len = strlen(text);

	assert(marker_count < COUNT(markers));
	for (size_t i = 0; i < COUNT(candidates); i++)
		for (size_t byte = 0; byte < 256; byte++)
			if (i >= len || (unsigned char)text[i] == byte)
				candidates[i][byte] |= 1U << marker_count;
	markers[marker_count++] =
	    (struct marker){ { text, len }, producer, is_second_word };
}

static void
index_markers(void)
{
	_Static_assert(COUNT(producers) <= PRODUCERS_MAX, "a lane has no room");
	for (size_t i = 0; i < COUNT(producers); i++) {
		for (const char *const *text = producers[i]->markers;
		     *text != NULL; text++)
			add_marker(*text, i, false);
		if (producers[i]->second_word != NULL)
			add_marker(producers[i]->second_word, i, true);
	}
}

static inline struct lane *
lane_of(struct log *log, struct span prefix, bool may_add)
{
	struct span host = prefix.len > 0 ? prefix_host(prefix) : NO_SPAN;
	struct lane *lane;

	if (host.len == 0)
		return &log->plain;
	if ((lane = keymap_find(&log->hosts, host)) == NULL && may_add) {
		lane = keymap_get(&log->hosts, host, sizeof(*lane), NULL);
		*lane = (struct lane){ log->plain.registry, log->plain.place,
			.host = keymap_key(lane) };
	}
	return lane;
}

/* That of the latest header; a line that pdsh's host starts has its own. */
static struct buffer *
table_prefix(struct log *log, struct span line)
{
	struct lane *lane = log->hosts.entries != NULL ?
	    lane_of(log, span_word(&line), false) :
	    NULL;

	return &(lane != NULL ? lane : &log->plain)->table_prefix;
}

/* Ends body where a second line starts in it, and leaves that in *line. */
static inline void
split_glued(struct span prefix, struct span *body, struct span *line)
{
	const char *second =
	    prefix.len > 0 ? prefix_repeat(prefix, *body) : span_end(*body);

	*line = span_between(second, span_end(*body));
	*body = span_trim(span_between(body->p, second));
}

/* Field by field: copied whole, a span just written stalls the processor. */
static inline void
leave_rest(struct span *line, struct span second, struct span body)
{
	line->len = second.len > 0 ? second.len : body.len;
	if (line->len > 0)
		line->p = second.len > 0 ? second.p : body.p;
}

/* On success *line is what is left to read. */
static bool
read_bare_row(struct log *log, struct span *line)
{
	struct span model = buffer_span(table_prefix(log, *line)),
		    prefix = { line->p, 0 }, body, second;
	bool matches = model.len == 0 || prefix_matches(model, *line, &prefix);
	bool nearly = !matches && prefix.len > 0;
	struct lane *lane;

	if (!matches)
		prefix.len = 0;
	if ((lane = lane_of(log, prefix, false)) == NULL)
		return false;
	body = span_from(*line, prefix.len);
	split_glued(prefix, &body, &second);
	if (columns_read(lane, &body)) {
		leave_rest(line, second, body);
		return true;
	}
	if (nearly && columns_ends_in_row(&lane->columns, *line))
		damage(lane->place,
		    "a row whose prefix is not shaped like its header's: %s",
		    quote(*line));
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

static inline bool
read_marked(struct log *log, struct lane **lane, struct span *line,
    const char *at, const struct marker *marker)
{
	const struct producer *producer = producers[marker->producer];
	struct span body = span_between(at, span_end(*line)),
		    prefix = { at, 0 }, second = NO_SPAN;
	struct lane *own = *lane != NULL ? *lane : &log->plain;
	void **state;

	if (marker->text.len > COUNT(candidates) &&
	    (body.len < marker->text.len ||
		memcmp(at, marker->text.p, marker->text.len) != 0))
		return false;
	if (at > line->p) {
		if (marker->is_second_word)
			body = span_between(
			    word_before(line->p, at), span_end(*line));
		prefix = span_trim(span_between(line->p, body.p));
		if (*lane == NULL || prefix_host(prefix).len > 0)
			own = lane_of(log, prefix, true);
		split_glued(prefix, &body, &second);
	}
	if (*(state = &own->states[marker->producer]) == NULL)
		*state = xcalloc(1, producer->state_size);
	if (!producer->read(own, *state, &body))
		return false;
	if (own->columns.is_new) {
		own->columns.is_new = false;
		log->has_table = true;
		buffer_set(table_prefix(log, prefix), prefix);
	}
	*lane = own;
	leave_rest(line, second, body);
	return true;
}

static inline uint32_t
candidates_at(const char *at)
{
	const unsigned char *p = (const unsigned char *)at;

	return candidates[0][p[0]] & candidates[1][p[1]] & candidates[2][p[2]];
}

/* *lane is that of the text which line was glued to, if any. */
static bool
read_by_marker(struct log *log, struct lane **lane, struct span *line)
{
	const struct span whole = *line;

	for (size_t i = 0; i + 1 < whole.len; i += 16) {
		bytes16 bytes = load16(whole.p + i);

		for (uint64_t starts =
			 bits16(within(bytes, 'A', '[') | (bytes == '#')) &
			 low_bits(whole.len - 1 - i);
		     starts != 0; starts &= starts - 1) {
			const char *at = whole.p + i + first_bit(starts);

			for (uint32_t found = candidates_at(at); found != 0;
			     found &= found - 1)
				if (read_marked(log, lane, line, at,
					&markers[first_bit(found)]))
					return true;
		}
	}
	return false;
}

static void
end_lane(struct lane *lane)
{
	columns_close(lane);
	columns_free(&lane->columns);
	buffer_free(&lane->table_prefix);
	for (size_t i = 0; i < COUNT(producers); i++)
		if (lane->states[i] != NULL) {
			if (producers[i]->end != NULL)
				producers[i]->end(lane, lane->states[i]);
			free(lane->states[i]);
		}
}

void
read_log(struct registry *registry, struct span line)
{
	struct log log = { .plain = { registry, &registry->in->place,
			       .host = NO_SPAN } };
	struct lane *lane;

	if (marker_count == 0)
		index_markers();
	registry_set_origin(registry, tags_absent(),
	    span_of(registry->in->place.file), NO_SPAN);
	do {
		lane = NULL;
		while (line.len > 0 &&
		    ((log.has_table && read_bare_row(&log, &line)) ||
			read_by_marker(&log, &lane, &line)))
			continue;
	} while (input_line(registry->in, &line));
	end_lane(&log.plain);
	KEYMAP_FOREACH (lane, &log.hosts)
		end_lane(lane);
	keymap_free(&log.hosts);
}
