/*
 * The samples of one input, sorted into series.  Readers name a figure once
 * and then report its values; units, --skip and counting are settled here.
 */
#ifndef SERIES_H
#define SERIES_H

#include "input.h"
#include "keymap.h"
#include "origin.h"
#include "stats.h"
#include "units.h"

#define NO_SIZE UINT64_MAX
#define KEY_NAMES "source test series metric bytes unit"

/* All that tells series apart, but for the message size. */
struct label {
	struct span tags, source, test, series, metric, unit;
};

struct series {
	const struct label *label;
	uint64_t bytes;
	uint64_t count;
	struct series *follower; /* the size that came next, last time */
	struct buffer cells;	 /* the mode may keep label_cells() here */
	void *state;		 /* the mode's */
};

enum lst_mb { LST_MB_UNKNOWN, LST_MB_MIB, LST_MB_MB };

struct request {
	uint64_t skip;
	const struct unit *unit;
	enum lst_mb lst_mb;
	struct span *groups;
	size_t group_count;
	const char *sample_option; /* given, and of no use on summaries */
	bool (*wants)(const char *metric); /* one that is no default */
	void (*meet)(const struct origin *);
	void (*take)(struct series *, uint64_t number, double);
	void (*pool)(struct series *, const struct digest *);
};

struct registry {
	struct input *in;
	const struct request *request;
	struct origin origin;
	struct keymap subjects, series;
	struct buffer key;
	bool has_sample, ambiguous;
};

struct subject {
	struct label label;
	struct series *latest;
};

/* A printed figure.  All zeros is not yet named. */
struct figure {
	struct subject *subject;
	const struct unit *from, *to; /* NULL: as printed */
};

void registry_set_origin(struct registry *, struct span tags,
    struct span source, struct span dropped);
void registry_free(struct registry *);

/* The label's tags and source are filled in from the origin. */
struct figure figure_named(struct registry *, struct label);

/* A number of 0 lets the series count. */
void report_sample(struct registry *, const struct figure *, uint64_t bytes,
    uint64_t number, double);
void report_digest(
    struct registry *, const struct figure *, uint64_t bytes, struct digest);

/* Adds the encoded cells of KEY_NAMES. */
void label_cells(struct buffer *, const struct label *, uint64_t bytes);

/* To and from a key of a map. */
void label_encode(struct buffer *, const struct label *);
struct label label_decode(struct span key);

#endif
