#include "table/heading.h"
#include "base/alloc.h"
#include "number/parse.h"

/* Blanks come before the comma, which lists and numbers can hold too. */
static const char separators[] = { '\t', BLANKS, ';', ',' };

/* One way to take a line as a header. */
struct reading {
	char separator;
	size_t form;
	int at[LAYOUT_MAX];
	int named;	  /* columns of the layout */
	unsigned missing; /* required ones */
};

static size_t
form_count(const struct schema *schema)
{
	size_t count = 0;

	while (
	    count < COUNT(schema->forms) && schema->forms[count].layout != NULL)
		count++;
	return count;
}

/* A tag such as "Type" gives way to the column that is spelt exactly. */
static void
find_columns(
    const struct fields *f, const struct form *form, struct reading *reading)
{
	const struct column *columns = form->layout->columns;
	unsigned named = 0, exact = 0;

	memset(reading->at, -1, sizeof(reading->at));
	for (size_t i = 0; i < f->count; i++) {
		int column = layout_column(form->layout, f->at[i]);
		bool is_exact =
		    column >= 0 && span_is(f->at[i], columns[column].name);

		if (column < 0 || (exact & COLUMN(column) && !is_exact))
			continue;
		named |= COLUMN(column);
		exact |= is_exact ? COLUMN(column) : 0;
		reading->at[column] = (int)i;
	}
	reading->named = __builtin_popcount(named);
	reading->missing = form->required & ~named;
}

static int
merit(const struct reading *reading)
{
	return reading->named + (reading->missing == 0) * LAYOUT_MAX;
}

static struct reading
best_reading(struct rows *r, struct span line)
{
	struct reading best = { .separator = '\t', .missing = ~0U }, each;

	for (size_t i = 0; i < COUNT(separators); i++) {
		fields_split(&r->fields, line, each.separator = separators[i]);
		for (each.form = 0; each.form < form_count(&r->schema);
		    each.form++) {
			find_columns(
			    &r->fields, &r->schema.forms[each.form], &each);
			if (merit(&each) > merit(&best))
				best = each;
		}
	}
	fields_split(&r->fields, line, best.separator);
	return best;
}

static bool
names_equal(const struct fields *a, const struct fields *b)
{
	for (size_t i = 0; i < a->count && i < b->count; i++)
		if (!span_equal(a->at[i], b->at[i]))
			return false;
	return a->count == b->count;
}

static void
drop_empty_ends(struct fields *f)
{
	while (f->count > 1 && f->at[f->count - 1].len == 0)
		f->count--;
}

static bool
place_tag(struct rows *r, size_t field)
{
	struct span name = r->fields.at[field];

	if (tags_is_taken(r->schema.tags, name))
		input_reject(r->in,
		    "the tag %s is already a column; choose another name",
		    quote(name));
	else if (tags_position(r->schema.tags, name) < 0)
		input_reject(r->in,
		    "the tag column %s is not in the first input; "
		    "put an input with all the tags first",
		    quote(name));
	return !r->in->rejected;
}

/* The first count fields are the names of tags. */
static void
map_tags(struct rows *r, size_t count)
{
	struct heading *h = &r->head;
	struct tags *tags = r->schema.tags;

	if (tags == NULL)
		return;
	for (size_t i = 0; i < count && !tags->dropped; i++)
		if (!is_row_number_name(r->fields.at[i]) && !place_tag(r, i))
			return;
	h->tag_count = tags->dropped ? count : tags_settle(tags);
	h->tag_fields = xreallocarray(h->tag_fields, h->tag_count, sizeof(int));
	memset(h->tag_fields, -1, h->tag_count * sizeof(int));
	for (size_t i = 0; i < count; i++)
		if (!is_row_number_name(r->fields.at[i]))
			h->tag_fields[tags->dropped ?
				(int)i :
				tags_position(tags, r->fields.at[i])] = (int)i;
}

/* The first column that is not a key holds a number in nearly every row. */
static void
adopt(struct rows *r, const struct reading *reading)
{
	struct heading *h = &r->head;

	h->form = reading->form;
	h->layout = r->schema.forms[h->form].layout;
	h->separator = reading->separator;
	h->width = r->fields.count;
	memcpy(h->at, reading->at, sizeof(h->at));
	h->telling = h->width - 1;
	for (int i = LAYOUT_MAX - 1; h->layout != NULL && i >= 0; i--)
		if (h->at[i] >= 0 && h->layout->columns[i].role != ROLE_KEY)
			h->telling = (size_t)h->at[i];
}

