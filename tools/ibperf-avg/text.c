/* This tool's own samples and summaries, read back. */
#include <limits.h>
#include <math.h>

#include "reader.h"
#include "rows.h"

enum {
	SOURCE,
	TEST,
	SERIES,
	METRIC,
	BYTES,
	UNIT,
	SAMPLE,
	VALUE,
	N,
	MEAN,
	STDDEV,
	MIN,
	MAX
};
enum { SUMMARIES, SAMPLES };
enum { KNOWN_MAX = 4096 };

#define KEY_COLUMNS (COLUMN(UNIT + 1) - 1)

static bool
is_plausible(const struct rows *r)
{
	struct span unit = rows_cell(r, UNIT);
	uint64_t count;
	double value;

	return is_letter(span_first(rows_cell(r, TEST))) &&
	    is_letter(span_first(rows_cell(r, METRIC))) &&
	    (rows_text(r, BYTES).len == 0 ||
		parse_uint(rows_cell(r, BYTES), &count)) &&
	    (span_ends(unit, "s") || span_is(unit, "%")) &&
	    parse_uint(
		rows_cell(r, r->layout == SAMPLES ? SAMPLE : N), &count) &&
	    parse_double(
		rows_cell(r, r->layout == SAMPLES ? VALUE : MEAN), &value) &&
	    (r->layout == SAMPLES || parse_double(rows_cell(r, MAX), &value));
}

static const struct schema schema = {
	.names = { "source", "test", "series", "metric", "bytes", "unit", "sample", "value", "n", "mean", "stddev", "min", "max" },
	.layouts = {
	    [SUMMARIES] = { KEY_COLUMNS | (COLUMN(MAX + 1) - COLUMN(N)), KEY_NAMES " n mean stddev min max", N },
	    [SAMPLES] = { KEY_COLUMNS | COLUMN(SAMPLE) | COLUMN(VALUE), KEY_NAMES " sample value", SAMPLE },
	},
	.has_tags = true,
	.plausible = is_plausible,
};

static inline bool
read_figure(struct rows *r, unsigned column, double *value)
{
	return rows_double(r, column, value) &&
	    (isfinite(*value) || rows_bad_cell(r, column, "a finite number"));
}

static bool
read_digest(struct rows *r, struct digest *d)
{
	if (!rows_uint(r, N, &d->n))
		return false;
	if (d->n == 0 || d->n > (uint64_t)1 << 53)
		return rows_bad_cell(r, N, "a count of samples");
	return read_figure(r, MEAN, &d->mean) && read_figure(r, MIN, &d->min) &&
	    read_figure(r, MAX, &d->max) &&
	    (d->n == 1 || read_figure(r, STDDEV, &d->stddev));
}

/* What a row's key columns name. */
struct key {
	struct figure figure;
	uint64_t bytes;
};

static bool
read_key(struct registry *registry, struct rows *r, struct key *key)
{
	key->bytes = NO_SIZE;
	if (rows_text(r, METRIC).len == 0)
		return rows_bad_cell(r, METRIC, "the name of a figure");
	if (rows_text(r, BYTES).len > 0 && !rows_uint(r, BYTES, &key->bytes))
		return false;
	registry_set_origin(registry, buffer_span(&r->tags),
	    rows_text(r, SOURCE), buffer_span(&r->dropped));
	key->figure = figure_named(registry,
	    (struct label){ .test = rows_text(r, TEST),
		.series = rows_text(r, SERIES),
		.metric = rows_text(r, METRIC),
		.unit = rows_text(r, UNIT) });
	return true;
}

/* In the default order of columns, a row starts with its tags and key. */
static bool
starts_with_key(const struct rows *r)
{
	for (unsigned column = SOURCE; column < UNIT; column++)
		if (r->at[column] + 1 != r->at[column + 1])
			return false;
	return r->at[SOURCE] <= (int)r->tag_count;
}

static void
read_row(struct registry *registry, struct rows *r, struct keymap *known)
{
	struct span start =
	    span_between(r->fields.at[0].p, span_end(rows_cell(r, UNIT)));
	struct key read = { 0 },
		   *key = known != NULL ? keymap_find(known, start) : NULL;
	struct digest digest = { 0 };
	uint64_t number = 0;
	double value = 0;

	if (r->layout == SUMMARIES && registry->request->sample_option != NULL)
		usage_error("%s needs the samples, and %s is a summary; read "
			    "the logs or a table of --samples",
		    registry->request->sample_option,
		    quote(span_of(r->in->place.file)));
	if (r->layout == SAMPLES ? !rows_uint(r, SAMPLE, &number) ||
		    !read_figure(r, VALUE, &value) :
				   !read_digest(r, &digest))
		return;
	if (key == NULL) {
		if (!read_key(registry, r, key = &read))
			return;
		if (known != NULL && r->layout == SAMPLES &&
		    keymap_count(known) < KNOWN_MAX)
			*(struct key *)keymap_get(
			    known, start, sizeof(read), NULL) = read;
	}
	if (r->layout == SAMPLES)
		report_sample(
		    registry, &key->figure, key->bytes, number, value);
	else
		report_digest(registry, &key->figure, key->bytes, digest);
}

bool
read_table(struct registry *registry, struct span line)
{
	/* Of struct key, by the text of a row's start. */
	struct keymap known = { 0 };
	unsigned headers = UINT_MAX;
	bool usable = false;
	struct rows r;

	if (!rows_open(&r, registry->in, &schema, line))
		return false;
	while (rows_next(&r)) {
		if (headers != r.headers) {
			headers = r.headers;
			usable = starts_with_key(&r);
			keymap_free(&known);
		}
		read_row(
		    registry, &r, usable && r.fields.in_line ? &known : NULL);
	}
	keymap_free(&known);
	rows_close(&r);
	return true;
}
