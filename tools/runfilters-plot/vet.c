/* Ends the run at a cell that would be drawn wrongly. */
#include "sheet.h"

static const char whole_columns[] = "bytes bits sample episode step steps "
				    "index count executions branches misses";
static const char unreadable[] =
    "is not a number; write a decimal point and no thousands marks";

static const char no_date[] = "is not a date such as 2027-01-31";

[[noreturn]] static void
refuse(const struct sheet *s, const struct sheet_column *column, size_t row,
    const char *why)
{
	struct place at = { .file = sheet_cell(s, sheet_files(s), row).p,
		.line = s->lines[row] };

	fatal(&at, "%s in the column %s %s", quote(sheet_cell(s, column, row)),
	    quote(span_of(column->name)), why);
}

static void
vet_marks(const struct sheet *s, const struct sheet_column *column)
{
	bool point_groups = s->is_decimal[COMMA] || !s->is_decimal[POINT];
	bool comma_groups = s->is_decimal[POINT] && !s->is_decimal[COMMA];
	size_t row = point_groups ? column->grouped[POINT] :
	    comma_groups	  ? column->grouped[COMMA] :
				    0;

	if (row > 0)
		refuse(s, column, row - 1,
		    "may have a thousands mark; save the table without them");
}

void
vet_values(const struct sheet *s, const struct sheet_column *column)
{
	bool whole = s->layout != NULL && column_is(column, whole_columns);
	double value;

	if (column == NULL)
		return;
	vet_marks(s, column);
	if (column_holds(column, CELL_ADDRESS) ||
	    column_holds(column, CELL_DATE) ||
	    (column_holds(column, CELL_NUMBER) && !whole))
		return;
	for (size_t row = 0; row < s->rows; row++) {
		struct span cell = sheet_cell(s, column, row);
		enum cell_kind kind = cell_parse(cell, &value);

		if ((column->kinds & CELL_DATE) && kind != CELL_DATE &&
		    kind != CELL_MISSING)
			refuse(s, column, row, no_date);
		if (kind & (CELL_TEXT | CELL_ADDRESS))
			refuse(s, column, row,
			    is_foreign_number(
				cell, column->kinds & CELL_NUMBER) ?
				unreadable :
				"is not a number");
		if (whole && cell_is_grouped(cell, '.'))
			refuse(s, column, row,
			    "is not a whole number; write no thousands marks");
	}
}

void
vet_names(const struct sheet *s, const struct sheet_column *column)
{
	double value;

	for (size_t row = 0; row < s->rows; row++) {
		struct span cell = sheet_cell(s, column, row);

		if (cell_parse(cell, &value) == CELL_TEXT &&
		    is_foreign_number(cell, column->kinds & CELL_NUMBER))
			refuse(s, column, row, unreadable);
		/* A spreadsheet's #REF! must not turn an axis into bars. */
		if (span_first(cell) == '#' &&
		    (column->kinds & (CELL_NUMBER | CELL_DATE)))
			refuse(s, column, row, "is not a number");
		if (column_is(column, "night") &&
		    strpbrk(cell.p, "/. ") != NULL && is_digit(span_last(cell)))
			refuse(s, column, row, no_date);
	}
}
