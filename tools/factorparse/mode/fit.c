/* --fit: strings that reproduce measured times. */
#include <inttypes.h>
#include <limits.h>
#include <math.h>

#include "base/alloc.h"
#include "fit/model.h"
#include "fit/points.h"
#include "fit/segments.h"
#include "mode/mode.h"
#include "number/parse.h"
#include "simgrid/quantity.h"

enum { COEFFICIENT_DIGITS = 9, LANE_SIZES_MAX = 2000 };

struct fit {
	const struct settings *settings;
	struct model model;
	struct points points;
	struct points pending; /* of the input that is being read */
	pthread_mutex_t pending_lock;
	struct lane {
		struct points points; /* on their way to pending */
		struct arena times, before_input;
		char apart[CACHE_LINE];
	} lanes[JOBS_MAX];
	uint64_t breaks[SEGMENTS_MAX]; /* where each chunk but the last ends */
	size_t break_count;
};

static void
choose_model(struct model *model, const struct settings *s)
{
	const struct key *key = key_find(span_of(s->fit));
	double bandwidth, latency;
	struct span unit;

	if (is_overhead(key)) {
		if (s->bandwidth != NULL || s->latency != NULL)
			usage_error(
			    "--bandwidth and --latency need --fit network");
		model->overhead = key;
		return;
	}
	if (strcmp(s->fit, "network") != 0)
		usage_error(
		    "--fit: %s is not smpi/os, smpi/or, smpi/ois or network",
		    quote(span_of(s->fit)));
	if (s->bandwidth == NULL || s->latency == NULL)
		usage_error("--fit network needs the route's --bandwidth and "
			    "--latency");
	if (parse_bytes_per_second(span_of(s->bandwidth), &bandwidth) !=
		QUANTITY_OK ||
	    !(bandwidth >= 1 && bandwidth < 1e30))
		usage_error("--bandwidth: %s is not a bandwidth such as 10Gbps "
			    "or 1.25GBps",
		    quote(span_of(s->bandwidth)));
	if (parse_seconds(span_of(s->latency), &latency, &unit) !=
		QUANTITY_OK ||
	    !(latency > 1e-30 && latency < 1e30))
		usage_error("--latency: %s is not a time above 0, such as 24us",
		    quote(span_of(s->latency)));
	model_network(model, bandwidth, latency);
}

static void
parse_breaks(struct fit *f, struct span list)
{
	struct span item;
	uint64_t size, previous = 0;

	for (bool first = true; span_split(&list, ',', &item);
	    first = false, previous = size) {
		if (!parse_scaled(span_trim(item), 1024, &size) ||
		    size > INT_MAX - f->model.envelope ||
		    (size <= previous && !first))
			usage_error("--breaks: %s is not a size above the one "
				    "before and below 2 GiB",
			    quote(item));
		if (f->break_count == SEGMENTS_MAX - 1)
			usage_error("--breaks: more than %d", SEGMENTS_MAX - 1);
		if (size > 0) /* where the first chunk starts anyway */
			f->breaks[f->break_count++] = size + f->model.envelope;
	}
}

static void
open_fit(struct run *run)
{
	const struct settings *s = run->settings;
	struct fit *f = run->state;

	f->settings = s;
	pthread_mutex_init(&f->pending_lock, NULL);
	choose_model(&f->model, s);
	f->model.digits = run->style.digits > 0 && !s->residuals ?
	    run->style.digits :
	    COEFFICIENT_DIGITS;
	if (s->has_chunks && (s->chunks < 1 || s->chunks > SEGMENTS_MAX))
		usage_error("--chunks: %" PRIu64 " is not from 1 to %d",
		    s->chunks, SEGMENTS_MAX);
	if (s->breaks != NULL && s->has_chunks)
		usage_error("--breaks and --chunks exclude each other");
	if (s->residuals && s->xml)
		usage_error("--residuals and --xml exclude each other");
	if (s->breaks != NULL)
		parse_breaks(f, span_of(s->breaks));
	if (s->residuals)
		table_columns(&run->table, &residuals_layout);
	else if (run->style.no_header || run->table.separator != '\t' ||
	    run->table.constants.len > 0)
		usage_error("each of -H, --csv and --tag needs --residuals, "
			    "since --fit writes no table");
}

static void
tally(const struct run *run, const struct batch *batch, unsigned number)
{
	struct fit *f = run->state;
	struct lane *lane = &f->lanes[number];

	points_add(&lane->points, &lane->times, batch->records, batch->count);
	/* Or each thread would come to hold every size. */
	if (lane->points.count > LANE_SIZES_MAX) {
		pthread_mutex_lock(&f->pending_lock);
		points_move(&f->pending, &lane->points);
		pthread_mutex_unlock(&f->pending_lock);
	}
}

