/* This tool's own samples and summaries, read back. */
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

static bool
read_figure(struct rows *r, unsigned column, double *value)
{
	return rows_double(r, column, value) &&
	    (isfinite(*value) || rows_bad_cell(r, column, "a finite number"));
}

static bool
read_digest(struct rows *r, struct digest *d)
{
	d->stddev = 0;
	if (!rows_uint(r, N, &d->n))
		return false;
	if (d->n == 0 || d->n > (uint64_t)1 << 53)
		return rows_bad_cell(r, N, "a count of samples");
	return read_figure(r, MEAN, &d->mean) && read_figure(r, MIN, &d->min) &&
	    read_figure(r, MAX, &d->max) &&
	    (d->n == 1 || read_figure(r, STDDEV, &d->stddev));
}

static struct figure
figure_of(struct registry *registry, struct rows *r)
{
	registry_set_origin(
	    registry, buffer_span(&r->tags), rows_text(r, SOURCE));
	return figure_named(registry,
	    (struct label){ .test = rows_text(r, TEST),
		.series = rows_text(r, SERIES),
		.metric = rows_text(r, METRIC),
		.unit = rows_text(r, UNIT) });
}

static void
read_row(struct registry *registry, struct rows *r)
{
	uint64_t bytes = NO_SIZE, number;
	struct figure figure;
	struct digest digest;
	double value;

	if (rows_text(r, BYTES).len > 0 && !rows_uint(r, BYTES, &bytes))
		return;
	if (r->layout == SAMPLES) {
		if (!rows_uint(r, SAMPLE, &number) ||
		    !read_figure(r, VALUE, &value))
			return;
		figure = figure_of(registry, r);
		report_sample(registry, &figure, bytes, number, value);
	} else if (registry->request->sample_option != NULL)
		usage_error("%s needs the samples, and %s is a summary; read "
			    "the logs or a table of --samples",
		    registry->request->sample_option,
		    quote(span_of(r->in->place.file)));
	else if (read_digest(r, &digest)) {
		figure = figure_of(registry, r);
		report_digest(registry, &figure, bytes, digest);
	}
}

bool
read_table(struct registry *registry, struct span line)
{
	struct rows r;

	if (!rows_open(&r, registry->in, &schema, line))
		return false;
	while (rows_next(&r))
		read_row(registry, &r);
	rows_close(&r);
	return true;
}
