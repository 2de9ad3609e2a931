/* Decimals of up to nineteen digits from padded text, with no loop. */
#ifndef FLOATS_H
#define FLOATS_H

#include "number/charconv.h"
#include "number/scan.h"

enum { SCANNED_DIGITS = 19, SCANNED_WHOLE = 8 };

/* The digits around the point, with zeros added to make nineteen. */
static inline uint64_t
nineteen_digits(const char *p, unsigned whole, unsigned count)
{
	typedef uint32_t fours16 [[gnu::vector_size(16)]];
	const bytes16 places = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13,
		14, 15 };
	bytes16 before = places < (signed char)whole;
	bytes16 digits = ((load16(p) & before) | (load16(p + 1) & ~before)) &
	    (places < (signed char)count) & 15;
	pairs16 twos = (pairs16)digits * (10 << 8 | 1) >> 8;
	words16 fours = (words16)((fours16)twos * (100 << 16 | 1) >> 16);
	uint64_t join = (uint64_t)10000 << 32 | 1;
	uint64_t last = load8(p + 17) &
	    0x0f0f0f >> 8 * (SCANNED_DIGITS - (count > 16 ? count : 16));

	return (fours[0] * join >> 32) * 100000000000 +
	    (fours[1] * join >> 32) * 1000 + (last & 15) * 100 +
	    (last >> 8 & 15) * 10 + (last >> 16);
}

/* 2^shift / ten fills a word.  The product with it is shifted down by 65. */
#define TENTH(ten, shift) \
	{ (uint64_t)(((__uint128_t)1 << (shift)) / (ten)), 65 - (shift) }

/*
 * The true quotient lies between two bounds.  If both round to the same double,
 * as all but one in a few hundred do, that is the one strtod(3) gives.
 */
static inline bool
divide_digits(uint64_t digits, unsigned whole, double *value)
{
	static const struct {
		uint64_t factor;
		int exponent;
	} tenths[SCANNED_WHOLE] = { TENTH(1000000000000000000, 123),
		TENTH(100000000000000000, 120), TENTH(10000000000000000, 117),
		TENTH(1000000000000000, 113), TENTH(100000000000000, 110),
		TENTH(10000000000000, 107), TENTH(1000000000000, 103),
		TENTH(100000000000, 100) };
	int zeros = __builtin_clzll(digits | 1);
	int64_t low = (int64_t)((__uint128_t)(digits << zeros) *
		tenths[whole - 1].factor >>
	    65);
	uint64_t bits = (uint64_t)(1023 + tenths[whole - 1].exponent - zeros)
	    << 52;
	double scale;

	memcpy(&scale, &bits, sizeof(scale));
	*value = (double)low * scale;
	return (double)low == (double)(low + 2) || digits == 0;
}

/* As charconv_parse(): the end of the number that starts s, or NULL. */
[[gnu::always_inline]] static inline const char *
scan_float(struct span s, double *value)
{
	bool negative = *s.p == '-';
	const char *p = s.p + negative, *end;
	uint64_t others = ~(digit_bits(p) | digit_bits(p + 16) << 16);
	unsigned whole = first_bit(others);
	unsigned length =
	    p[whole] == '.' ? first_bit(others & (others - 1)) : whole;
	unsigned count = length - (length > whole);

	end = p + length;
	if (whole - 1 >= SCANNED_WHOLE || count > SCANNED_DIGITS ||
	    end > span_end(s) || (*end | 0x20) == 'e' ||
	    !divide_digits(nineteen_digits(p, whole, count), whole, value))
		return charconv_parse(s.p, span_end(s), value);
	*value = negative ? -*value : *value;
	return end;
}

/* As parse_double(). */
[[gnu::always_inline]] static inline bool
scan_double(struct span s, double *value)
{
	return s.len > 0 &&
	    (scan_float(s, value) == span_end(s) || parse_double(s, value));
}

#endif
