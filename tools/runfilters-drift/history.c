#include "history.h"

#include "base/alloc.h"
#include "columns.h"
#include "meaning.h"
#include "number/parse.h"
#include "tracks.h"

/* 01/02/2027 could be either of two days, and neither would sort. */
bool
is_night(struct span text)
{
	double number;

	return leading_digits(text) == 4 ?
	    !span_has(text, '\0') :
	    parse_double(text, &number) && isfinite(number);
}

int
night_order(const char *a, const char *b)
{
	double x, y;
	bool a_is_number = parse_double(span_of(a), &x);
	bool b_is_number = parse_double(span_of(b), &y);

	if (a_is_number != b_is_number)
		return a_is_number ? -1 : 1;
	return a_is_number && x != y ? (x > y) - (x < y) : strverscmp(a, b);
}

static int
by_night(const void *a, const void *b)
{
	return night_order((*(struct sheet *const *)a)->name.p,
	    (*(struct sheet *const *)b)->name.p);
}

/* HISTORY/2027-01-31/NAME.tsv belongs to its night even if it has no row. */
static struct span
night_of_path(const char *path)
{
	struct span rest = span_of(path), last = NO_SPAN, folder = NO_SPAN,
		    part;

	while (span_split(&rest, '/', &part)) {
		folder = last;
		last = part;
	}
	return folder.len == 10 && is_night(folder) && folder.p[4] == '-' ?
	    folder :
	    NO_SPAN;
}

static void
take_header(
    struct archive *archive, const struct record *record, const char *file)
{
	archive_header(archive, record, file);
	if (!header_has(archive->header, archive_column(archive, "night")))
		failure(&(struct place){ .file = file },
		    "the table has no column \"night\"; --stamp adds one");
	else if (night_of_path(file).len > 0)
		archive_sheet(archive, night_of_path(file));
}

static void
take_row(struct archive *archive, const struct record *record, size_t column,
    struct place place)
{
	struct span cells = record->cells, night = NO_SPAN;

	for (size_t i = 0; i <= archive->header->field_of[column]; i++)
		night = take_part(&cells);
	if (is_night(night))
		archive_row(
		    archive, archive_sheet(archive, night), record, column);
	else
		damage(&place,
		    "night %s is not a date such as 2027-01-31, or a number",
		    quote(night));
}

void
history_take(struct run *run, struct batch *batch)
{
	struct archive *archive = &((struct drift *)run->settings)->archive;
	const struct record *records = batch->records;
	size_t column = archive_column(archive, "night");

	for (size_t i = 0; i < batch->count; i++)
		if (records[i].is_header) {
			take_header(archive, &records[i], batch->file);
			column = archive_column(archive, "night");
		} else if (header_has(archive->header, column)) {
			take_row(archive, &records[i], column,
			    batch_place(batch, records[i].line));
		}
}

bool
course_finding(const struct drift *drift, const struct course *course,
    const struct change *change, struct finding *move)
{
	const struct row *row = course->rows[change->found];

	*move = (struct finding){ row, row->sheet,
		course->rows[change->since]->sheet, .figure = course->figure,
		.baseline = change->baseline, .value = change->value };
	return judge_move(drift, move) && !change->is_noise;
}

/* Fills the course with the figure's numbers, and reports what is none. */
static void
gather(struct drift *drift, const struct track *track, struct course *course)
{
	const struct row *old = NULL;
	bool was_number = false;

	course->count = 0;
	for (const struct row *row = track->rows.first; row != NULL;
	    row = row->next) {
		double value = row_number(row, course->figure);

		if (!header_has(row->header, course->figure))
			continue;
		if (old != NULL && (!was_number || isnan(value)))
			find_text_change(drift, old, row, course->figure);
		if ((was_number = !isnan(value))) {
			course->points[course->count] = (struct point){ value,
				tolerance_between(drift,
				    old != NULL ? old : row, row,
				    course->figure) };
			course->rows[course->count++] = row;
		}
		old = row;
	}
}

static void
find_moves(
    struct drift *drift, const struct track *track, struct course *course)
{
	struct finding move;

	gather(drift, track, course);
	course->change_count =
	    detect(course->points, course->count, course->changes);
	for (size_t i = 0; i < course->change_count; i++)
		if (course_finding(drift, course, &course->changes[i], &move))
			findings_add(drift, move);
}

static void
find_gaps(struct drift *drift, const struct track *track)
{
	uint32_t expected = 0;

	for (const struct row *row = track->rows.first; row != NULL;
	    row = row->next) {
		if (row->sheet != expected)
			find_row(drift, row, row->sheet, APPEARED);
		expected = row->sheet + 1;
		if (expected !=
		    (row->next != NULL ? row->next->sheet : drift->night_count))
			find_row(drift, row, expected, VANISHED);
	}
}

static void
follow_tracks(struct drift *drift, const struct tracks *tracks,
    reviewer *review, void *context)
{
	const struct archive *archive = &drift->archive;
	struct course course = {
		.points = xcalloc(drift->night_count, sizeof(*course.points)),
		.rows = xcalloc(drift->night_count, sizeof(void *)),
		.changes = xcalloc(drift->night_count, sizeof(*course.changes)),
	};

	for (size_t i = 0; i < tracks->count; i++) {
		drift->compared += tracks->all[i]->rows.count - 1;
		find_gaps(drift, tracks->all[i]);
		for (course.figure = 0; course.figure < archive->width;
		    course.figure++) {
			if (archive->columns[course.figure]->use != USE_FIGURE)
				continue;
			find_moves(drift, tracks->all[i], &course);
			if (review != NULL && course.change_count > 0)
				review(context, &course);
		}
	}
	free(course.points);
	free(course.rows);
	free(course.changes);
}

void
history_replay(struct drift *drift, reviewer *review, void *context)
{
	struct archive *archive = &drift->archive;
	size_t count = keymap_count(&archive->sheets);
	struct tracks tracks = {};
	struct sheet *sheet;

	if (count == 0 || !columns_take_options(drift))
		return;
	archive->columns[archive_column(archive, "night")]->use = USE_NONE;
	drift->nights = xcalloc(count, sizeof(void *));
	KEYMAP_FOREACH (sheet, &archive->sheets)
		drift->nights[drift->night_count++] = sheet;
	qsort(drift->nights, count, sizeof(void *), by_night);

	/* No later night may have a say in what a column is used for. */
	for (size_t i = 0; i < count; i++)
		tracks_add(&tracks, archive, drift->nights[i],
		    drift->nights[i]->rows.count > 0 &&
			columns_decide(drift, &drift->nights[i], 1));
	follow_tracks(drift, &tracks, review, context);
	tracks_free(&tracks);
}
