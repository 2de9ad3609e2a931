#include <math.h>

#include "number/charconv.h"
#include "number/format.h"
#include "number/shortest.h"

/* Between these powers of ten no exponent is written. */
enum { PLAIN_MIN = -20, PLAIN_MAX = 21 };

/* Rewrites the d.ddde+XX between text and end.  Copies are of fixed size. */
static char *
lay_out(char *out, const char *text, const char *end)
{
	const char *e = end[-4] == 'e' ? end - 4 : end - 5;
	int exponent = 10 * (end[-2] - '0') + (end[-1] - '0');
	int more = e - text > 1 ? (int)(e - text) - 2 : 0; /* after the point */

	if (e == end - 5)
		exponent += 100;
	if (e[1] == '-')
		exponent = -exponent;
	while (more > 0 && text[more + 1] == '0')
		more--;
	if (exponent < PLAIN_MIN || exponent > PLAIN_MAX ||
	    (exponent == PLAIN_MAX && (more > 0 || text[0] != '1'))) {
		out = mempcpy(out, text, more > 0 ? (size_t)more + 2 : 1);
		return mempcpy(out, e, (size_t)(end - e));
	}
	memset(out, '0', 32);
	if (exponent < 0) {
		out[1] = '.';
		out += 1 - exponent;
		out[0] = text[0];
		memcpy(out + 1, text + 2, 16);
		return out + 1 + more;
	}
	out[0] = text[0];
	if (more <= exponent) {
		memcpy(out + 1, text + 2, (size_t)more);
		return out + 1 + exponent;
	}
	memcpy(out + 1, text + 2, 16);
	out[1 + exponent] = '.';
	memcpy(out + 2 + exponent, text + 2 + exponent, 16);
	return out + 2 + more;
}

static bool
is_whole(double magnitude)
{
	return !(magnitude < 0x1p53) || (double)(int64_t)magnitude == magnitude;
}

[[gnu::noinline]] static char *
format_any(char *out, double magnitude, int digits)
{
	char text[2 * CHARCONV_MAX];

	if (!isfinite(magnitude))
		return mempcpy(out, isnan(magnitude) ? "nan" : "inf", 3);
	return lay_out(out, text, charconv_double(text, magnitude, digits));
}

char *
format_double(char *out, double value, int digits)
{
	char *end;

	*out = '-';
	out += signbit(value) != 0 && !isnan(value);
	value = fabs(value);
	if (digits > 0 && (digits >= DIGITS_MAX || is_whole(value)))
		digits = 0;
	if (digits == 0 && (end = format_shortest(out, value)) != NULL)
		return end;
	return format_any(out, value, digits);
}

char *
format_float(char *out, float value, int digits)
{
	char text[2 * CHARCONV_MAX], *end;
	double shortest;

	if (!isfinite(value))
		return format_double(out, value, 0);
	*out = '-';
	out += signbit(value) != 0;
	end = charconv_float(text, fabsf(value));
	/* Rounding starts from the digits that the float really has. */
	if (digits > 0 && charconv_parse(text, end, &shortest) != NULL)
		return format_double(out, shortest, digits);
	return lay_out(out, text, end);
}