static void
check_repeated_names(struct rows *r)
{
	struct keymap seen = {};
	bool fresh = true;

	for (size_t i = 0; i < r->fields.count && fresh; i++) {
		struct span name = r->fields.at[i];

		if (r->head.layout != NULL ?
			layout_column(r->head.layout, name) < 0 :
			name.len == 0)
			continue;
		keymap_get(&seen, name, 0, &fresh);
		if (!fresh)
			input_reject(
			    r->in, "two columns are named %s", quote(name));
	}
	keymap_free(&seen);
}

/* sort(1) moves a header down, behind rows that were taken without it. */
static void
check_assumed_order(struct rows *r, const struct reading *reading)
{
	const struct heading *h = &r->head;

	if (h->count == 0 && h->width == r->fields.count &&
	    (h->form != reading->form ||
		memcmp(h->at, reading->at, sizeof(h->at)) != 0))
		failure(&r->in->place,
		    "this header contradicts the order of columns that was "
		    "assumed for the rows above it; keep the header first");
}

static void
take_header(struct rows *r, const struct reading *reading, struct span line)
{
	struct heading *h = &r->head;
	size_t first_own = r->fields.count;

	if (h->count > 0 && h->separator == reading->separator &&
	    names_equal(&h->names, &r->fields))
		return;
	if (r->in->tentative && !input_sync(r->in))
		return;
	check_assumed_order(r, reading);
	adopt(r, reading);
	h->count++;
	fields_split(&h->names, line, h->separator);
	drop_empty_ends(&h->names);
	check_repeated_names(r);
	for (size_t i = 0; i < LAYOUT_MAX; i++)
		if (h->at[i] >= 0 && (size_t)h->at[i] < first_own)
			first_own = (size_t)h->at[i];
	map_tags(r, first_own);
}

/* Any names will do for a first header, and only the same ones later. */
static bool
take_any_header(struct rows *r, struct span line)
{
	struct reading reading = { .separator = BLANKS };
	double number;

	for (const char *each = ";,\t"; *each != '\0'; each++)
		if (span_has(line, *each))
			reading.separator = *each;
	memset(reading.at, -1, sizeof(reading.at));
	fields_split(&r->fields, line, reading.separator);
	drop_empty_ends(&r->fields);
	if (r->head.count > 0)
		return names_equal(&r->head.names, &r->fields);
	for (size_t i = 0; i < r->fields.count; i++)
		if (parse_double(r->fields.at[i], &number) &&
		    !is_letter(r->fields.at[i].p[0])) {
			input_reject(r->in,
			    "the first line is not a header: %s is a number",
			    quote(r->fields.at[i]));
			return true;
		}
	take_header(r, &reading, line);
	return true;
}

bool
heading_from_header(struct rows *r, struct span line)
{
	struct reading reading;

	if (form_count(&r->schema) == 0)
		return take_any_header(r, line);
	reading = best_reading(r, line);
	drop_empty_ends(&r->fields);
	if (reading.missing == 0) {
		take_header(r, &reading, line);
		return true;
	}
	/* Two words of a title, as in "Test series 3", are no header. */
	if (reading.named < 2 + (reading.separator == BLANKS) ||
	    2 * (size_t)reading.named <= r->fields.count)
		return false;
	input_reject(r->in, "the table has no column '%s'",
	    r->schema.forms[reading.form]
		.layout->columns[first_bit(reading.missing)]
		.name);
	return true;
}

static bool
fits_layout(struct rows *r, size_t form, char separator)
{
	const struct column *columns = r->schema.forms[form].layout->columns;
	struct reading reading = { .separator = separator, .form = form };

	for (int i = 0; i < LAYOUT_MAX; i++) {
		reading.at[i] = columns[i].name != NULL ? i : -1;
		if (reading.at[i] >= (int)r->fields.count)
			return false;
	}
	adopt(r, &reading);
	return r->schema.plausible(r);
}

bool
heading_from_row(struct rows *r, struct span line)
{
	/* With a tab in the row, a comma is part of a list. */
	size_t count = span_has(span_trim(line), '\t') ? 2 : COUNT(separators);

	for (size_t i = 0; i < count && r->schema.plausible != NULL; i++) {
		fields_split(&r->fields, line, separators[i]);
		for (size_t form = 0; form < form_count(&r->schema); form++)
			if (fits_layout(r, form, separators[i])) {
				map_tags(r, 0);
				return true;
			}
	}
	return false;
}