void
fit_finish_input(struct run *run, bool rejected)
{
	struct fit *f = run->state;

	for (struct lane *lane = f->lanes; lane < f->lanes + run->consumer.jobs;
	    lane++) {
		points_move(&f->pending, &lane->points);
		if (rejected)
			arena_rewind(&lane->times, lane->before_input);
		lane->before_input = lane->times;
	}
	if (rejected)
		points_clear(&f->pending);
	else
		points_move(&f->points, &f->pending);
}

static struct curve
make_curve(const struct fit *f, const struct point *points, size_t count)
{
	struct curve c = { xreallocarray(NULL, count, sizeof(*c.data)), 0, 0 };

	for (size_t i = 0; i < count; i++) {
		double x = (double)(points[i].bytes + f->model.envelope);

		if (x > 0) /* 0 lies below every chunk */
			c.data[c.count++] =
			    (struct datum){ x, points[i].seconds };
	}
	curve_drop_spikes(&c);
	/* No chunk is faster than the link, unless a measured message was. */
	c.least_slope = f->model.bandwidth > 0 ? 1 / f->model.bandwidth : 0;
	for (size_t i = 0; i < c.count; i++)
		c.least_slope = fmin(c.least_slope, c.data[i].y / c.data[i].x);
	return c;
}

static void
place_given_breaks(const struct fit *f, const struct curve *c, size_t *ends)
{
	for (size_t k = 0, start = 0; k <= f->break_count; start = ends[k++]) {
		for (ends[k] = start; ends[k] < c->count &&
		    (k == f->break_count ||
			c->data[ends[k]].x <= (double)f->breaks[k]);)
			ends[k]++;
		if (ends[k] - start < SEGMENT_MIN)
			fatal(NULL,
			    "too few sizes: --breaks leaves chunk %zu with "
			    "%zu, and it needs %d",
			    k + 1, ends[k] - start, SEGMENT_MIN);
	}
}

static void
find_breaks(struct fit *f, const struct curve *c, size_t *ends)
{
	size_t count = c->count >= SEGMENT_MIN ?
	    curve_segment(c, f->settings->chunks, ends) :
	    0;

	if (count == 0)
		fatal(NULL,
		    "too few sizes to fit: %zu usable, and each chunk needs %d",
		    c->count, SEGMENT_MIN);
	f->break_count = count - 1;
	for (size_t k = 0; k < f->break_count; k++)
		f->breaks[k] = (uint64_t)c->data[ends[k] - 1].x;
}

static void
fit_chunks(struct fit *f)
{
	struct curve c = make_curve(f, f->points.at, f->points.count);
	size_t ends[SEGMENTS_MAX] = {};

	if (f->settings->breaks != NULL)
		place_given_breaks(f, &c, ends);
	else
		find_breaks(f, &c, ends);
	for (size_t k = 0; k <= f->break_count; k++)
		model_add_chunk(&f->model, k > 0 ? f->breaks[k - 1] : 0,
		    curve_fit(&c, k > 0 ? ends[k - 1] : 0, ends[k]));
	free(c.data);
}

static void
write_residuals(
    struct table *t, const struct model *m, const struct points *points)
{
	for (size_t i = 0; i < points->count; i++) {
		const struct point *point = &points->at[i];
		double fitted = model_predict(m, point->bytes);
		char *p = cell_uint(t, row_begin(t, NO_SPAN), point->bytes);

		p = cell_uint(t, p, point->n);
		p = cell_double(t, p, point->seconds);
		p = cell_double(t, p, fitted);
		row_end(t, cell_double(t, p, fitted / point->seconds - 1));
	}
}

static void
write_strings(struct output *out, const struct model *m, bool xml)
{
	static const char *const factors[] = { "smpi/lat-factor",
		"smpi/bw-factor" };
	struct buffer text = {};

	if (m->overhead != NULL) {
		model_format(m, &text, 0, 1);
		write_setting(out, m->overhead->name, buffer_span(&text), xml);
	} else
		for (size_t i = 0; i < COUNT(factors); i++) {
			model_format(m, &text, i, i);
			write_setting(out, factors[i], buffer_span(&text), xml);
		}
	buffer_free(&text);
}

static void
close_fit(struct run *run)
{
	struct fit *f = run->state;

	points_settle(&f->points, run->consumer.jobs);
	if (f->points.count > 0 || diag_status() == 0) {
		fit_chunks(f);
		if (f->settings->residuals)
			write_residuals(&run->table, &f->model, &f->points);
		else
			write_strings(&run->out, &f->model, f->settings->xml);
	}
	points_clear(&f->points);
	for (unsigned i = 0; i < run->consumer.jobs; i++)
		arena_free(&f->lanes[i].times);
}

const struct mode fit_mode = { .traits = FITS,
	.state_size = sizeof(struct fit),
	.open = open_fit,
	.tally = tally,
	.close = close_fit };
