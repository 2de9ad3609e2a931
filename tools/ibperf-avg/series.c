#include "series.h"

void
label_cells(struct buffer *cells, const struct label *label, uint64_t bytes)
{
	char size[NUMBER_MAX];

	encode_cell(cells, label->source);
	encode_cell(cells, label->test);
	encode_cell(cells, label->series);
	encode_cell(cells, label->metric);
	encode_cell(cells,
	    bytes == NO_SIZE ? NO_SPAN :
			       span_between(size, format_uint(size, bytes)));
	encode_cell(cells, label->unit);
}

void
label_encode(struct buffer *key, const struct label *label)
{
	key->len = 0;
	buffer_add_part(key, label->tags);
	buffer_add_part(key, label->source);
	buffer_add_part(key, label->test);
	buffer_add_part(key, label->series);
	buffer_add_part(key, label->metric);
	buffer_add_part(key, label->unit);
}

struct label
label_decode(struct span key)
{
	struct label label;

	label.tags = take_part(&key);
	label.source = take_part(&key);
	label.test = take_part(&key);
	label.series = take_part(&key);
	label.metric = take_part(&key);
	label.unit = take_part(&key);
	return label;
}

void
registry_set_origin(struct registry *r, struct span tags, struct span source,
    struct span dropped)
{
	uint64_t before = r->origin.serial;

	origin_set(&r->origin, tags, source, dropped);
	if (r->origin.serial != before && r->request->meet != NULL)
		r->request->meet(&r->origin);
}

void
registry_free(struct registry *r)
{
	struct series *series;

	KEYMAP_FOREACH (series, &r->series)
		buffer_free(&series->cells);
	origin_free(&r->origin);
	keymap_free(&r->subjects);
	keymap_free(&r->series);
	buffer_free(&r->key);
}

/* lst's "MB/s" has meant 2^20 bytes as well as 10^6. */
static void
settle_unit(struct registry *r, struct label *label, struct figure *figure)
{
	const struct request *request = r->request;
	bool ambiguous =
	    span_is(label->test, "lst") && span_is(label->unit, "MB/s");
	const struct unit *printed;

	if (ambiguous && request->lst_mb == LST_MB_MIB)
		label->unit = span_of("MiB/s");
	if (request->unit == NULL ||
	    (printed = unit_find(label->unit)) == NULL ||
	    printed->quantity != request->unit->quantity)
		return;
	if (ambiguous && request->lst_mb == LST_MB_UNKNOWN) {
		if (!r->ambiguous)
			failure(&r->in->place,
			    "lst's MB/s is 2^20 bytes before Lustre 2.9 and "
			    "10^6 under --mbs, "
			    "so it is not converted; give --lst-mb mib or "
			    "--lst-mb mb");
		r->ambiguous = true;
		return;
	}
	figure->from = printed;
	figure->to = request->unit;
	label->unit = span_of(request->unit->name);
}

struct figure
figure_named(struct registry *r, struct label label)
{
	struct figure figure = { 0 };
	bool fresh;

	label.tags = r->origin.tags;
	label.source = r->origin.source;
	settle_unit(r, &label, &figure);
	label_encode(&r->key, &label);
	/* Only --skip needs the series of pooled tags kept apart. */
	if (r->request->skip > 0)
		buffer_add(&r->key, r->origin.dropped);
	figure.subject = keymap_get(
	    &r->subjects, buffer_span(&r->key), sizeof(struct subject), &fresh);
	if (fresh)
		figure.subject->label =
		    label_decode(keymap_key(figure.subject));
	return figure;
}

static struct series *
find_series(struct registry *r, struct subject *subject, uint64_t bytes)
{
	uint64_t key[] = { (uintptr_t)subject, bytes };
	struct series *series = keymap_get(&r->series,
	    (struct span){ (const char *)key, sizeof(key) }, sizeof(*series),
	    NULL);

	series->label = &subject->label;
	series->bytes = bytes;
	if (subject->latest != NULL)
		subject->latest->follower = series;
	r->has_sample = true;
	return series;
}

/* Sizes come in the same order in every run. */
static inline struct series *
series_of(struct registry *r, struct subject *subject, uint64_t bytes)
{
	struct series *series =
	    subject->latest != NULL ? subject->latest->follower : NULL;

	if (series == NULL || series->bytes != bytes)
		series = find_series(r, subject, bytes);
	return subject->latest = series;
}

static double
converted(const struct figure *figure, double value)
{
	return figure->to != NULL ?
	    unit_convert(value, figure->from, figure->to) :
	    value;
}

void
report_sample(struct registry *r, const struct figure *figure, uint64_t bytes,
    uint64_t number, double value)
{
	struct series *series = series_of(r, figure->subject, bytes);

	if (++series->count > r->request->skip)
		r->request->take(series, number != 0 ? number : series->count,
		    converted(figure, value));
}

void
report_digest(struct registry *r, const struct figure *figure, uint64_t bytes,
    struct digest digest)
{
	digest.mean = converted(figure, digest.mean);
	digest.stddev = converted(figure, digest.stddev);
	digest.min = converted(figure, digest.min);
	digest.max = converted(figure, digest.max);
	r->request->pool(series_of(r, figure->subject, bytes), &digest);
}
