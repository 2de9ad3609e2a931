/* mpiBench: a line of labelled values for each operation and size. */
#include "log/lane.h"

enum { OPERATION, COMMUNICATOR, RANKS, SETTINGS };
enum { TIMES = 3 };

static const char *const labels[TIMES] = { "Avg:", "Min:", "Max:" };
static const char *const metrics[TIMES] = { "latency", "latency_min",
	"latency_max" };

struct mpibench {
	bool seen;
	struct figure *figures[TIMES]; /* of the line before */
};

struct result {
	struct span settings[SETTINGS];
	uint64_t bytes;
	struct decimal times[TIMES];
};

/* Each label is a word, with its value in the next; else that is empty. */
[[gnu::always_inline]] static inline struct span
value_of(struct words *words, const char *label)
{
	return span_is(next_word(words), label) ? next_word(words) : NO_SPAN;
}

[[gnu::always_inline]] static inline bool
parse_result(struct span *line, struct result *r)
{
	struct words words = words_of(*line);
	struct span ranks;
	uint64_t iterations;

	r->settings[OPERATION] = next_word(&words);
	if (!scan_uint(value_of(&words, "Bytes:"), &r->bytes) ||
	    !scan_uint(value_of(&words, "Iters:"), &iterations))
		return false;
#pragma GCC unroll 3
	for (size_t i = 0; i < TIMES; i++)
		if (!parse_figure(value_of(&words, labels[i]), &r->times[i]))
			return false;
	r->settings[COMMUNICATOR] = value_of(&words, "Comm:");
	ranks = value_of(&words, "Ranks:");
	ranks.len = leading_digits(ranks);
	if (r->settings[COMMUNICATOR].len == 0 || ranks.len == 0)
		return false;
	r->settings[RANKS] = ranks;
	*line = span_between(span_end(ranks), span_end(*line));
	return true;
}

/* Only the line before can show that "Ranks: 1" was "Ranks: 16". */
[[gnu::always_inline]] static inline bool
name_figures(struct lane *lane, struct mpibench *m, const struct result *r,
    struct span rest)
{
	const struct buffer *before = lane->experiment.settings;
	unsigned same = 0;

	lane_join_run(lane, PRODUCER_mpibench);
	while (same < SETTINGS &&
	    span_equal(r->settings[same], buffer_span(&before[same])))
		same++;
	if (same == SETTINGS)
		return true;
	if (same == RANKS && lane_is_cut(lane, rest) &&
	    r->settings[RANKS].len < before[RANKS].len &&
	    memcmp(r->settings[RANKS].p, before[RANKS].data,
		r->settings[RANKS].len) == 0)
		return false;
	for (unsigned i = 0; i < SETTINGS; i++)
		lane_set(lane, i, r->settings[i]);
	for (size_t i = 0; i < TIMES; i++)
		m->figures[i] = lane_figure(lane, metrics[i], "us", i == 0);
	return true;
}

HOT_LOOP static bool
read_line(struct lane *lane, void *state, struct span *line)
{
	struct mpibench *m = state;
	struct span rest = *line;
	struct result r;

	if (span_take(line, "START mpiBench")) {
		lane_begin_run(lane, PRODUCER_mpibench);
		lane_expect(lane,
		    "a failed run: mpiBench started and printed no result");
		return m->seen = true;
	}
	if (parse_result(&rest, &r) && name_figures(lane, m, &r, rest)) {
		if (!is_finite(r.times[0]) || !is_finite(r.times[1]) ||
		    !is_finite(r.times[2]))
			lane_not_finite(lane, *line);
		for (size_t i = 0; i < TIMES; i++)
			lane_report(lane, m->figures[i], r.bytes, r.times[i]);
	} else if (span_find(*line, "Iters:") != NULL ||
	    (m->seen && lane->reader->in->unterminated)) {
		lane_join_run(lane, PRODUCER_mpibench);
		lane_bad_line(lane, "mpiBench line", *line);
		rest.len = 0;
	} else
		return false;
	m->seen = true;
	lane->due = NULL;
	line->p = rest.p;
	line->len = rest.len;
	return true;
}

const struct producer mpibench_producer = {
	.markers = { "START mpiBench" },
	.second_word = "Bytes:",
	.failures = { "buffer corruption detected" },
	.test = "mpibench",
	.state_size = sizeof(struct mpibench),
	.read = read_line,
};
