#include <math.h>

#include "columns.h"

#include "base/alloc.h"
#include "number/parse.h"
#include "table/roles.h"

/* One header, while its columns are decided. */
struct survey {
	struct drift *drift;
	struct sheet *const *sheets;
	size_t sheet_count;
	const struct header *header;
	struct span *names;
	enum role *roles;
	bool needs_keys; /* beyond those that are known by name */
	bool has_figure; /* that is known by its name */
};

enum content { WHOLE_NUMBERS, FRACTIONS, TEXT };

void
key_add(struct buffer *key, struct span cell)
{
	char text[NUMBER_MAX];
	double number;

	if ((is_digit(span_first(cell)) || span_first(cell) == '-') &&
	    (span_has(cell, '.') || span_has(cell, '+')) &&
	    parse_double(cell, &number) && floor(number) == number)
		cell = span_between(text, format_double(text, number, 0));
	buffer_add_part(key, cell);
}

struct span
key_add_row(struct buffer *key, const struct archive *archive,
    const struct row *row, enum use use)
{
	for (size_t i = 0; i < archive->width; i++)
		if (archive->columns[i]->use == use)
			key_add(key, row_text(row, i));
	return buffer_span(key);
}

static void
refuse_unknown(
    const struct archive *archive, const char *option, struct span name)
{
	struct buffer names = {};

	for (size_t i = 0; i < archive->width; i++) {
		buffer_add_char(&names, ' ');
		buffer_add(&names, archive->columns[i]->name);
	}
	failure(NULL, "%s: no column %s among%.*s", option, quote(name),
	    SPAN_ARGS(buffer_span(&names)));
	buffer_free(&names);
}

bool
columns_use(
    struct archive *archive, const char *option, const char *list, enum use use)
{
	struct span rest = list != NULL ? span_of(list) : (struct span){};
	struct span name;

	while (span_split(&rest, ',', &name)) {
		struct variable *column =
		    keymap_find(&archive->by_name, span_trim(name));

		if (column == NULL) {
			refuse_unknown(archive, option, name);
			return false;
		}
		column->use = use;
	}
	return true;
}

bool
columns_take_options(struct drift *drift)
{
	struct archive *archive = &drift->archive;

	return columns_use(archive, "--columns", drift->figures, USE_FIGURE) &&
	    columns_use(archive, "--keys", drift->keys, USE_KEY) &&
	    columns_use(archive, "--peers", drift->peers, USE_KEY);
}

static bool
has_digit_groups(struct span cell)
{
	span_take(&cell, "-");
	for (size_t i = 0; i < cell.len; i++)
		if (!is_digit(cell.p[i]) && !is_one_of(cell.p[i], ",. '"))
			return false;
	return is_digit(span_first(cell)) &&
	    (span_has(cell, ',') || span_has(cell, ' ') ||
		span_has(cell, '\''));
}

void
refuse_number(const struct row *row, const struct variable *figure)
{
	struct span cell = row_text(row, figure->index);

	damage(&(struct place){ .file = row->header->file },
	    "%s is not a number, in the column %s%s", quote(cell),
	    quote(figure->name),
	    has_digit_groups(cell) ?
		"; write numbers with a decimal point and no commas" :
		"");
}

bool
is_misspelt(const struct row *row, const struct variable *figure)
{
	if (!figure->is_numeric ||
	    !has_digit_groups(row_text(row, figure->index)))
		return false;
	refuse_number(row, figure);
	return true;
}

/* A stray "n/a" does not turn a column of numbers into text. */
static enum content
content_of(const struct survey *survey, size_t field)
{
	size_t column = survey->header->column_of[field], numbers = 0,
	       texts = 0;
	bool has_fraction = false;
	double number;

	for (size_t i = 0; i < survey->sheet_count; i++)
		for (const struct row *row = survey->sheets[i]->rows.first;
		    row != NULL; row = row->next) {
			struct span cell = row_text(row, column);

			if (parse_double(cell, &number)) {
				numbers++;
				has_fraction |=
				    isfinite(number) && floor(number) != number;
			} else {
				texts += cell.len > 0;
			}
		}
	if (texts > numbers / 2)
		return TEXT;
	return has_fraction ? FRACTIONS : WHOLE_NUMBERS;
}

/* Two of the suite's figures are lists. */
static bool
is_numeric(const struct survey *survey, size_t field)
{
	if (span_is(survey->names[field], "actions") ||
	    span_is(survey->names[field], "more"))
		return false;
	return survey->roles[field] == ROLE_FIGURE ||
	    content_of(survey, field) != TEXT;
}

/* Whether two rows of a sheet agree in all the keys that are known by name. */
static bool
has_twins(const struct survey *survey, const struct sheet *sheet)
{
	struct keymap seen = {};
	struct buffer key = {};
	bool fresh = true;

	for (const struct row *row = sheet->rows.first; row != NULL && fresh;
	    row = row->next) {
		key.len = 0;
		for (size_t j = 0; j < survey->header->width; j++)
			if (survey->roles[j] == ROLE_KEY ||
			    survey->roles[j] == ROLE_TAG)
				key_add(&key,
				    row_text(
					row, survey->header->column_of[j]));
		keymap_get(&seen, buffer_span(&key), 0, &fresh);
	}
	keymap_free(&seen);
	buffer_free(&key);
	return !fresh;
}

