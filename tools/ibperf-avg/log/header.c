#include <stdio.h>

#include "log/header.h"
#include "number/scan.h"

enum { UNKNOWN_NAME_MAX = 32, NUMBER_LENGTH_MAX = 8 };

static const struct column_name unknown = { .text = "", .kind = KIND_FIGURE };

/* A blank in the name matches any number of them. */
static bool
take_name(struct span *header, const char *name, struct span *number)
{
	struct span rest = *header;

	*number = NO_SPAN;
	for (; *name != '\0'; name++)
		if (*name == ' ')
			rest = span_trim_left(rest);
		else if (*name == '*') {
			*number = (struct span){ rest.p,
				decimal_length(scan_decimal(rest)) };
			if (number->len == 0 || number->len > NUMBER_LENGTH_MAX)
				return false;
			rest = span_from(rest, number->len);
		} else if (span_first(rest) == *name)
			rest = span_from(rest, 1);
		else
			return false;
	if (is_letter(span_first(rest)) || span_first(rest) == '_')
		return false;
	*header = rest;
	return true;
}

/* A column that a later version added is known by its unit in brackets. */
static bool
take_column(struct span *header, const struct column_name *name,
    struct log_column *column)
{
	struct span number;

	for (; name->text != NULL; name++)
		if (take_name(header, name->text, &number)) {
			column->name = name;
			snprintf(column->metric, METRIC_SIZE, "%s%.*s",
			    name->metric != NULL ? name->metric : "",
			    SPAN_ARGS(number));
			return true;
		}
	for (size_t i = 1; i < header->len && i < UNKNOWN_NAME_MAX; i++)
		if (header->p[i] == '[' || header->p[i] == '(') {
			*header = span_from(*header, i);
			column->name = &unknown;
			return true;
		}
	return false;
}

/* Only perftest writes MB/sec in brackets, and it means 2^20 bytes. */
static struct span
take_unit(struct span *header, const struct column_name *name)
{
	struct span rest = span_trim_left(*header), unit;
	char open = span_first(rest);

	if ((open != '[' && open != '(') ||
	    !span_split(&rest, open == '[' ? ']' : ')', &unit) ||
	    rest.p == NULL)
		return name->unit != NULL ? span_of(name->unit) : NO_SPAN;
	*header = rest;
	if (span_is(unit, "[MB/sec") || span_is(unit, "[MiB/sec"))
		return span_of("MiB/s");
	if (span_is(unit, "[Gb/sec"))
		return span_of("Gb/s");
	return span_is(unit, "[usec") ? span_of("us") : span_from(unit, 1);
}

/* Returns how many columns it knew. */
static size_t
parse(struct header *h)
{
	struct span header = buffer_span(&h->text);
	size_t known = 0;

	for (h->count = 0; h->count < COLUMNS_MAX; h->count++) {
		struct log_column *column = &h->at[h->count];
		struct span unit;

		header = span_trim_left(header);
		if (!take_column(&header, h->names, column))
			break;
		unit = take_unit(&header, column->name);
		/* A figure is no column until its unit has come. */
		if (unit.len >= UNIT_SIZE ||
		    (unit.len == 0 && column->name->kind < KIND_SIZE))
			break;
		*(char *)mempcpy(column->unit, unit.p, unit.len) = '\0';
		known += column->name != &unknown;
	}
	for (h->size_at = 0;
	    h->size_at < h->count && h->at[h->size_at].name->kind != KIND_SIZE;)
		h->size_at++;
	return known;
}

void
header_set(struct header *h, const struct column_name *names, struct span text)
{
	if (h->names == names && span_equal(buffer_span(&h->text), text))
		return;
	h->names = names;
	buffer_set(&h->text, text);
	parse(h);
}

bool
header_continue(struct header *h, struct span line)
{
	size_t len = h->text.len, known = parse(h);

	buffer_add_char(&h->text, ' ');
	buffer_add(&h->text, line);
	if (parse(h) > known)
		return true;
	h->text.len = len;
	parse(h);
	return false;
}

size_t
header_find(const struct header *h, const char *name)
{
	size_t i = 0;

	while (i < h->count && strcmp(h->at[i].name->text, name) != 0)
		i++;
	return i;
}
