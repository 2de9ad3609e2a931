/* The default mode: a new table against a baseline, or against limits. */
#include "columns.h"
#include "findings.h"
#include "meaning.h"
#include "tracks.h"

enum { BASELINE, NEW };

/* The rows of the baseline that have one key. */
struct limits {
	struct row_list rows;
	bool used;
};

static void
take(struct run *run, struct batch *batch)
{
	struct drift *drift = run->settings;

	archive_batch(&drift->archive, batch,
	    batch->operand == BASELINE ? "baseline" : "new");
}

static void
compare_figure(struct drift *drift, const struct row *old,
    const struct row *row, size_t figure)
{
	struct finding move = { row, row->sheet, .figure = figure,
		.baseline = row_number(old, figure),
		.value = row_number(row, figure) };

	if (isnan(move.baseline) || isnan(move.value))
		find_text_change(drift, old, row, figure);
	else if (fabs(move.value - move.baseline) >
		tolerated(tolerance_between(drift, old, row, figure),
		    move.baseline, TABLE_SHARE) &&
	    judge_move(drift, &move))
		findings_add(drift, move);
}

static void
compare_rows(struct drift *drift, const struct row *old, const struct row *row,
    bool is_limit)
{
	const struct archive *archive = &drift->archive;

	drift->compared++;
	for (size_t i = 0; i < archive->width; i++)
		if (archive->columns[i]->use == USE_FIGURE &&
		    !(is_limit && row_text(old, i).len == 0))
			compare_figure(drift, old, row, i);
}

static void
compare_pairs(struct drift *drift, struct sheet *const *sheets)
{
	struct tracks tracks = {};

	tracks_add(&tracks, &drift->archive, sheets[BASELINE], false);
	tracks_add(&tracks, &drift->archive, sheets[NEW], false);
	for (size_t i = 0; i < tracks.count; i++) {
		const struct row_list *rows = &tracks.all[i]->rows;

		if (rows->count == 2)
			compare_rows(drift, rows->first, rows->last, false);
		else
			find_row(drift, rows->first, NEW,
			    rows->first->sheet == NEW ? APPEARED : VANISHED);
	}
	tracks_free(&tracks);
}

static void
compare_with_limits(
    struct drift *drift, struct sheet *limits, const struct sheet *new)
{
	struct archive *archive = &drift->archive;
	const struct header *header = limits->headers[0];
	struct keymap by_key = {};
	struct buffer key = {};
	struct limits *own;
	struct row *taken;

	for (size_t i = 0; i < archive->width; i++)
		if (archive->columns[i]->use == USE_KEY &&
		    !header_has(header, i))
			archive->columns[i]->use = USE_LABEL;
	while ((taken = row_list_take(&limits->rows)) != NULL) {
		key.len = 0;
		own = keymap_get(&by_key,
		    key_add_row(&key, archive, taken, USE_KEY), sizeof(*own),
		    NULL);
		row_list_add(&own->rows, taken);
	}
	for (const struct row *row = new->rows.first; row != NULL;
	    row = row->next) {
		key.len = 0;
		own = keymap_find(
		    &by_key, key_add_row(&key, archive, row, USE_KEY));
		if (own == NULL)
			continue;
		own->used = true;
		for (const struct row *limit = own->rows.first; limit != NULL;
		    limit = limit->next)
			compare_rows(drift, limit, row, true);
	}
	if (drift->compared == 0)
		failure(NULL,
		    "nothing was compared: no row matches a limit of %s",
		    header->file);
	else
		KEYMAP_FOREACH (own, &by_key)
			if (!own->used)
				find_row(drift, own->rows.first, NEW, VANISHED);
	keymap_free(&by_key);
	buffer_free(&key);
}

/* A label is shown with the keys only if both tables agree on it. */
static void
settle_labels(struct archive *archive, struct sheet *const *sheets)
{
	for (size_t i = 0; i < archive->width; i++) {
		struct variable *column = archive->columns[i];
		bool is_shared = header_has(sheets[BASELINE]->headers[0], i) &&
		    header_has(sheets[NEW]->headers[0], i);

		if (column->use != USE_LABEL)
			continue;
		if (is_shared && sheets[BASELINE]->rows.count > 0 &&
		    sheets[NEW]->rows.count > 0)
			is_shared = span_equal(
			    row_text(sheets[BASELINE]->rows.first, i),
			    row_text(sheets[NEW]->rows.first, i));
		if (!is_shared || span_is(column->name, "night"))
			column->use = USE_NONE;
	}
}

/* A column of that use which one header has and the other lacks, or NULL. */
static const struct variable *
only_in(const struct archive *archive, enum use use, const struct header *one,
    const struct header *other)
{
	for (size_t i = 0; i < archive->width; i++)
		if (archive->columns[i]->use == use && header_has(one, i) &&
		    !header_has(other, i))
			return archive->columns[i];
	return NULL;
}

static bool
is_unmatched(const struct archive *archive, enum use use,
    const struct header *one, const struct header *other)
{
	const struct variable *column = only_in(archive, use, one, other);

	if (column != NULL)
		failure(NULL,
		    "the tables differ in kind: only %s has the column %s",
		    one->file, quote(column->name));
	return column != NULL;
}

static bool
uses_any(
    const struct archive *archive, enum use use, const struct header *header)
{
	return only_in(archive, use, header, &(struct header){}) != NULL;
}

static void
compare(struct drift *drift, struct sheet *const *sheets)
{
	struct archive *archive = &drift->archive;
	const struct header *old = sheets[BASELINE]->headers[0],
			    *new = sheets[NEW]->headers[0];
	bool are_limits, has_rows = sheets[NEW]->rows.count > 0;

	columns_decide(drift, sheets, 2);
	settle_labels(archive, sheets);
	are_limits = uses_any(archive, USE_FIGURE, old) &&
	    only_in(archive, USE_KEY, new, old) != NULL;
	if (is_unmatched(archive, USE_KEY, old, new) ||
	    is_unmatched(archive, USE_FIGURE, old, new) ||
	    (!are_limits &&
		(is_unmatched(archive, USE_KEY, new, old) ||
		    is_unmatched(archive, USE_FIGURE, new, old))))
		return;
	if (are_limits)
		compare_with_limits(drift, sheets[BASELINE], sheets[NEW]);
	else if (uses_any(archive, USE_KEY, new) ||
	    uses_any(archive, USE_FIGURE, new))
		compare_pairs(drift, sheets);
	findings_print_all(drift);
	drift_require_comparison(drift,
	    has_rows ? "name the figures with --columns" :
		       "the tables have no rows");
}

static void
close_tables(struct run *run)
{
	struct drift *drift = run->settings;
	const struct keymap *all = &drift->archive.sheets;
	struct sheet *sheets[] = { keymap_find(all, span_of("baseline")),
		keymap_find(all, span_of("new")) };

	/* Rows that were lost to damage would pass for vanished ones. */
	if (diag_status() == 0 && sheets[BASELINE] != NULL &&
	    sheets[NEW] != NULL && columns_take_options(drift))
		compare(drift, sheets);
}

const struct mode tables_mode = {
	.traits = COMPARES | TAKES_ERRORS,
	.take = take,
	.close = close_tables,
};
