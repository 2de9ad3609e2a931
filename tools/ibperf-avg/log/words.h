/* The words of a padded line (see simd.h), and the figures among them. */
#ifndef WORDS_H
#define WORDS_H

#include <float.h>

#include "number/scan.h"

/* A cursor, which finds the edges of the words in 64 bytes at a time. */
struct words {
	const char *window, *end;
	uint64_t edges; /* that are not yet passed */
	uint64_t last;	/* 1 if the window ends within a word */
};

[[gnu::always_inline]] static inline uint64_t
blank_bits(const char *p)
{
	bytes16 bytes = load16(p);

	return bits16((bytes == ' ') | (bytes == '\t'));
}

[[gnu::always_inline]] static inline void
words_look(struct words *w)
{
	size_t len = (size_t)(w->end - w->window);
	uint64_t blanks = 0, text;

#pragma GCC unroll 4
	for (unsigned i = 0; i < 64; i += 16) {
		blanks |= blank_bits(w->window + i) << i;
		if (len <= i + 16)
			break;
	}
	text = ~blanks & low_bits(len);
	w->edges = text ^ (text << 1 | w->last);
	w->last = text >> 63;
}

[[gnu::always_inline]] static inline struct words
words_of(struct span line)
{
	struct words w = { line.p, span_end(line), 0, 0 };

	words_look(&w);
	return w;
}

[[gnu::always_inline]] static inline const char *
words_next_edge(struct words *w)
{
	const char *edge;

	while (__builtin_expect(w->edges == 0, 0)) {
		if (w->end - w->window <= 64)
			return w->end;
		w->window += 64;
		words_look(w);
	}
	edge = w->window + first_bit(w->edges);
	w->edges &= w->edges - 1;
	return edge;
}

/* Empty after the last word. */
[[gnu::always_inline]] static inline struct span
next_word(struct words *w)
{
	const char *start = words_next_edge(w);

	return span_between(start, words_next_edge(w));
}

static inline bool
is_whole_number(struct span word)
{
	return word.len > 0 && leading_digits(word) == word.len;
}

/* A figure has a point, never an exponent.  inf and nan have no digits. */
[[gnu::always_inline]] static inline bool
take_figure(struct span *s, struct decimal *figure)
{
	size_t sign;

	if (s->len == 0)
		return false;
	*figure = scan_decimal(*s);
	if (__builtin_expect(figure->whole > 0, 1)) {
		*s = span_from(*s, decimal_length(*figure));
		return true;
	}
	sign = s->p[0] == '-';
	if (!span_starts(span_from(*s, sign), "inf") &&
	    !span_starts(span_from(*s, sign), "nan"))
		return false;
	*s = span_from(*s, sign + 3);
	return true;
}

[[gnu::always_inline]] static inline bool
parse_figure(struct span word, struct decimal *figure)
{
	return take_figure(&word, figure) && word.len == 0;
}

static inline bool
is_finite(struct decimal figure)
{
	return figure.whole - 1 < DBL_MAX_10_EXP;
}

/* Any number that another program might print. */
static inline bool
is_number(struct span word)
{
	double value;

	return parse_double(word, &value);
}

/* Like span_take(), after any blanks. */
[[gnu::always_inline]] static inline bool
take_label(struct span *s, const char *label)
{
	struct span rest = span_trim_left(*s);

	if (!span_take(&rest, label))
		return false;
	*s = rest;
	return true;
}

/* The word that follows label anywhere in the line; else empty. */
static inline struct span
word_after(struct span line, const char *label)
{
	const char *at = span_find(line, label);

	if (at == NULL)
		return NO_SPAN;
	line = span_between(at + strlen(label), span_end(line));
	return span_word(&line);
}

#endif
