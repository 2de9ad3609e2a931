/*
 * An input as lines of text, the same however it was saved: without line
 * ends, trailing blanks, byte-order marks, colour codes and blank lines.
 * A line is valid until the next is taken.
 */
#ifndef LINES_H
#define LINES_H

#include "base/simd.h"
#include "io/input.h"

enum { LINE_LIMIT = 64 << 20 };

bool input_unusual_line(struct input *, struct span *);

/* The next line even if it is blank, and with its trailing blanks. */
bool input_whole_line(struct input *, struct span *);

/* False, with a message, if there is nothing but blank lines. */
bool input_first_line(struct input *, struct span *);

/* Passes a byte-order mark; false, with a message, if the text is UTF-16. */
bool input_begin_text(struct input *);

/* The next unusual byte; the NUL after the input is one. */
static inline char *
input_next_mark(struct input *in)
{
	while (in->marks == 0) {
		in->window += 64;
		in->marks = unusual64(in->window);
	}
	return in->window + first_bit(in->marks);
}

[[gnu::always_inline]] static inline bool
input_line(struct input *in, struct span *line)
{
	while (in->window != NULL) {
		char *start = in->next, *stop = input_next_mark(in);

		if (__builtin_expect(*stop != '\n', 0))
			break;
		in->marks &= in->marks - 1;
		in->next = stop + 1;
		in->place.line++;
		while (stop > start && is_blank(stop[-1]))
			stop--;
		if (stop > start) {
			*line = span_between(start, stop);
			return true;
		}
	}
	return input_unusual_line(in, line);
}

#endif
