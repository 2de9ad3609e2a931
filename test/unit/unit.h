/* Unit tests compare common/ with the C library, on seeded values. */
#ifndef UNIT_H
#define UNIT_H

#include <err.h>
#include <stdint.h>

enum { ROUNDS = 200000 };

#define CHECK(condition, ...) \
	do { \
		if (!(condition)) \
			errx(1, __VA_ARGS__); \
	} while (0)

static inline uint64_t
random_bits(void)
{
	static uint64_t state = 1;

	state ^= state << 13;
	state ^= state >> 7;
	state ^= state << 17;
	return state;
}

/* Of every length, not nearly always the longest. */
static inline uint64_t
random_integer(void)
{
	uint64_t shift = random_bits() % 64;

	return random_bits() >> shift;
}

#endif