/* By its role, unless its cells contradict that or must tell. */
static enum use
usual_use(const struct survey *survey, size_t field)
{
	struct span name = survey->names[field];

	if (span_is(name, "source") || span_is(name, "night"))
		return USE_LABEL;
	switch (survey->roles[field]) {
	case ROLE_TAG:
		return USE_LABEL;
	case ROLE_KEY:
		/* A pick of --wide may be named like a key. */
		return survey->has_figure ||
			content_of(survey, field) != FRACTIONS ?
		    USE_KEY :
		    USE_FIGURE;
	case ROLE_FIGURE:
		return USE_FIGURE;
	case ROLE_UNKNOWN:
		return survey->needs_keys && content_of(survey, field) == TEXT ?
		    USE_KEY :
		    USE_FIGURE;
	default:
		return USE_NONE;
	}
}

/* Where nothing else is a figure, numbers that would be passed over are. */
static void
find_some_figure(const struct survey *survey, enum use *uses)
{
	size_t width = survey->header->width;

	for (size_t i = 0; i < width; i++)
		if (uses[i] == USE_FIGURE)
			return;
	for (size_t i = 0; i < width; i++)
		if ((survey->roles[i] == ROLE_TAG ||
			survey->roles[i] == ROLE_INCIDENTAL) &&
		    !span_is(survey->names[i], "night") &&
		    !span_is(survey->names[i], "line") &&
		    content_of(survey, i) != TEXT)
			uses[i] = USE_FIGURE;
}

/* An option that names the keys, or the figures, leaves no others. */
static enum use
use_beside_options(const struct drift *drift, enum use use, enum role role)
{
	if ((use == USE_KEY || use == USE_LABEL) && drift->keys != NULL)
		use = use == USE_KEY && role == ROLE_UNKNOWN ? USE_FIGURE :
							       USE_NONE;
	return use == USE_FIGURE && drift->figures != NULL ? USE_NONE : use;
}

static bool
is_undecided(const struct archive *archive, size_t column)
{
	return column != NO_COLUMN &&
	    archive->columns[column]->use == USE_UNDECIDED;
}

static bool
decide_header(struct survey survey)
{
	const struct header *header = survey.header;
	struct archive *archive = &survey.drift->archive;
	enum use *uses = xcalloc(header->width, sizeof(*uses));
	bool new_key = false;

	survey.names = xcalloc(header->width, sizeof(*survey.names));
	survey.roles = xcalloc(header->width, sizeof(*survey.roles));
	for (size_t i = 0; i < header->width; i++)
		survey.names[i] = header->column_of[i] == NO_COLUMN ?
		    NO_SPAN :
		    archive->columns[header->column_of[i]]->name;
	survey.needs_keys =
	    roles_assign(survey.names, header->width, survey.roles) == NULL;
	for (size_t i = 0; i < survey.sheet_count && !survey.needs_keys; i++)
		survey.needs_keys = has_twins(&survey, survey.sheets[i]);
	for (size_t i = 0; i < header->width; i++)
		survey.has_figure |= survey.roles[i] == ROLE_FIGURE;
	for (size_t i = 0; i < header->width; i++)
		uses[i] = usual_use(&survey, i);
	find_some_figure(&survey, uses);
	for (size_t i = 0; i < header->width; i++)
		if (is_undecided(archive, header->column_of[i])) {
			struct variable *column =
			    archive->columns[header->column_of[i]];

			uses[i] = use_beside_options(
			    survey.drift, uses[i], survey.roles[i]);
			column->use = uses[i];
			column->is_numeric = is_numeric(&survey, i);
			new_key |= uses[i] == USE_KEY;
		}
	free(survey.names);
	free(survey.roles);
	free(uses);
	return new_key;
}

static bool
has_undecided(const struct archive *archive, const struct header *header)
{
	for (size_t i = 0; i < header->width; i++)
		if (is_undecided(archive, header->column_of[i]))
			return true;
	return false;
}

static bool
varies(const struct sheet *sheet, size_t column)
{
	for (const struct row *row = sheet->rows.first; row != NULL;
	    row = row->next)
		if (!span_equal(row_text(row, column),
			row_text(sheet->rows.first, column)))
			return true;
	return false;
}

bool
columns_decide(struct drift *drift, struct sheet *const *sheets, size_t count)
{
	struct archive *archive = &drift->archive;
	bool new_key = false;

	/* The newest table is the fullest, if the other is one of limits. */
	for (size_t i = count; i-- > 0;)
		for (size_t j = 0; j < sheets[i]->header_count; j++)
			if (has_undecided(archive, sheets[i]->headers[j]))
				new_key |= decide_header(
				    (struct survey){ drift, sheets, count,
					.header = sheets[i]->headers[j] });
	for (size_t i = 0; i < count; i++)
		for (size_t j = 0; j < archive->width; j++)
			if (archive->columns[j]->use == USE_LABEL &&
			    varies(sheets[i], j)) {
				archive->columns[j]->use = USE_KEY;
				new_key = true;
			}
	return new_key;
}
