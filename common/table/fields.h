/* One line of a table, cut into fields and freed of quotes and escapes. */
#ifndef FIELDS_H
#define FIELDS_H

#include "base/buffer.h"

enum { FIELDS_LIMIT = 1 << 16 };

/* Besides a tab, a comma and a semicolon: runs of spaces and tabs. */
static constexpr char BLANKS = ' ';

struct fields {
	struct span *at; /* into the line or into text; both are padded */
	size_t count, capacity;
	bool in_line;	 /* the fields lie in the line as it was */
	bool open_quote; /* the last field goes on in the next line */
	struct buffer text;
};

/* Past FIELDS_LIMIT the rest of the line is left out. */
void fields_split(struct fields *, struct span line, char separator);

void fields_free(struct fields *);

/* Makes room for so many. */
void fields_reserve(struct fields *, size_t width);

/* Succeeds on a padded line of exactly width fields that need no decoding.
 * There must be room for them. */
static inline bool
fields_split_plain(
    struct fields *f, struct span line, char separator, size_t width)
{
	struct span *field = f->at, *last = f->at + width - 1;
	const char *start = line.p;

	for (size_t i = 0; i < line.len; i += 32) {
		uint64_t stops = 0, careful = 0,
			 inside = low_bits(line.len - i);

#pragma GCC unroll 2
		for (unsigned j = 0; j < 32; j += 16) {
			bytes16 bytes = load16(line.p + i + j);

			stops |= bits16(bytes == (signed char)separator) << j;
			/* Blanks, quotes and backslashes. */
			careful |=
			    bits16(within(bytes, 0, '\'') | (bytes == '\\'))
			    << j;
		}
		if ((careful & inside & ~stops) != 0)
			return false;
		for (stops &= inside; stops != 0; stops &= stops - 1) {
			const char *stop = line.p + i + first_bit(stops);

			if (field == last ||
			    (separator == BLANKS && stop == start))
				return false;
			*field++ = span_between(start, stop);
			start = stop + 1;
		}
	}
	*field = span_between(start, span_end(line));
	f->count = width;
	return f->in_line = field == last;
}

#endif
