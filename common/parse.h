/*
 * Numbers from text.  scan_ functions read from the start and return where
 * the number ends, or NULL; parse_ functions accept nothing after it.
 */
#ifndef PARSE_H
#define PARSE_H

#include <stdint.h>

#include "charconv.h"
#include "span.h"

enum { EXACT_DIGITS = 15 }; /* every such decimal has a double of its own */

extern const double powers_of_ten[EXACT_DIGITS + 1];

bool parse_double(struct span, double *);

/* Decimal, or hexadecimal after 0x. */
bool parse_address(struct span, uint64_t *);

static inline const char *
scan_uint(const char *p, const char *end, uint64_t *value)
{
	const char *start = p;
	uint64_t sum = 0;

	for (; p < end && is_digit(*p); p++)
		if (__builtin_mul_overflow(sum, 10, &sum) ||
		    __builtin_add_overflow(sum, (unsigned)(*p - '0'), &sum))
			return NULL;
	*value = sum;
	return p > start ? p : NULL;
}

static inline bool
parse_uint(struct span s, uint64_t *value)
{
	return scan_uint(s.p, span_end(s), value) == span_end(s);
}

/* Digits with an optional fraction, as printf's %f writes them. */
static inline const char *
scan_decimal(const char *p, const char *end, double *value, int *decimals)
{
	const char *start = p, *fraction;
	uint64_t sum = 0;

	for (; p < end && is_digit(*p); p++)
		sum = 10 * sum + (unsigned)(*p - '0');
	if (p == start)
		return NULL;
	fraction = p;
	if (end - p > 1 && *p == '.' && is_digit(p[1]))
		for (fraction = ++p; p < end && is_digit(*p); p++)
			sum = 10 * sum + (unsigned)(*p - '0');
	*decimals = (int)(p - fraction);
	if (p - start > EXACT_DIGITS)
		return charconv_parse(start, p, value);
	*value = (double)(int64_t)sum / powers_of_ten[*decimals];
	return p;
}

#endif
