/* What the reader of one benchmark's output is given, and must give. */
#ifndef PRODUCER_H
#define PRODUCER_H

#include <float.h>

#include "columns.h"
#include "scan.h"
#include "series.h"

enum { PRODUCERS_MAX = 8, MARKERS_MAX = 12 };

/* The lines of one pdsh host, or those without a host. */
struct lane {
	struct registry *registry;
	const struct place *place;
	struct span host;
	struct columns columns; /* the table of bare numbers that is open */
	struct buffer table_prefix;
	void *states[PRODUCERS_MAX];
};

struct producer {
	/* How its lines start: a capital, '[' or '#', and one byte or more. */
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
bool take_non_finite(struct span *s);

/* A figure has a point, never an exponent.  inf and nan have no digits. */
static inline bool
take_figure(struct span *s, struct decimal *figure)
{
	*s = span_trim_left(*s);
	*figure = scan_decimal(*s);
	if (__builtin_expect(figure->whole == 0, 0)) {
		struct span rest = *s;
		bool taken = take_non_finite(&rest);

		*s = rest;
		return taken;
	}
	*s = span_from(*s, decimal_length(*figure));
	return true;
}

static inline bool
is_finite(struct decimal figure)
{
	return figure.whole - 1 < DBL_MAX_10_EXP;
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

/* Only the figures that are wanted are converted. */
static inline void
lane_report(struct lane *lane, const struct figure *figure, uint64_t bytes,
    struct decimal printed)
{
	if (figure->subject != NULL && is_finite(printed))
		report_sample(
		    lane->registry, figure, bytes, 0, decimal_value(printed));
}

/* A run between START and END lines, which must give a sample. */
struct framed_run {
	uint64_t start_line; /* 0 once it has */
	bool seen;
};

void run_begins(struct lane *, struct framed_run *, const char *name);
void run_ends(struct lane *, struct framed_run *, const char *name);

#endif
