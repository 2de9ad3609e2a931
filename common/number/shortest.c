#include "number/shortest.h"
#include "number/integers.h"

enum { FRACTION_BITS = 52, EXPONENT_BIAS = 1023 };

#define POWER(n) { (n) << __builtin_clzll(n), 64 - __builtin_clzll(n) }
#define FOUR_POWERS(n) \
	POWER(n), POWER(5 * (n)), POWER(25 * (n)), POWER(125 * (n))

/* Five to the power of its index, for all that fit a word. */
static const struct power {
	uint64_t value; /* shifted up to bit 63 */
	int bits;
} powers_of_five[] = {
	FOUR_POWERS(1ULL),
	FOUR_POWERS(625ULL),
	FOUR_POWERS(390625ULL),
	FOUR_POWERS(244140625ULL),
	FOUR_POWERS(152587890625ULL),
	FOUR_POWERS(95367431640625ULL),
	FOUR_POWERS(59604644775390625ULL),
};

/* digits / 10^places, with sixteen or seventeen digits. */
struct shortest {
	uint64_t digits;
	int places;
};

struct digits {
	bytes16 rest;
	char first;
	int whole; /* how many precede the point; below 0, zeros follow it */
	int count; /* without the zeros at the end */
};

static inline uint64_t
bits_of(double value)
{
	uint64_t bits;

	memcpy(&bits, &value, sizeof(bits));
	return bits;
}

/*
 * A power of two has its neighbours at different distances.  That matters
 * only for the small ones, whose exact digits are too many.
 */
static inline bool
is_everyday(double value)
{
	return value < 0x1p52 &&
	    (value > 0x1p-24 || (value > 0x1p-36 && bits_of(value) << 12 != 0));
}

/* The last bit says whether any was dropped, so comparisons stay exact. */
static inline uint64_t
times_power(uint64_t value, const struct power *power)
{
	__uint128_t product = (__uint128_t)value * power->value;
	uint64_t dropped = (uint64_t)product;

	return (uint64_t)(product >> 64) | (dropped | -dropped) >> 63;
}

/*
 * Giulietti's Schubfach method, in quarters of the last digit.  Between the
 * midpoints to the neighbouring doubles lies at most one decimal that ends in
 * 0, and that is the shortest.  If none does, the nearest serves.
 */
static inline struct shortest
find_shortest(double value)
{
	uint64_t bits = bits_of(value), odd = bits % 2;
	uint64_t quarters = (bits << 12 >> 12 | 1ULL << FRACTION_BITS) * 4;
	int exponent =
	    (int)(bits >> FRACTION_BITS) - EXPONENT_BIAS - FRACTION_BITS;
	int places = -(exponent * 315653 >> 20); /* times log10(2) */
	const struct power *five = &powers_of_five[places];
	int shift = exponent + places + five->bits;
	uint64_t low = times_power((quarters - 2) << shift, five) + odd;
	uint64_t own = times_power(quarters << shift, five);
	uint64_t high = times_power((quarters + 2) << shift, five) - odd;
	uint64_t nearest = (own + 1 + own / 4 % 2) / 4; /* half goes to even */
	uint64_t tens = high / 40 * 10;
	/* All ones or none, since a jump on it would be as good as random. */
	uint64_t outside = (uint64_t)((int64_t)(4 * tens - low) >> 63);

	return (struct shortest){ tens ^ ((tens ^ nearest) & outside), places };
}

static inline struct digits
split_digits(struct shortest s)
{
	const uint64_t first_place = (uint64_t)EIGHT_DIGITS * EIGHT_DIGITS;
	bool is_short = s.digits < first_place;
	uint64_t all = s.digits * (1 + 9 * is_short);
	bytes16 rest = (bytes16)(words16){
		eight_digits((uint32_t)(all / EIGHT_DIGITS) % EIGHT_DIGITS),
		eight_digits(all % EIGHT_DIGITS)
	};

	return (struct digits){ .rest = rest,
		.first = (char)('0' + all / first_place),
		.whole = DIGITS_MAX - s.places - is_short,
		.count = 64 - __builtin_clzll(bits16(rest > '0') << 1 | 1) };
}

static inline char *
format_digits(char *out, struct digits d)
{
	__uint128_t fraction;

	if (d.whole <= 0) {
		memset(out, '0', 16);
		out[1] = '.';
		out += 2 - d.whole;
	}
	out[0] = d.first;
	memcpy(out + 1, &d.rest, sizeof(d.rest));
	if (d.whole <= 0 || d.count <= d.whole)
		return out + (d.count > d.whole ? d.count : d.whole);
	memcpy(&fraction, &d.rest, sizeof(fraction));
	fraction >>= 8 * (d.whole - 1);
	out[d.whole] = '.';
	memcpy(out + d.whole + 1, &fraction, sizeof(fraction));
	return out + d.count + 1;
}

HOT_LOOP [[gnu::flatten]] char *
format_shortest(char *out, double value)
{
	return is_everyday(value) ?
	    format_digits(out, split_digits(find_shortest(value))) :
	    NULL;
}

/* Each step is one long chain, which in a loop overlaps the next value's. */
HOT_LOOP [[gnu::flatten]] void
format_shortest_many(
    const double *values, size_t count, struct number_text *out)
{
	enum { AT_ONCE = 32 };
	struct shortest shortest[AT_ONCE];
	struct digits digits[AT_ONCE];

	for (size_t n; count > 0; count -= n, values += n, out += n) {
		n = count < AT_ONCE ? count : AT_ONCE;
		for (size_t i = 0; i < n; i++)
			shortest[i] = find_shortest(
			    is_everyday(values[i]) ? values[i] : 1.5);
		for (size_t i = 0; i < n; i++)
			digits[i] = split_digits(shortest[i]);
		for (size_t i = 0; i < n; i++)
			out[i].len = is_everyday(values[i]) ?
			    (uint8_t)(format_digits(out[i].text, digits[i]) -
				out[i].text) :
			    0;
	}
}
