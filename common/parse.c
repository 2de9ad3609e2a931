#include "parse.h"
#include "charconv.h"

static inline bool
parse_in_base(struct span s, unsigned base, uint64_t *value)
{
	uint64_t sum = 0;

	for (size_t i = 0; i < s.len; i++) {
		char c = s.p[i];
		unsigned digit = is_digit(c) ? (unsigned)(c - '0') :
		    is_letter(c) ? (unsigned)((c | 0x20) - 'a' + 10) :
				   base;

		if (digit >= base || __builtin_mul_overflow(sum, base, &sum) ||
		    __builtin_add_overflow(sum, digit, &sum))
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
	return span_take(&s, "0x") || span_take(&s, "0X") ?
	    parse_in_base(s, 16, value) :
	    parse_uint(s, value);
}

bool
parse_double(struct span s, double *value)
{
	if (span_take(&s, "+") && span_first(s) == '-')
		return false;
	return charconv_parse(s.p, span_end(s), value) == span_end(s);
}
