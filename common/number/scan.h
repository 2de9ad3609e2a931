/*
 * Numbers from padded text (see simd.h), with no loop over their digits.
 * What is too long for that goes to parse.h.
 */
#ifndef SCAN_H
#define SCAN_H

#include "base/simd.h"
#include "number/parse.h"

/* Digits with an optional fraction, as printf's %f writes them. */
struct decimal {
	const char *p;
	unsigned whole, decimals; /* counts of digits */
};

static inline size_t
decimal_length(struct decimal d)
{
	return d.whole + d.decimals + (d.decimals > 0);
}

struct decimal scan_long_decimal(struct span);
double long_decimal_value(struct decimal);

static inline uint64_t
digit_bits(const char *p)
{
	return bits16(within(load16(p), '0', '9'));
}

/* The value of 1 to 8 digits. */
static inline uint64_t
digits_value(const char *p, size_t count)
{
	uint64_t word = load8(p) << (64 - 8 * count) & 0x0f0f0f0f0f0f0f0f;

	word = (word * (10 << 8 | 1) >> 8) & 0x00ff00ff00ff00ff;
	word = (word * (100 << 16 | 1) >> 16) & 0x0000ffff0000ffff;
	return word * ((uint64_t)10000 << 32 | 1) >> 32;
}

/* The decimal that starts s; it has no whole digits if none does. */
static inline struct decimal
scan_decimal(struct span s)
{
	uint64_t others = ~digit_bits(s.p);
	struct decimal d = { s.p, first_bit(others), 0 };

	if (s.p[d.whole] == '.')
		d.decimals = first_bit(others >> 1 >> d.whole);
	if (__builtin_expect(
		d.whole + d.decimals >= 15 || decimal_length(d) > s.len, 0))
		return scan_long_decimal(s);
	return d;
}

/* Both parts of the division are exact, so it rounds as strtod(3) does. */
static inline double
decimal_value(struct decimal d)
{
	static const uint64_t scales[] = { 1, 10, 100, 1000, 10000, 100000,
		1000000, 10000000, 100000000, 1000000000, 10000000000,
		100000000000, 1000000000000, 10000000000000 };
	const char *fraction = d.p + d.whole + 1;
	unsigned early = d.decimals > 8 ? d.decimals - 8 : 0;
	uint64_t sum;

	if (d.whole > 8 || d.whole + d.decimals >= 15)
		return long_decimal_value(d);
	sum = digits_value(d.p, d.whole);
	if (d.decimals == 0)
		return (double)(int64_t)sum;
	sum = sum * scales[d.decimals] +
	    digits_value(fraction + early, d.decimals - early);
	if (early > 0)
		sum += digits_value(fraction, early) * scales[8];
	return (double)(int64_t)sum / (double)(int64_t)scales[d.decimals];
}

/* These are the parse_ functions of the same name. */

static inline bool
scan_uint(struct span s, uint64_t *value)
{
	if (s.len - 1 >= 8)
		return parse_uint(s, value);
	*value = digits_value(s.p, s.len);
	return first_bit(~digit_bits(s.p)) >= s.len;
}

static inline bool
scan_address(struct span s, uint64_t *value)
{
	typedef uint8_t bytes8 [[gnu::vector_size(8)]];
	bytes16 bytes, letters;
	pairs16 pairs;

	if (s.len - 3 >= 16 || !span_take(&s, "0x"))
		return parse_address(s, value);
	bytes = load16(s.p);
	letters = within(bytes | 0x20, 'a', 'f');
	pairs = (pairs16)((bytes & 15) + (letters & 9));
	*value = __builtin_bswap64((uint64_t)__builtin_convertvector(
		     pairs << 4 | pairs >> 8, bytes8)) >>
	    (64 - 4 * s.len);
	return first_bit(~bits16(letters | within(bytes, '0', '9'))) >= s.len;
}

#endif
