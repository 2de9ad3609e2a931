/* What the reader of one benchmark's output is given, and must give. */
#ifndef PRODUCER_H
#define PRODUCER_H

#include <math.h>

#include "columns.h"
#include "parse.h"
#include "series.h"

enum { PRODUCERS_MAX = 8, MARKERS_MAX = 12 };

/* The lines of one pdsh host, or those without a host. */
struct lane {
	struct registry *registry;
	const struct place *place;
	struct span host;
	struct columns columns; /* the table of bare numbers that is open */
	void *states[PRODUCERS_MAX];
};

struct producer {
	/* How its lines start, after any prefix; two bytes at least. */
	const char *markers[MARKERS_MAX];
	const char *second_word; /* a marker that one word precedes */
	size_t state_size;
	/* False if the line is not its own; else it leaves the unread rest. */
	bool (*read)(struct lane *, void *state, struct span *line);
	/* At the end of the input. */
	void (*end)(struct lane *, void *state);
};

extern const struct producer lst_producer, perftest_producer, osu_producer,
    mpigraph_producer, mpibench_producer;

/* Names a figure, with the host before its series.  Unwanted: no subject. */
struct figure lane_figure(struct lane *, struct label, bool is_default);

/* Whether rest reaches the end of an input that lacks its last newline. */
bool lane_is_cut(const struct lane *, struct span rest);

void lane_bad_line(struct lane *, const char *what, struct span line);
void lane_not_finite(struct lane *, struct span line);

/* Takes inf or nan off s, as printf writes them. */
bool take_non_finite(struct span *s, double *);

/* Takes a figure off s.  It has a point, never an exponent. */
static inline bool
take_figure(struct span *s, double *value, int *decimals)
{
	const char *end;

	*s = span_trim_left(*s);
	if ((end = scan_decimal(s->p, span_end(*s), value, decimals)) == NULL) {
		*decimals = EXACT_DIGITS;
		return take_non_finite(s, value);
	}
	*s = span_between(end, span_end(*s));
	return true;
}

static inline bool
take_label(struct span *s, const char *label)
{
	struct span rest = span_trim_left(*s);

	if (!span_take(&rest, label))
		return false;
	*s = rest;
	return true;
}

static inline void
lane_report(struct lane *lane, const struct figure *figure, uint64_t bytes,
    double value)
{
	if (figure->subject != NULL && isfinite(value))
		report_sample(lane->registry, figure, bytes, 0, value);
}

/* A run between START and END lines, which must give a sample. */
struct framed_run {
	uint64_t start_line; /* 0 once it has */
	bool seen;
};

void run_begins(struct lane *, struct framed_run *, const char *name);
void run_ends(struct lane *, struct framed_run *, const char *name);

#endif
