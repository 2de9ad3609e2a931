/*
 * Makes samples of what the readers find.  A reader names a figure once and
 * then reports its values; they are converted, numbered and skipped here.
 */
#ifndef SERIES_H
#define SERIES_H

#include "cli/run.h"
#include "sample.h"
#include "settings.h"

/* The reading of one input. */
struct reader {
	struct run *run;
	const struct settings *settings;
	struct input *in;
	struct feed *feed;
	struct keymap figures;
	size_t series_count;
	struct buffer key, series_text;
	bool expects_no_sample; /* it holds a server that prints none */
	bool unit_refused;
};

/* A label's samples of one size. */
struct tally {
	uint64_t count;
	struct series series;
};

/* Open addressing, by size.  It is searched for every sample. */
struct sizes {
	struct tally **slots;
	size_t count, capacity;
};

struct figure {
	struct label label;
	const struct unit *from, *to; /* NULL: as printed */
	struct sizes *sizes; /* shared by all that convert to one label */
	struct sizes own;
};

/* Of the feed's present origin. */
struct figure *figure_named(struct reader *, struct label);

/* Gives the present origin its row in --wide, whether samples follow or not. */
void report_input(struct reader *);

void report_digest(
    struct reader *, struct figure *, uint64_t bytes, struct digest);

/* Waits until the mode has taken the samples, and frees their series. */
void reader_close(struct reader *);

struct tally *add_tally(struct reader *, struct figure *, uint64_t bytes);

static inline struct tally **
size_slot(const struct sizes *sizes, uint64_t bytes)
{
	/* Most sizes are powers of two, which so get neighbouring slots. */
	size_t i = ((size_t)__builtin_clzll(2 * bytes + 1) +
		       ((bytes & (bytes - 1)) * 0x9e3779b97f4a7c15 >> 40)) &
	    (sizes->capacity - 1);

	while (
	    sizes->slots[i] != NULL && sizes->slots[i]->series.bytes != bytes)
		i = (i + 1) & (sizes->capacity - 1);
	return &sizes->slots[i];
}

static inline struct tally *
tally_of(struct reader *r, struct figure *figure, uint64_t bytes)
{
	struct tally *tally = *size_slot(figure->sizes, bytes);

	return tally != NULL ? tally : add_tally(r, figure, bytes);
}

static inline double
figure_convert(const struct figure *figure, double value)
{
	return figure->to != NULL ?
	    unit_convert(value, figure->from, figure->to) :
	    value;
}

/* A number of 0 lets the series count. */
[[gnu::always_inline]] static inline void
report_sample(struct reader *r, struct figure *figure, uint64_t bytes,
    uint64_t number, double value)
{
	struct tally *tally = tally_of(r, figure, bytes);

	tally->count++;
	if (number == 0)
		number = tally->count;
	value = figure_convert(figure, value);
	if (number > r->settings->skip && feed_count(r->feed))
		*(struct sample *)feed_add(r->feed, sizeof(struct sample)) =
		    (struct sample){ &tally->series, number, value, NULL };
}

#endif
