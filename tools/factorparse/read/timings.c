/* Measured times by message size, from pairs or from ibperf-avg's tables. */
#include <inttypes.h>
#include <strings.h>

#include "number/units.h"
#include "read/read.h"
#include "read/table.h"
#include "table/encode.h"

enum { SUMMARIES, SAMPLES, PAIRS };
enum { PAIR_BYTES, PAIR_SECONDS };
enum {
	NEEDED = COLUMN(IB_TEST) | COLUMN(IB_METRIC) | COLUMN(IB_BYTES) |
	    COLUMN(IB_UNIT)
};

static const struct layout pairs_layout = {
	.columns = { { "bytes", ROLE_FIGURE }, { "seconds", ROLE_FIGURE } }
};

static bool
is_plausible(const struct rows *r)
{
	if (r->head.form == PAIRS)
		return r->head.width == 2 &&
		    is_digit(span_first(rows_cell(r, PAIR_BYTES)));
	return unit_find(rows_cell(r, IB_UNIT)) != NULL &&
	    (r->head.form == SAMPLES ||
		is_digit(span_first(rows_cell(r, IB_MAX))));
}

static bool
keeps_series(struct reader *s)
{
	struct rows *r = s->rows;
	const char *reason;
	struct span name;

	buffer_set(&s->text, buffer_span(&r->tags));
	for (unsigned column = IB_TEST; column <= IB_METRIC; column++)
		encode_cell(&s->text,
		    rows_text(r, column).len > 0 ? rows_cell(r, column) :
						   span_of("NA"),
		    ' ');
	name = span_trim(buffer_span(&s->text));
	if (span_equal(buffer_span(s->agreed), name))
		return true;
	reason = why_no_pingpong(rows_cell(r, IB_TEST), rows_cell(r, IB_SERIES),
	    rows_cell(r, IB_METRIC));
	if (s->agreed->len > 0)
		input_reject(r->in,
		    "more than one series, %s and %s; pick one with awk or "
		    "grep",
		    quote(buffer_span(s->agreed)), quote(name));
	else if (reason != NULL)
		input_reject(r->in,
		    "%s is no ping-pong: it %s; fit the one-way times of "
		    "osu_latency, IMB's PingPong or ib_send_lat, or give pairs "
		    "of bytes and seconds",
		    quote(name), reason);
	else if (input_sync(r->in))
		buffer_set(s->agreed, name);
	return !r->in->rejected;
}

static bool
read_figure(struct rows *r, double *figure)
{
	int p50 = r->head.form == SUMMARIES ? rows_find(r, "p50") : -1;

	if (p50 < 0)
		return rows_double(
		    r, r->head.form == SAMPLES ? IB_VALUE : IB_MEAN, figure);
	if (rows_parse_number(r, r->fields.at[p50], figure))
		return true;
	damage(
	    &r->in->place, "p50 %s is not a number", quote(r->fields.at[p50]));
	return false;
}

[[gnu::noinline]] static bool
read_benchmark_row(struct reader *s, struct timing *t)
{
	struct rows *r = s->rows;
	const struct unit *unit = unit_find(rows_cell(r, IB_UNIT));
	double figure;

	if (restates_time(rows_cell(r, IB_TEST), rows_cell(r, IB_METRIC))) {
		s->has_rates = true;
		return false;
	}
	s->has_times = true;
	if (!keeps_series(s) || !rows_uint(r, IB_BYTES, &t->bytes) ||
	    !read_figure(r, &figure) ||
	    (r->head.form == SUMMARIES && rows_has(r, IB_N) &&
		!rows_uint(r, IB_N, &t->n)))
		return false;
	if (unit == NULL || unit->quantity != QUANTITY_TIME)
		return rows_bad_cell(r, IB_UNIT, "one of time");
	t->seconds = unit_convert(figure, unit, unit_find(span_of("s")));
	return true;
}

HOT_LOOP [[gnu::flatten]] static bool
step(void *state, struct input *in, struct feed *feed)
{
	struct rows *r = ((struct reader *)state)->rows;

	for (int i = 0; i < BATCH_MAX; i++) {
		struct timing t = { .n = 1 };

		if (!rows_next(r))
			return false;
		if (r->head.form != PAIRS ?
			!read_benchmark_row(state, &t) :
			!rows_uint(r, PAIR_BYTES, &t.bytes) ||
			    !rows_double(r, PAIR_SECONDS, &t.seconds))
			continue;
		if (t.seconds >= 1e-30 && t.seconds <= 1e30 &&
		    t.bytes <= (uint64_t)1 << 53)
			*(struct timing *)feed_add(feed, sizeof(t)) = t;
		else
			damage(&in->place,
			    "%g s at %" PRIu64 " bytes is no time above 0, "
			    "which a relative error needs",
			    t.seconds, t.bytes);
	}
	return true;
}

/* OSU's header is a comment here, and its rows would pass for pairs. */
static bool
heads_other_unit(struct span comment)
{
	struct span rest = span_trim_left(span_from(comment, 1)), word;

	if (strncasecmp(rest.p, "size", 4) != 0 &&
	    strncasecmp(rest.p, "bytes", 5) != 0)
		return false;
	while ((word = span_word(&rest)).len > 0) {
		word.len -= is_one_of(span_last(word), ")]");
		for (size_t i = word.len; i-- > 0;)
			if (is_one_of(word.p[i], "([_")) {
				word = span_from(word, i + 1);
				break;
			}
		if (unit_find(word) != NULL && !span_is(word, "s"))
			return true;
	}
	return false;
}

static bool
pass_comments(struct input *in, struct span *line)
{
	while (input_first_line(in, line)) {
		if (span_first(span_trim_left(*line)) != '#')
			return true;
		if (heads_other_unit(span_trim_left(*line)))
			input_reject(in,
			    "%s heads no times in seconds; pipe a benchmark's "
			    "log through ibperf-avg first",
			    quote(*line));
	}
	return false;
}

void
read_timings(struct input *in, struct feed *feed, struct buffer *series)
{
	struct tags tags = { .separator = ' ', .dropped = true };
	const struct schema schema = { .forms = {
		    [SUMMARIES] = { &ib_summary_layout, NEEDED | COLUMN(IB_MEAN) },
		    [SAMPLES] = { &ib_samples_layout, NEEDED | COLUMN(IB_VALUE) },
		    [PAIRS] = { &pairs_layout, COLUMNS_TO(PAIR_SECONDS) },
		}, is_plausible, &tags, .has_comments = true };
	struct span line;
	struct rows r;
	struct reader s = { &r, .agreed = series };
	size_t series_before;

	if (!input_sync(in) || !pass_comments(in, &line) ||
	    !rows_open(&r, in, &schema, line)) {
		input_reject(in,
		    "neither pairs of bytes and seconds nor a table of "
		    "ibperf-avg");
		return;
	}
	series_before = series->len;
	reader_run(&s, feed, step);
	if (s.has_rates && !s.has_times)
		input_reject(in,
		    "PingPong's bandwidth is rounded too far for a fit; keep "
		    "its latency rows");
	if (in->rejected)
		series->len = series_before;
}
