/* This tool's own samples and summaries, read back. */
#include <math.h>

#include "log/words.h"
#include "reader.h"
#include "table/rows.h"

enum { SUMMARIES, SAMPLES, FORMS };
enum { KNOWN_MAX = 4096 };

struct stored {
	struct reader *reader;
	struct rows rows;
	uint8_t first; /* the place of source, behind the columns of --hosts */
	unsigned headers;
	struct keymap origins;
	const void *origin; /* the feed's, among those */
	bool starts_with_key;
	struct keymap known; /* of struct key, by the text of a row's start */
};

/* What a row's key columns name. */
struct key {
	const void *origin;
	struct figure *figure;
	uint64_t bytes;
};

static bool
is_plausible(const struct rows *r)
{
	unsigned first =
	    (unsigned)layout_column(r->head.layout, span_of("source"));
	struct span unit = rows_cell(r, first + IB_UNIT);
	uint64_t count;
	double value;

	/* sample and value stand where n and mean do. */
	return is_letter(span_first(rows_cell(r, first + IB_TEST))) &&
	    is_letter(span_first(rows_cell(r, first + IB_METRIC))) &&
	    (rows_text(r, first + IB_BYTES).len == 0 ||
		parse_uint(rows_cell(r, first + IB_BYTES), &count)) &&
	    (span_ends(unit, "s") || span_is(unit, "%")) &&
	    parse_uint(rows_cell(r, first + IB_N), &count) &&
	    parse_double(rows_cell(r, first + IB_MEAN), &value) &&
	    (r->head.form == SAMPLES ||
		parse_double(rows_cell(r, first + IB_MAX), &value));
}

/* A column that the mode does not need may be absent. */
[[gnu::always_inline]] static inline bool
read_figure(struct rows *r, unsigned column, double *value)
{
	return !rows_has(r, column) ||
	    (rows_double(r, column, value) &&
		(isfinite(*value) ||
		    rows_bad_cell(r, column, "a finite number")));
}

static bool
read_digest(struct rows *r, unsigned first, struct digest *d)
{
	if (!rows_uint(r, first + IB_N, &d->n))
		return false;
	if (d->n == 0 || d->n > (uint64_t)1 << 53)
		return rows_bad_cell(r, first + IB_N, "a count of samples");
	return read_figure(r, first + IB_MEAN, &d->mean) &&
	    read_figure(r, first + IB_MIN, &d->min) &&
	    read_figure(r, first + IB_MAX, &d->max) &&
	    (d->n == 1 || read_figure(r, first + IB_STDDEV, &d->stddev));
}

static void
set_origin(struct stored *s)
{
	const struct rows *r = &s->rows;
	unsigned source = s->first + IB_SOURCE;

	feed_set_origin(s->reader->feed, rows_tags(r, false),
	    rows_has(r, source) ? rows_text(r, source) :
				  span_of(r->in->place.file),
	    NO_SPAN);
	s->origin =
	    keymap_get(&s->origins, s->reader->feed->next.origin.key, 0, NULL);
}

static bool
read_key(struct stored *s, struct key *key)
{
	struct rows *r = &s->rows;
	unsigned first = s->first;
	struct label label = { NO_SPAN, NO_SPAN, rows_text(r, first + IB_TEST),
		rows_text(r, first + IB_SERIES),
		rows_text(r, first + IB_METRIC),
		rows_text(r, first + IB_UNIT) };

	key->bytes = NO_SIZE;
	if (label.metric.len == 0) {
		rows_bad_cell(r, first + IB_METRIC, "the name of a figure");
		return false;
	}
	if (rows_text(r, first + IB_BYTES).len > 0 &&
	    !rows_uint(r, first + IB_BYTES, &key->bytes))
		return false;
	if (first > 0) {
		label.host = rows_text(r, HOST_COLUMN);
		label.device = rows_text(r, DEVICE_COLUMN);
	}
	set_origin(s);
	key->origin = s->origin;
	key->figure = figure_named(s->reader, label);
	if (key->figure->sizes->count == 0)
		report_input(s->reader);
	return true;
}

/* Rows repeat their keys, which are then found by their text. */
[[gnu::always_inline]] static inline bool
find_key(struct stored *s, struct key *key)
{
	const struct rows *r = &s->rows;
	struct key *known;

	if (!s->starts_with_key || !r->fields.in_line ||
	    keymap_count(&s->known) == KNOWN_MAX)
		return read_key(s, key);
	known = keymap_get(&s->known,
	    span_between(
		r->fields.at[0].p, span_end(rows_cell(r, s->first + IB_UNIT))),
	    sizeof(*known), NULL);
	if (known->figure == NULL && !read_key(s, known))
		return false;
	if (known->origin != s->origin)
		set_origin(s);
	*key = *known;
	return true;
}

