/*
 * Whole numbers as text.  Each function may scribble on NUMBER_MAX bytes and
 * returns the end of what counts.
 */
#ifndef INTEGERS_H
#define INTEGERS_H

#include "base/simd.h"

static constexpr uint64_t EIGHT_ZEROS = 0x3030303030303030;

enum { NUMBER_MAX = 80, DIGITS_MAX = 17, EIGHT_DIGITS = 100000000 };

char *format_large_uint(char *out, uint64_t);

/* "0000" to "9999". */
extern const char four_digits[4 * 10000 + 1];

/* The digits of a value below 10^8, the first in the lowest byte. */
static inline uint64_t
eight_digits(uint32_t value)
{
	uint32_t first, last;

	memcpy(&first, four_digits + 4 * (size_t)(value / 10000), 4);
	memcpy(&last, four_digits + 4 * (size_t)(value % 10000), 4);
	return first | (uint64_t)last << 32;
}

static inline char *
store_digits(char *out, uint64_t digits)
{
	return mempcpy(out, &digits, sizeof(digits));
}

static inline char *
format_small_uint(char *out, uint32_t value)
{
	uint64_t digits = eight_digits(value);
	unsigned zeros = first_bit((digits ^ EIGHT_ZEROS) | 1ULL << 56) / 8;

	return store_digits(out, digits >> 8 * zeros) - zeros;
}

static inline char *
format_uint(char *out, uint64_t value)
{
	return value < EIGHT_DIGITS ? format_small_uint(out, (uint32_t)value) :
				      format_large_uint(out, value);
}

static inline char *
format_int(char *out, int64_t value)
{
	*out = '-';
	return format_uint(
	    out + (value < 0), value < 0 ? -(uint64_t)value : (uint64_t)value);
}

/* With 0x in front, and padded to sixteen digits if wide. */
static inline char *
format_hex(char *out, uint64_t value, bool wide)
{
	unsigned zeros = wide ? 0 : (unsigned)__builtin_clzll(value | 1) / 4;

	out[0] = '0';
	out[1] = 'x';
	hex16(out + 2, value << 4 * zeros);
	return out + 18 - zeros;
}

#endif
