/* --wide: a row for each input, with a column for each chosen mean. */
#include <inttypes.h>
#include <stdio.h>

#include "base/alloc.h"
#include "modes/modes.h"
#include "modes/results.h"

enum { LISTED_MAX = 6 };

struct list {
	const struct result **at;
	size_t count, capacity;
};

struct wide_column {
	struct span unit; /* of its first mean */
	const struct result *cell;
};

static void
list_add(struct list *list, const struct result *result)
{
	list->at = grow(
	    list->at, list->count, &list->capacity, sizeof(struct result *));
	list->at[list->count++] = result;
}

static void
open_wide(struct run *run)
{
	const struct picks *picks = &((struct settings *)run->settings)->picks;

	for (size_t i = 0; i < picks->count; i++)
		table_column(&run->table, pick_heading(picks, &picks->at[i]));
}

/* The best fits, less such as "local", which are variants of the plainest. */
static void
find_matches(
    const struct list *row, const struct pick *pick, struct list *matches)
{
	enum fit best = PARTIAL_FIT;
	const struct label *plainest = NULL;
	size_t kept = 0;

	for (size_t i = 0; i < row->count; i++) {
		const struct result *result = row->at[i];
		enum fit fit = pick_fit(pick, &result->label, result->bytes);

		if (fit < best)
			continue;
		if (fit > best)
			matches->count = 0;
		best = fit;
		if (matches->count == 0 ||
		    result->label.series.len < plainest->series.len)
			plainest = &result->label;
		list_add(matches, result);
	}
	for (size_t i = 0; plainest != NULL && i < matches->count; i++)
		if (!span_equal(matches->at[i]->label.test, plainest->test) ||
		    !is_variant_of(
			matches->at[i]->label.series, plainest->series))
			matches->at[kept++] = matches->at[i];
	matches->count = kept;
}

static void
report_ambiguity(const struct pick *pick, const struct list *matches)
{
	struct buffer list = {};

	for (size_t i = 0; i < matches->count && i < LISTED_MAX; i++) {
		const struct label *l = &matches->at[i]->label;
		char size[32] = "", *text;

		if (matches->at[i]->bytes != NO_SIZE)
			snprintf(size, sizeof(size), "@%" PRIu64,
			    matches->at[i]->bytes);
		text = xasprintf("%.*s%s%.*s%s", SPAN_ARGS(l->series),
		    l->series.len > 0 ? ":" : "", SPAN_ARGS(l->metric), size);
		buffer_add(&list, span_of(i > 0 ? ", " : ""));
		buffer_add(&list, span_of(quote(span_of(text))));
		free(text);
		text =
		    xasprintf(" of %s in %s", quote(l->test), quote(l->unit));
		buffer_add(&list, span_of(text));
		free(text);
	}
	failure(NULL,
	    "in %s, %s matches %zu series: %.*s%s; narrow it with SERIES: or "
	    "@BYTES, or use --unit",
	    quote(matches->at[0]->source), quote(pick->text), matches->count,
	    SPAN_ARGS(buffer_span(&list)),
	    matches->count > LISTED_MAX ? ", ..." : "");
	buffer_free(&list);
}

static const struct result *
find_result(const struct list *row, const struct pick *pick)
{
	struct list matches = {};
	const struct result *found;

	find_matches(row, pick, &matches);
	if (matches.count == 0)
		damage(NULL, "%s has no series that matches %s",
		    quote(row->at[0]->source), quote(pick->text));
	if (matches.count > 1)
		report_ambiguity(pick, &matches);
	found = matches.count == 1 ? matches.at[0] : NULL;
	free(matches.at);
	return found;
}

/* The table has no unit column, so each of its columns must keep to one. */
static void
fill_cell(struct wide_column *column, const struct pick *pick,
    const struct result *result)
{
	if ((column->cell = result) == NULL)
		return;
	if (column->unit.p == NULL)
		column->unit = result->label.unit;
	if (span_equal(column->unit, result->label.unit))
		return;
	failure(NULL, "in %s, %s is in %s, and above in %s; use --unit",
	    quote(result->source), quote(pick->text), quote(result->label.unit),
	    quote(column->unit));
	column->cell = NULL;
}

static void
close_wide(struct run *run)
{
	struct results *r = run->state;
	struct table *t = &run->table;
	const struct picks *picks = &((struct settings *)run->settings)->picks;
	struct wide_column *columns = xcalloc(picks->count, sizeof(*columns));
	struct keymap rows = {}; /* of struct list, by their first cells */
	const struct result *result;
	struct list *row;

	KEYMAP_FOREACH (result, &r->all) {
		source_cells(&r->scratch, run, result->source, &result->label);
		buffer_add(&r->scratch, result->tags);
		list_add(keymap_get(&rows, buffer_span(&r->scratch),
			     sizeof(*row), NULL),
		    result);
	}
	KEYMAP_FOREACH (row, &rows) {
		char *p;

		for (size_t i = 0; i < picks->count; i++)
			fill_cell(&columns[i], &picks->at[i],
			    find_result(row, &picks->at[i]));
		source_cells(
		    &r->scratch, run, row->at[0]->source, &row->at[0]->label);
		p = cells_encoded(t, row_begin(t, row->at[0]->tags),
		    buffer_span(&r->scratch));
		for (size_t i = 0; i < picks->count; i++)
			p = columns[i].cell != NULL ?
			    cell_double(
				t, p, stats_mean(&columns[i].cell->stats)) :
			    cell_missing(t, p);
		row_end(t, p);
		free(row->at);
	}
	keymap_free(&rows);
	free(columns);
	results_free(r);
}

const struct mode wide_mode = { &ib_wide_layout, SUMMARISES,
	.state_size = sizeof(struct results), .open = open_wide,
	.take = results_take, .close = close_wide };