[[gnu::always_inline]] static inline void
read_row(struct stored *s)
{
	struct rows *r = &s->rows;
	unsigned first = s->first;
	struct digest digest = {};
	struct key key;
	uint64_t number = 0;
	double value = 0;

	if (r->head.form == SUMMARIES) {
		if (read_digest(r, first, &digest) && find_key(s, &key))
			report_digest(s->reader, key.figure, key.bytes, digest);
	} else if ((!rows_has(r, first + IB_SAMPLE) ||
		       rows_uint(r, first + IB_SAMPLE, &number)) &&
	    read_figure(r, first + IB_VALUE, &value) && find_key(s, &key))
		report_sample(s->reader, key.figure, key.bytes, number, value);
}

static const char *
option_for_samples(const struct reader *reader)
{
	if (!(reader->run->mode->traits & SUMMARISES))
		return "--samples";
	if (reader->run->style.percent_count > 0)
		return "--percentiles";
	return reader->settings->skip > 0 ? "--skip" : NULL;
}

/* Whether the table has this column behind one of its own, so as no tag. */
static bool
is_ignored(const struct rows *r, const char *name)
{
	int field = rows_find(r, name);

	for (size_t i = 0; i < LAYOUT_MAX; i++)
		if (r->head.at[i] >= 0 && r->head.at[i] < field)
			return true;
	return false;
}

static bool
take_header(struct stored *s)
{
	const struct heading *head = &s->rows.head;
	const char *option = option_for_samples(s->reader);

	s->headers = head->count;
	keymap_free(&s->known);
	s->starts_with_key = head->form == SAMPLES;
	for (int i = 0; i < s->first + IB_UNIT; i++)
		s->starts_with_key &=
		    head->at[i] < head->at[s->first + IB_UNIT];
	s->starts_with_key &= head->at[s->first + IB_UNIT] <=
	    (int)(head->tag_count + s->first + IB_UNIT);
	if (head->form == SUMMARIES && option != NULL)
		input_reject(s->rows.in,
		    "%s needs the samples, and this is a summary; read the "
		    "logs or a table of --samples",
		    option);
	else if (s->first == 0 && !s->rows.schema.tags->dropped &&
	    (is_ignored(&s->rows, "host") || is_ignored(&s->rows, "device")))
		input_reject(s->rows.in,
		    "host and device keep rows apart only as the first "
		    "columns; put them there, or give --hosts");
	return !s->rows.in->rejected;
}

/* Without one of these keys, different series would be averaged. */
static void
describe_forms(const struct reader *reader, struct layout layouts_of[FORMS],
    struct form *forms)
{
	const struct settings *s = reader->settings;
	unsigned keys = COLUMNS_TO(IB_UNIT) & ~COLUMN(IB_SOURCE);

	layouts_of[SUMMARIES] = ib_summary_layout;
	layouts_of[SAMPLES] = ib_samples_layout;
	forms[SUMMARIES].required = keys | COLUMN(IB_N) | COLUMN(IB_MEAN);
	if (reader->run->mode->traits & PRINTS_SPREAD)
		forms[SUMMARIES].required |=
		    COLUMN(IB_STDDEV) | COLUMN(IB_MIN) | COLUMN(IB_MAX);
	forms[SAMPLES].required =
	    keys | COLUMN(IB_VALUE) | (s->skip > 0 ? COLUMN(IB_SAMPLE) : 0);
	for (int i = 0; i < FORMS; i++) {
		forms[i].layout = &layouts_of[i];
		if (s->hosts) {
			layouts_of[i] = layout_with_hosts(&layouts_of[i]);
			forms[i].required = forms[i].required << HOSTS_WIDTH |
			    COLUMN(HOST_COLUMN);
		}
	}
}

HOT_LOOP bool
read_table(struct reader *reader, struct span line)
{
	struct schema schema = { .plausible = is_plausible,
		.tags = &reader->run->style.tags };
	struct layout layouts_of[FORMS];
	struct stored s = { reader,
		.first = reader->settings->hosts ? HOSTS_WIDTH : 0,
		.headers = ~0U };

	describe_forms(reader, layouts_of, schema.forms);
	if (!rows_open(&s.rows, reader->in, &schema, line))
		return false;
	while (rows_next(&s.rows) &&
	    (s.headers == s.rows.head.count || take_header(&s)))
		read_row(&s);
	keymap_free(&s.known);
	keymap_free(&s.origins);
	rows_close(&s.rows);
	return true;
}
