/* The monitor.csv of Stable-Baselines3: a line of JSON, then rows of r,l,t. */
#include <math.h>

#include "reader.h"

enum { R, L, T };

/*
 * An episode's order is its time of day, in steps as fine as a double has them.
 * The bits above count how often the run has been resumed.
 */
enum { SECOND_BITS = 33, TICK_BITS = 22, RESUMPTIONS_MAX = 511 };

struct monitor {
	struct reader reader;
	struct rows rows;  /* open once it has an input */
	bool lacks_header; /* since the latest line of JSON */
	bool has_crlf;	   /* as Python writes it, on the line before */
};

static bool
is_time(double seconds)
{
	return seconds >= 0 && seconds < (double)(1ULL << (SECOND_BITS - 1));
}

/* A spreadsheet puts the JSON in quotes. */
static bool
is_remark(struct span line)
{
	return span_first(line) == '#' || span_starts(line, "\"#");
}

bool
is_monitor_start(struct span line)
{
	return is_remark(line) ?
	    span_has(line, '{') && span_find(line, "\"t_start\"") != NULL :
	    span_is(line, "r,l,t") || span_starts(line, "r,l,t,");
}

static double
start_time(struct span json)
{
	const char *p = span_find(json, "t_start"), *end = span_end(json);
	double start;

	for (p += strlen("t_start"); p < end && is_one_of(*p, "\": "); p++)
		continue;
	p = charconv_parse(p, end, &start);
	return p != NULL && p < end && is_time(start) ? start : NAN;
}

/* A second such line is that of another log, joined to this one. */
static void
read_start(struct monitor *m, struct span json)
{
	struct writer *w = m->reader.writer;
	double start = start_time(json);

	if (isnan(start))
		damage(&m->reader.in->place, "t_start is not a time: %s",
		    quote(json));
	else if (m->reader.request->needs_order && w->episodes > 0 &&
	    start < w->start + w->seconds)
		damage(&m->reader.in->place,
		    "this log began before the one above it ended, so the "
		    "episodes are out of order; name the logs' directory");
	m->reader.follows_header = w->has_begun;
	*w = (struct writer){ .has_begun = true,
		.start = start,
		.resumptions = w->resumptions,
		.order = w->order };
	m->lacks_header = true;
}

static bool
is_plausible(const struct rows *r)
{
	double number;

	return parse_double(rows_cell(r, R), &number) &&
	    is_digit(span_first(rows_cell(r, L)));
}

/* True if the line is a row of the right width. */
static bool
open_table(struct monitor *m, struct span line)
{
	static const struct layout layout = { .columns = { { "r", ROLE_FIGURE },
						  { "l", ROLE_FIGURE },
						  { "t", ROLE_FIGURE } } };
	static const struct schema schema = { { { &layout, COLUMNS_TO(T) } },
		.plausible = is_plausible };

	if (rows_open(&m->rows, m->reader.in, &schema, line))
		return m->rows.row_waits;
	m->rows.in = NULL;
	input_reject(m->reader.in,
	    "not a monitor.csv, which has the columns r,l,t: %s", quote(line));
	return false;
}

/* A resumed run starts its seconds again.  A clock is set back by less. */
static inline void
set_order(struct writer *w, double seconds)
{
	uint64_t order;

	w->resumptions +=
	    seconds < w->seconds / 2 && w->resumptions < RESUMPTIONS_MAX;
	w->seconds = seconds;
	if (isnan(w->start))
		return;
	order = w->resumptions << (SECOND_BITS + TICK_BITS) |
	    (uint64_t)(int64_t)((w->start + seconds) * (1 << TICK_BITS));
	w->order = order > w->order ? order : w->order;
}

/*
 * Whether the input ends within t.  Python ends each row with CRLF and rounds t
 * to six decimals, but a file that was edited may just lack its last newline.
 */
static bool
is_cut(const struct monitor *m, double seconds)
{
	struct span t = rows_cell(&m->rows, T);

	if (*span_end(t) != '\0' || (t.len > 6 && span_end(t)[-7] == '.'))
		return false;
	return m->has_crlf || span_last(t) == '.' ||
	    seconds < m->reader.writer->seconds;
}

[[gnu::always_inline]] static inline bool
read_row(struct monitor *m)
{
	struct writer *w = m->reader.writer;
	struct episode *e = &m->reader.episode;
	struct rows *r = &m->rows;
	double seconds;

	e->number = ++w->episodes;
	if (!rows_double(r, R, &e->figures[RETURN]) ||
	    !read_steps(r, L, &e->figures[STEPS]) ||
	    !rows_double(r, T, &seconds))
		return false;
	if (!is_time(seconds))
		return rows_bad_cell(r, T, "a count of seconds");
	if (r->in->unterminated && is_cut(m, seconds))
		return rows_bad_cell(r, T, "whole: the last row is cut");
	set_order(w, seconds);
	e->order = w->order;
	episode_set_line(e, r->in->place.line);
	return true;
}

[[gnu::always_inline]] static inline bool
read_line(struct monitor *m, struct span line)
{
	struct writer *w = m->reader.writer;

	/* A tab in front may mark an empty cell. */
	if (is_remark(span_trim_left(line)))
		line = span_trim_left(line);
	if (is_tail_line(line)) {
		reader_follow(&m->reader, line);
		return false;
	}
	if (is_remark(line) && is_monitor_start(line)) {
		read_start(m, line);
		return false;
	}
	/* Among the rows, a '#' may start a spreadsheet's error. */
	if (is_remark(line) && m->rows.in == NULL)
		return false;
	if (!w->has_begun) {
		damage(&m->reader.in->place,
		    "the first line, #{\"t_start\": ...}, is missing");
		*w = (struct writer){ .has_begun = true, .start = NAN };
	}
	m->lacks_header = false;
	if (!m->reader.in->unterminated)
		m->has_crlf = *span_end(line) == '\r';
	if (m->rows.in == NULL)
		return open_table(m, line) && read_row(m);
	m->rows.follows_header = false;
	if (rows_split(&m->rows, line))
		return read_row(m);
	w->episodes += !m->rows.follows_header;
	return false;
}

HOT_LOOP static bool
next(struct reader *reader)
{
	struct span line;

	while (reader_line(reader, &line))
		if (read_line((struct monitor *)reader, line))
			return true;
	return false;
}

static void
close_monitor(struct reader *reader)
{
	struct monitor *m = (struct monitor *)reader;

	if (m->lacks_header)
		damage(&reader->in->place,
		    "the log is cut before its header, r,l,t");
	if (m->rows.in != NULL)
		rows_close(&m->rows);
	else if (!m->lacks_header)
		input_reject(reader->in,
		    "not a monitor.csv, which has the columns r,l,t");
}

struct reader *
open_monitor(const struct reader *start)
{
	static const struct format format = { next, .close = close_monitor };
	const unsigned has = HAS(RETURN) | HAS(STEPS) | HAS(FAILED);
	const struct request *request = start->request;
	const char *lacking = NULL;
	struct reader *r;

	if (request->reward_option != NULL)
		lacking = "rewards of single steps";
	else if (request->needs_actions)
		lacking = "actions";
	else if (request->figures & ~has)
		lacking = metric_names[first_bit(request->figures & ~has)];
	if (lacking != NULL) {
		input_reject(start->in, "a monitor.csv holds no %s", lacking);
		return NULL;
	}
	r = reader_extend(start, &format, sizeof(struct monitor));
	r->episode.has = has;
	r->episode.is_numbered = true;
	return r;
}
