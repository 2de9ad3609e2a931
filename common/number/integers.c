#include "number/integers.h"

/* clang-format off */
#define ONES(s) s "0" s "1" s "2" s "3" s "4" s "5" s "6" s "7" s "8" s "9"
#define TENS(s) ONES(s "0") ONES(s "1") ONES(s "2") ONES(s "3") ONES(s "4") \
	ONES(s "5") ONES(s "6") ONES(s "7") ONES(s "8") ONES(s "9")
#define ALL(s) TENS(s "0") TENS(s "1") TENS(s "2") TENS(s "3") TENS(s "4") \
	TENS(s "5") TENS(s "6") TENS(s "7") TENS(s "8") TENS(s "9")

const char four_digits[] = ALL("0") ALL("1") ALL("2") ALL("3") ALL("4")
	ALL("5") ALL("6") ALL("7") ALL("8") ALL("9");
/* clang-format on */

char *
format_large_uint(char *out, uint64_t value)
{
	uint64_t upper = value / EIGHT_DIGITS;

	if (upper < EIGHT_DIGITS)
		out = format_small_uint(out, (uint32_t)upper);
	else
		out = store_digits(
		    format_small_uint(out, (uint32_t)(upper / EIGHT_DIGITS)),
		    eight_digits(upper % EIGHT_DIGITS));
	return store_digits(out, eight_digits(value % EIGHT_DIGITS));
}
