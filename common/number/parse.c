#include <stdckdint.h>

#include "number/charconv.h"
#include "number/parse.h"

static inline bool
parse_in_base(struct span s, unsigned base, uint64_t *value)
{
	uint64_t sum = 0;

	for (size_t i = 0; i < s.len; i++) {
		char c = s.p[i];
		unsigned digit = is_digit(c) ? (unsigned)(c - '0') :
		    is_letter(c) ? (unsigned)((c | 0x20) - 'a' + 10) :
				   base;

		if (digit >= base || ckd_mul(&sum, sum, base) ||
		    ckd_add(&sum, sum, digit))
			return false;
	}
	*value = sum;
	return s.len > 0;
}

bool
parse_uint(struct span s, uint64_t *value)
{
	return parse_in_base(s, 10, value);
}

bool
parse_address(struct span s, uint64_t *value)
{
	if (span_take(&s, "0x") || span_take(&s, "0X"))
		return parse_in_base(s, 16, value);
	/* nm(1) pads hexadecimal digits with zeros. */
	return (s.len == 1 || span_first(s) != '0') && parse_uint(s, value);
}

bool
parse_scaled(struct span s, uint64_t kilo, uint64_t *value)
{
	char suffix = span_last(s);
	int powers =
	    is_one_of(suffix, "kK") + 2 * (suffix == 'M') + 3 * (suffix == 'G');

	s.len -= powers > 0;
	if (!parse_uint(s, value))
		return false;
	while (powers-- > 0)
		if (ckd_mul(value, *value, kilo))
			return false;
	return true;
}

bool
parse_double(struct span s, double *value)
{
	if (span_take(&s, "+") && span_first(s) == '-')
		return false;
	return charconv_parse(s.p, span_end(s), value) == span_end(s);
}
