/*
 * Sixteen bytes at a time, with what every x86-64 and AArch64 has.  Loads pass
 * the end of the text, which must be followed by SIMD_PAD readable bytes, as
 * in an input or a buffer.
 */
#ifndef SIMD_H
#define SIMD_H

#include <stdint.h>
#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "a little-endian machine is required"
#endif

enum { SIMD_PAD = 64, CACHE_LINE = 64 };

/*
 * gcc builds such a function twice, and the loader picks one for the CPU.  Its
 * large helpers are marked always_inline, so that they are built twice too.
 */
#ifndef HOT_LOOP
#if defined(__x86_64__) && !defined(__clang__)
#define HOT_LOOP [[gnu::target_clones("arch=x86-64-v3", "default")]]
#else
#define HOT_LOOP
#endif
#endif

typedef signed char bytes16 [[gnu::vector_size(16)]];
typedef uint16_t pairs16 [[gnu::vector_size(16)]];
typedef uint64_t words16 [[gnu::vector_size(16)]];

static inline uint64_t
load8(const char *p)
{
	uint64_t word;

	memcpy(&word, p, sizeof(word));
	return word;
}

static inline bytes16
load16(const char *p)
{
	bytes16 bytes;

	memcpy(&bytes, p, sizeof(bytes));
	return bytes;
}

/* One bit for each byte of a comparison's result, the first byte lowest. */
static inline uint64_t
bits16(bytes16 matches)
{
#ifdef __SSE2__
	return (uint32_t)_mm_movemask_epi8((__m128i)matches);
#else
	words16 tops = (words16)matches & 0x8080808080808080;

	return tops[0] * 0x0002040810204081 >> 56 |
	    tops[1] * 0x0002040810204081 >> 56 << 8;
#endif
}

static inline bytes16
within(bytes16 bytes, char low, char high)
{
	typedef unsigned char unsigned16 [[gnu::vector_size(16)]];

	/* Moves low to -128, so that one signed comparison tests both ends. */
	return (bytes16)((unsigned16)bytes + (unsigned char)(128 - low)) <
	    (signed char)(high - low - 127);
}

/* The lowest n bits; all of them from 64 on. */
static inline uint64_t
low_bits(size_t n)
{
	return n < 64 ? ((uint64_t)1 << n) - 1 : UINT64_MAX;
}

static inline unsigned
first_bit(uint64_t bits)
{
	return (unsigned)__builtin_ctzll(bits);
}

/* Marks those of 64 bytes that are neither a tab nor ASCII text. */
static inline uint64_t
unusual64(const char *p)
{
	uint64_t bits = 0;

#pragma GCC unroll 4
	for (unsigned i = 0; i < 64; i += 16) {
		bytes16 bytes = load16(p + i);

		bits |= bits16((bytes < ' ') & (bytes != '\t')) << i;
	}
	return bits;
}

/* Writes all sixteen hexadecimal digits of value. */
static inline void
hex16(char *out, uint64_t value)
{
#ifdef __SSE2__
	__m128i bytes = _mm_cvtsi64_si128((int64_t)__builtin_bswap64(value));
	bytes16 digits =
	    (bytes16)_mm_unpacklo_epi8(_mm_srli_epi64(bytes, 4), bytes) & 15;
#else
	uint64_t swapped = __builtin_bswap64(value);
	words16 spread = { swapped & UINT32_MAX, swapped >> 32 };

	spread = (spread | spread << 16) & 0x0000ffff0000ffff;
	spread = (spread | spread << 8) & 0x00ff00ff00ff00ff;
	bytes16 digits = (bytes16)(spread >> 4 | spread << 8) & 15;
#endif
	digits += '0' + ((digits > 9) & ('a' - '0' - 10));
	memcpy(out, &digits, sizeof(digits));
}

#endif
