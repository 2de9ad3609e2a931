/* --wide: a row for each input, with a column for each chosen mean. */
#include <inttypes.h>
#include <stdio.h>

#include "alloc.h"
#include "globs.h"
#include "mode.h"
#include "parse.h"
#include "results.h"

enum { LISTED_MAX = 6 };

static struct pick {
	struct span text, series, metric;
	bool has_series;
	uint64_t bytes;	  /* NO_SIZE: any */
	struct span unit; /* of its first mean */
} * picks;
static size_t pick_count, pick_capacity;

/* An input's results. */
struct row {
	const struct result **results;
	size_t count, capacity;
};

static struct keymap rows; /* by origin */

/* A series can hold ':' and '@' itself, so a pick is read from its end. */
static struct pick
parse_pick(struct span text)
{
	const char *colon = memrchr(text.p, ':', text.len);
	struct pick pick = { text, NO_SPAN, NO_SPAN, colon != NULL,
		.bytes = NO_SIZE };
	struct span rest =
	    colon != NULL ? span_between(colon + 1, span_end(text)) : text;

	if (colon != NULL && !span_starts(text, "NA:"))
		pick.series = span_between(text.p, colon);
	span_split(&rest, '@', &pick.metric);
	if (pick.metric.len == 0 ||
	    (rest.p != NULL && !parse_uint(rest, &pick.bytes)))
		usage_error(
		    "--wide: %s is not [SERIES:]METRIC[@BYTES]", quote(text));
	return pick;
}

void
wide_add_picks(const char *list)
{
	struct span rest = span_of(list), text;

	while (list_next(&rest, &text)) {
		for (size_t i = 0; i < pick_count; i++)
			if (span_equal(picks[i].text, text))
				usage_error(
				    "--wide: %s is given twice", quote(text));
		picks = grow(picks, pick_count, &pick_capacity, sizeof(*picks));
		picks[pick_count++] = parse_pick(text);
	}
}

static struct span
heading_of(const struct pick *pick)
{
	for (const struct pick *other = picks; other < picks + pick_count;
	     other++)
		if (other != pick &&
		    (span_equal(other->series, pick->series) ||
			span_equal(other->text, pick->series)))
			return pick->text;
	return pick->series.len > 0 && !span_is(pick->series, "source") ?
	    pick->series :
	    pick->text;
}

static bool
is_picked(const char *metric)
{
	for (size_t i = 0; i < pick_count; i++)
		if (span_is(picks[i].metric, metric))
			return true;
	return false;
}

static struct row *
row_of(struct span tags, struct span source)
{
	static struct origin origin;

	origin_set(&origin, tags, source, NO_SPAN);
	return keymap_get(
	    &rows, buffer_span(&origin.key), sizeof(struct row), NULL);
}

/* An input has its row even if it gives no sample. */
static void
meet(const struct origin *origin)
{
	row_of(origin->tags, results_source(origin->source));
}

static void
begin(struct request *request)
{
	table_open(&table, &standard_output, "source");
	for (size_t i = 0; i < pick_count; i++)
		table_column(&table, heading_of(&picks[i]));
	results_collect(request);
	request->wants = is_picked;
	request->meet = meet;
}

static void
describe(struct buffer *list, const struct result *result)
{
	const struct label *l = &result->label;
	char size[32] = "", *text;

	if (result->bytes != NO_SIZE)
		snprintf(size, sizeof(size), "@%" PRIu64, result->bytes);
	text = xasprintf("%.*s%s%.*s%s of %.*s in %.*s", SPAN_ARGS(l->series),
	    l->series.len > 0 ? ":" : "", SPAN_ARGS(l->metric), size,
	    SPAN_ARGS(l->test), SPAN_ARGS(l->unit));
	buffer_add(list, span_of(list->len > 0 ? ", " : ""));
	buffer_add(list, span_of(quote(span_of(text))));
	free(text);
}

static bool
matches(const struct pick *pick, bool any_series, const struct result *result)
{
	return span_equal(result->label.metric, pick->metric) &&
	    (any_series || span_equal(result->label.series, pick->series)) &&
	    (pick->bytes == NO_SIZE || pick->bytes == result->bytes);
}

static size_t
count_matches(const struct row *row, const struct pick *pick, bool any_series,
    const struct result **found)
{
	size_t count = 0;

	for (size_t i = 0; i < row->count; i++)
		if (matches(pick, any_series, row->results[i])) {
			*found = row->results[i];
			count++;
		}
	return count;
}

/* A pick without a series means the series NA, or else the only one. */
static const struct result *
find_result(const struct row *row, const struct pick *pick, struct span source)
{
	const struct result *found = NULL;
	bool any_series =
	    !pick->has_series && count_matches(row, pick, false, &found) == 0;
	size_t count = count_matches(row, pick, any_series, &found), listed = 0;
	struct buffer list = { 0 };

	if (count == 0)
		damage(NULL, "%s has no series that matches %s", quote(source),
		    quote(pick->text));
	if (count <= 1)
		return found;
	for (size_t i = 0; i < row->count && listed < LISTED_MAX; i++)
		if (matches(pick, any_series, row->results[i])) {
			describe(&list, row->results[i]);
			listed++;
		}
	failure(NULL,
	    "in %s, %s matches %zu series: %.*s%s; narrow it with SERIES: or "
	    "@BYTES, or use --unit",
	    quote(source), quote(pick->text), count,
	    SPAN_ARGS(buffer_span(&list)), count > listed ? ", ..." : "");
	buffer_free(&list);
	return NULL;
}

/* The table has no unit column, so each of its columns must keep to one. */
static const struct result *
in_first_unit(struct pick *pick, const struct result *result)
{
	if (result == NULL)
		return NULL;
	if (pick->unit.p == NULL)
		pick->unit = result->label.unit;
	if (span_equal(pick->unit, result->label.unit))
		return result;
	failure(NULL, "in %s, %s is in %s, and above in %s; use --unit",
	    quote(result->label.source), quote(pick->text),
	    quote(result->label.unit), quote(pick->unit));
	return NULL;
}

static void
write_row(const struct row *row, const struct result **cells)
{
	struct span key = keymap_key(row), tags = take_part(&key),
		    source = take_part(&key);
	char *p;

	for (size_t i = 0; i < pick_count; i++)
		cells[i] = in_first_unit(
		    &picks[i], find_result(row, &picks[i], source));
	p = cell_text(&table, row_begin(&table, tags), source);
	for (size_t i = 0; i < pick_count; i++)
		p = cells[i] != NULL ?
		    cell_double(&table, p, stats_mean(&cells[i]->stats)) :
		    cell_missing(&table, p);
	row_end(&table, p);
}

static void
end(void)
{
	const struct result *result,
	    **cells = xcalloc(pick_count, sizeof(struct result *));
	struct row *row;

	KEYMAP_FOREACH (result, &results) {
		row = row_of(result->label.tags, result->label.source);
		row->results = grow(row->results, row->count, &row->capacity,
		    sizeof(struct result *));
		row->results[row->count++] = result;
	}
	KEYMAP_FOREACH (row, &rows)
		write_row(row, cells);
	free(cells);
}

const struct mode wide_mode = { begin, end };
