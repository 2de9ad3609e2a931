#include <math.h>
#include <time.h>

#include "cell.h"
#include "number/parse.h"

/* Such as 2027-01-31, and perhaps a time of day. */
static bool
parse_date(struct span text, double *days)
{
	static const char *const formats[] = { "%F", "%F %T", "%FT%T", "%F %R",
		"%FT%R" };
	char copy[sizeof("2027-01-31 23:59:59")] = "";
	const char *end;

	if (text.len < 10 || text.len >= sizeof(copy) ||
	    leading_digits(text) != 4)
		return false;
	memcpy(copy, text.p, text.len);
	for (size_t i = 0; i < COUNT(formats); i++) {
		struct tm date = {};
		int month;

		if ((end = strptime(copy, formats[i], &date)) == NULL ||
		    *end != '\0')
			continue;
		month = date.tm_mon;
		*days = (double)timegm(&date) / DAY;
		/* timegm() moves a day that does not exist into the next month.
		 */
		return date.tm_mon == month;
	}
	return false;
}

enum cell_kind
cell_parse(struct span text, double *value)
{
	uint64_t address;
	bool missing = text.len == 0;

	if (span_starts(text, "0x") && parse_address(text, &address)) {
		/* Signed, a kernel's address fits a double exactly. */
		*value = (double)(int64_t)address;
		return CELL_ADDRESS;
	}
	if (parse_double(text, value)) {
		if (isfinite(*value))
			return CELL_NUMBER;
		missing = true;
	} else if (parse_date(text, value))
		return CELL_DATE;
	*value = NAN;
	return missing ? CELL_MISSING : CELL_TEXT;
}

bool
cell_is_grouped(struct span text, char mark)
{
	size_t lead;

	span_take(&text, "-");
	lead = leading_digits(text);
	if (lead < 1 || lead > 3 || lead == text.len || text.p[0] == '0')
		return false;
	text = span_from(text, lead);
	while (
	    span_first(text) == mark && leading_digits(span_from(text, 1)) == 3)
		text = span_from(text, 4);
	return text.len == 0;
}

bool
is_foreign_number(struct span text, bool among_numbers)
{
	size_t len = 0;

	while (len < text.len && is_one_of(text.p[len], "-0123456789,.' "))
		len++;
	if (len < text.len || !is_digit(span_last(text)))
		return false;
	/* Among names, 192.168.100.101 is one too. */
	return span_has(text, ',') || span_has(text, '\'') ||
	    (among_numbers &&
		(span_has(text, ' ') || cell_is_grouped(text, '.')));
}
