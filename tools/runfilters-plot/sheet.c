#include "sheet.h"
#include "base/alloc.h"
#include "base/keymap.h"
#include "table/roles.h"
#include "table/rows.h"

static void
start(struct sheet *s, const struct fields *names)
{
	enum role *roles = xcalloc(names->count, sizeof(*roles));

	s->layout = roles_assign(names->at, names->count, roles);
	s->width = names->count;
	s->column_count = s->width + 1;
	s->columns = xcalloc(s->width + 2, sizeof(*s->columns));
	for (size_t i = 0; i < s->width; i++) {
		s->columns[i].name = span_dup(names->at[i]);
		s->columns[i].role = roles[i];
	}
	s->columns[s->width].name = span_dup(span_of("file"));
	s->columns[s->width].role = ROLE_KEY;
	free(roles);
}

/* Finds each column's field, since a later input may have another order. */
static bool
match_columns(struct sheet *s, const struct fields *names)
{
	size_t found = 0;

	for (size_t i = 0; i < s->width; i++)
		s->columns[i].field = SIZE_MAX;
	for (size_t i = 0; i < names->count; i++) {
		const struct sheet_column *column =
		    i < s->width && span_is(names->at[i], s->columns[i].name) ?
		    &s->columns[i] :
		    sheet_find(s, names->at[i]);

		if (column != NULL && column->field == SIZE_MAX) {
			s->columns[column - s->columns].field = i;
			found++;
		}
	}
	return found == s->width && found == names->count;
}

/* A cell that repeats the one above shares its text. */
static void
store(
    struct sheet *s, struct sheet_column *column, size_t row, struct span cell)
{
	double value;

	if (row > 0 && span_equal(cell, sheet_cell(s, column, row - 1))) {
		column->cells[row] = column->cells[row - 1];
		return;
	}
	if (s->text.len + cell.len >= UINT32_MAX)
		fatal(NULL, "more than 4 GiB of cells; select rows first");
	column->cells[row] = (uint32_t)s->text.len;
	column->kinds |= cell_parse(cell, &value);
	column->varies = row > 0;
	buffer_add(&s->text, cell);
	buffer_add_char(&s->text, '\0');
}

/* Where semicolons separate, either mark may be decimal or group thousands. */
static struct span
with_decimal_point(struct sheet *s, struct sheet_column *column,
    const struct rows *r, struct span cell, struct buffer *scratch)
{
	int mark = span_has(cell, ',') ? COMMA : POINT;
	char sign = mark == COMMA ? ',' : '.';
	double value;

	if (!span_has(cell, sign) || !rows_parse_number(r, cell, &value))
		return cell;
	if (!cell_is_grouped(cell, sign))
		s->is_decimal[mark] = true;
	else if (column->grouped[mark] == 0)
		column->grouped[mark] = s->rows + 1;
	buffer_set(scratch, cell);
	*(char *)memchr(scratch->data, sign, scratch->len) = '.';
	return buffer_span(scratch);
}

static void
make_room(struct sheet *s)
{
	if (s->rows < s->capacity)
		return;
	s->lines = grow(s->lines, s->rows, &s->capacity, sizeof(*s->lines));
	for (size_t i = 0; i < s->column_count; i++)
		s->columns[i].cells = xreallocarray(
		    s->columns[i].cells, s->capacity, sizeof(uint32_t));
}

static void
add_row(struct sheet *s, const struct rows *r, struct buffer *scratch)
{
	for (size_t i = 0; i < s->width; i++)
		if (span_has(r->fields.at[i], '\0')) {
			damage(&r->in->place, "a NUL byte in %s",
			    quote(r->fields.at[i]));
			return;
		}
	make_room(s);
	for (size_t i = 0; i < s->width; i++) {
		struct span cell =
		    cell_value(r->fields.at[s->columns[i].field]);

		if (r->head.separator == ';')
			cell = with_decimal_point(
			    s, &s->columns[i], r, cell, scratch);
		store(s, &s->columns[i], s->rows, cell);
	}
	store(s, &s->columns[s->width], s->rows, span_of(r->in->place.file));
	s->lines[s->rows++] = (uint32_t)r->in->place.line;
}

void
sheet_read(struct sheet *s, struct input *in)
{
	struct buffer scratch = {};
	struct span line;
	struct rows r;

	if (!input_first_line(in, &line) ||
	    !rows_open(&r, in, &(struct schema){}, line))
		return;
	if (s->columns == NULL)
		start(s, &r.head.names);
	if (!match_columns(s, &r.head.names))
		input_reject(in, "other columns than the first input");
	while (!in->rejected && rows_next(&r))
		add_row(s, &r, &scratch);
	rows_close(&r);
	buffer_free(&scratch);
}

void
sheet_free(struct sheet *s)
{
	for (size_t i = 0; i < s->column_count; i++) {
		free(s->columns[i].name);
		free(s->columns[i].cells);
	}
	free(s->columns);
	free(s->lines);
	buffer_free(&s->text);
}

const struct sheet_column *
sheet_derive(struct sheet *s, const char *name, const struct sheet_column *from,
    void (*make)(struct buffer *, struct span))
{
	struct sheet_column *column = &s->columns[s->column_count++];
	struct buffer cell = {};

	column->name = span_dup(span_of(name));
	column->role = ROLE_IGNORED;
	column->cells = xcalloc(s->rows, sizeof(uint32_t));
	for (size_t row = 0; row < s->rows; row++) {
		cell.len = 0;
		make(&cell, sheet_cell(s, from, row));
		store(s, column, row, buffer_span(&cell));
	}
	buffer_free(&cell);
	return column;
}

const struct sheet_column *
sheet_find(const struct sheet *s, struct span name)
{
	const struct sheet_column *found = NULL;

	for (size_t i = 0; i < s->column_count; i++)
		if (span_is(name, s->columns[i].name))
			return &s->columns[i];
		else if (found == NULL &&
		    span_is_any_case(name, s->columns[i].name))
			found = &s->columns[i];
	return found;
}

bool
column_is(const struct sheet_column *column, const char *names)
{
	struct span rest = span_of(names), name;

	while (column != NULL && (name = span_word(&rest)).len > 0)
		if (span_is_any_case(name, column->name))
			return true;
	return false;
}

void
sheet_key(const struct sheet *s, const struct sheet_column *const *columns,
    size_t count, size_t row, struct buffer *key)
{
	key->len = 0;
	for (size_t i = 0; i < count; i++)
		buffer_add_part(key, sheet_cell(s, columns[i], row));
}

bool
sheet_determines(const struct sheet *s, const struct sheet_column *const *given,
    size_t count, const struct sheet_column *column)
{
	struct keymap seen = {};
	struct buffer key = {};
	bool agrees = true, fresh;

	for (size_t row = 0; row < s->rows && agrees; row++) {
		struct span cell = sheet_cell(s, column, row), *first;

		sheet_key(s, given, count, row, &key);
		first = keymap_get(
		    &seen, buffer_span(&key), sizeof(*first), &fresh);
		if (fresh)
			*first = cell;
		agrees = span_equal(*first, cell);
	}
	keymap_free(&seen);
	buffer_free(&key);
	return agrees;
}
