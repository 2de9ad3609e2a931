/* Column names, which hold blanks and do not line up with their figures. */
#include "columns.h"

enum { UNKNOWN_NAME_MAX = 32 };

static const struct column_name unknown = { .role = ROLE_FIGURE };

/* A blank in the name matches any number of them. */
static bool
take_name(struct span *header, const char *name)
{
	struct span rest = *header;

	for (; *name != '\0'; name++)
		if (*name == ' ')
			rest = span_trim_left(rest);
		else if (span_first(rest) == *name)
			rest = span_from(rest, 1);
		else
			return false;
	if (is_letter(span_first(rest)))
		return false;
	*header = rest;
	return true;
}

static struct span
take_unit(struct span *header)
{
	struct span rest = span_trim_left(*header), unit;

	if ((span_first(rest) != '[' && span_first(rest) != '(') ||
	    !span_split(&rest, span_first(rest) == '[' ? ']' : ')', &unit) ||
	    rest.p == NULL)
		return NO_SPAN;
	*header = rest;
	return span_from(unit, 1);
}

/* A column that a later version added is known by its unit in brackets. */
static const struct column_name *
take_column_name(struct span *header, const struct dialect *dialect)
{
	for (const struct column_name *name = dialect->names;
	     name->text != NULL; name++)
		if (name->text[0] == span_first(*header) &&
		    take_name(header, name->text))
			return name;
	for (size_t i = 1; i < header->len && i < UNKNOWN_NAME_MAX; i++)
		if (header->p[i] == '[' || header->p[i] == '(') {
			*header = span_from(*header, i);
			return &unknown;
		}
	return NULL;
}

size_t
header_parse(struct columns *c, struct span header)
{
	size_t known = 0;

	shapes_free(&c->shapes);

	for (c->count = 0; c->count < COLUMNS_MAX; c->count++) {
		struct column *column = &c->at[c->count];
		const char *renamed;
		struct span unit;

		header = span_trim_left(header);
		if ((column->name = take_column_name(&header, c->dialect)) ==
		    NULL)
			break;
		unit = take_unit(&header);
		if (unit.len == 0 && column->name->unit != NULL)
			unit = span_of(column->name->unit);
		if (c->dialect->unit != NULL &&
		    (renamed = c->dialect->unit(unit)) != NULL)
			unit = span_of(renamed);
		/* A figure whose unit was cut off or wrapped is not yet a
		 * column. */
		if (unit.len >= UNIT_SIZE ||
		    (unit.len == 0 && column->name->role < ROLE_SIZE))
			break;
		*(char *)mempcpy(column->unit, unit.p, unit.len) = '\0';
		known += column->name != &unknown;
	}
	return known;
}
