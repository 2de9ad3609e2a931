/* One line of a table, cut into fields and freed of quotes and escapes. */
#ifndef FIELDS_H
#define FIELDS_H

#include "buffer.h"

enum { FIELDS_LIMIT = 1 << 16 };

/* Besides a tab, a comma and a semicolon: runs of spaces and tabs. */
#define BLANKS ' '

struct fields {
	struct span *at; /* into the line or into text; both are padded */
	size_t count, capacity;
	bool open_quote; /* the last field goes on in the next line */
	struct buffer text;
};

/* Past FIELDS_LIMIT the rest of the line is left out. */
void fields_split(struct fields *, struct span line, char separator);

void fields_free(struct fields *);

/* Succeeds on a padded line of exactly width fields that need no decoding. */
static inline bool
fields_split_plain(
    struct fields *f, struct span line, char separator, size_t width)
{
	struct span *field = f->at, *last = f->at + width - 1;
	const char *start = line.p;
	uint64_t careful = 0; /* blanks, quotes and backslashes */

	if (width > f->capacity)
		return false;
	for (size_t i = 0; i < line.len; i += 16) {
		bytes16 bytes = load16(line.p + i);
		uint64_t inside = low_bits(line.len - i);
		uint64_t stops =
		    bits16(bytes == (signed char)separator) & inside;

		careful |=
		    bits16(((bytes > -1) & (bytes < '(')) | (bytes == '\\')) &
		    inside & ~stops;
		for (; stops != 0; stops &= stops - 1) {
			const char *stop = line.p + i + first_bit(stops);

			if (field == last ||
			    (stop == start && separator == BLANKS))
				return false;
			*field++ = span_between(start, stop);
			start = stop + 1;
		}
	}
	*field = span_between(start, span_end(line));
	f->count = width;
	return field == last && careful == 0;
}

#endif
