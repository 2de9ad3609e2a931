#include "parse.h"

const double powers_of_ten[] = { 1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8,
	1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15 };

bool
parse_double(struct span s, double *value)
{
	int decimals;

	if (s.len <= EXACT_DIGITS &&
	    scan_decimal(s.p, span_end(s), value, &decimals) == span_end(s))
		return true;
	if (span_take(&s, "+") && span_first(s) == '-')
		return false;
	return charconv_parse(s.p, span_end(s), value) == span_end(s);
}

bool
parse_address(struct span s, uint64_t *value)
{
	/* One more than the digit's value, so that 0 is no digit. */
	static const uint8_t digits[256] = { ['0'] = 1,
		2,
		3,
		4,
		5,
		6,
		7,
		8,
		9,
		10,
		['A'] = 11,
		12,
		13,
		14,
		15,
		16,
		['a'] = 11,
		12,
		13,
		14,
		15,
		16 };
	unsigned seen = 0;
	uint64_t sum = 0;

	if (!span_take(&s, "0x") && !span_take(&s, "0X"))
		return parse_uint(s, value);
	while (s.len > 16 && span_take(&s, "0"))
		continue;
	for (size_t i = 0; i < s.len; i++) {
		unsigned digit = digits[(unsigned char)s.p[i]] - 1U;

		seen |= digit;
		sum = sum << 4 | digit;
	}
	*value = sum;
	return seen < 16 && s.len >= 1 && s.len <= 16;
}
