/* Numbers from text that holds nothing else, in every locale. */
#ifndef PARSE_H
#define PARSE_H

#include <stdint.h>

#include "span.h"

bool parse_uint(struct span, uint64_t *);
bool parse_double(struct span, double *);

/* Decimal, or hexadecimal after 0x. */
bool parse_address(struct span, uint64_t *);

static inline size_t
leading_digits(struct span s)
{
	size_t count = 0;

	while (count < s.len && is_digit(s.p[count]))
		count++;
	return count;
}

#endif
