#include <stdckdint.h>

#include "base/alloc.h"
#include "number/floats.h"
#include "python.h"

typedef bool item_reader(struct span *, void *);

static bool
is_word_char(char c)
{
	return is_digit(c) || is_letter(c) || c == '_' || c == '-' || c == '.';
}

/* NumPy 2 prints a scalar as np.float64(0.5). */
static inline bool
take_wrapper(struct span *s)
{
	if (!span_take(s, "np."))
		return false;
	while (is_word_char(span_first(*s)))
		*s = span_from(*s, 1);
	span_take(s, "(");
	return true;
}

[[gnu::always_inline]] static inline bool
take_number(struct span *s, double *value)
{
	bool wrapped = take_wrapper(s);
	const char *end = scan_float(*s, value);

	if (end == NULL ||
	    end[-1] == '.') /* Python prints 0.0, so this is cut */
		return false;
	*s = span_between(end, span_end(*s));
	return !wrapped || span_take(s, ")");
}

HOT_LOOP bool
python_number(struct span text, double *value)
{
	return take_number(&text, value) && text.len == 0;
}

static bool
bad_item(struct span list, struct span from, struct span *bad)
{
	if (span_first(list) == '[' && !span_has(list, ']'))
		*bad = NO_SPAN;
	else if (!span_split(&from, ',', bad) || bad->len == 0 ||
	    span_first(list) != '[')
		*bad = list;
	else if (bad->len > 1 && span_last(*bad) == ']')
		bad->len--;
	return false;
}

/* Inlined, so that the call for each item is too. */
[[gnu::always_inline]] static inline bool
read_list(
    struct span list, item_reader *read_item, void *items, struct span *bad)
{
	struct span rest = list, item;

	if (!span_take(&rest, "["))
		return bad_item(list, rest, bad);
	if (span_is(span_trim_left(rest), "]"))
		return true;
	for (;;) {
		item = rest = span_trim_left(rest);
		if (!read_item(&rest, items))
			return bad_item(list, item, bad);
		if (span_take(&rest, ", "))
			continue;
		rest = span_trim_left(rest);
		if (span_is(rest, "]"))
			return true;
		if (!span_take(&rest, ","))
			return bad_item(list, item, bad);
	}
}

[[gnu::always_inline]] static inline bool
read_number(struct span *s, void *items)
{
	struct numbers *numbers = items;

	numbers->at = grow(
	    numbers->at, numbers->count, &numbers->capacity, sizeof(double));
	return take_number(s, &numbers->at[numbers->count++]);
}

HOT_LOOP bool
python_numbers(struct span list, struct numbers *numbers, struct span *bad)
{
	numbers->count = 0;
	return read_list(list, read_number, numbers, bad);
}

/* Marks the bytes that "-1.5, 2" would not have before the one that follows. */
static inline bytes16
misplaced(const char *p)
{
	bytes16 byte = load16(p), next = load16(p + 1);
	bytes16 sound = within(next, '0', '9') | (next == ' ') |
	    (within(byte, '0', '9') & ((next == '.') | (next == ','))) |
	    ((byte == ' ') & (next == '-'));

	return ~sound | ((byte == ',') ^ (next == ' '));
}

/* Whether text is such as "-1.5, 2", or the start of that. */
static inline bool
is_plain_decimals(struct span text)
{
	uint64_t wrong = !is_digit(*text.p) && *text.p != '-', in_fraction = 0;

	for (size_t i = 0; i + 1 < text.len; i += 64) {
		uint64_t odd = 0, digits = 0, points = 0, stops;

#pragma GCC unroll 4
		for (unsigned j = 0; j < 64; j += 16) {
			odd |= bits16(misplaced(text.p + i + j)) << j;
			digits |= digit_bits(text.p + i + j) << j;
			points |= bits16(load16(text.p + i + j) == '.') << j;
		}
		/* A carry runs along each fraction, to find a second point. */
		in_fraction =
		    ckd_add(&stops, digits, points << 1 | in_fraction) |
		    points >> 63;
		wrong |= (odd | (stops & points)) & low_bits(text.len - 1 - i);
	}
	return wrong == 0;
}

HOT_LOOP bool
python_ends(struct span list, bool with_first, struct numbers *numbers,
    struct span *bad)
{
	struct span items = list, last;
	const char *blank;

	numbers->count = 0;
	if (span_take(&items, "[") && span_last(items) == ']' &&
	    (blank = memrchr(items.p, ' ', --items.len)) != NULL &&
	    is_plain_decimals(items)) {
		last = span_between(blank + 1, span_end(items));
		if ((!with_first || read_number(&items, numbers)) &&
		    read_number(&last, numbers) && last.len == 0)
			return true;
	}
	return python_numbers(list, numbers, bad);
}

struct words {
	char *out;
	uint64_t count;
};

static inline bool
is_quote(char c)
{
	return c == '\'' || c == '"';
}

/* No word runs past the list, which ends at a blank or the end of the line. */
static inline bool
read_word(struct span *s, void *items)
{
	struct words *words = items;
	bool wrapped = take_wrapper(s);
	const char *p = s->p, *start;
	char quote = 0;

	p += p[0] == 'u' && is_quote(p[1]);
	if (is_quote(*p))
		quote = *p++;
	for (start = p; *p != quote && is_word_char(*p); p++)
		*words->out++ = *p;
	if (p == start || (quote != 0 && *p != quote))
		return false;
	*s = span_between(p + (quote != 0), span_end(*s));
	*words->out++ = ',';
	words->count++;
	return !wrapped || span_take(s, ")");
}

bool
python_words(
    struct span list, struct buffer *joined, double *count, struct span *bad)
{
	struct words words = {};

	joined->len = 0;
	words.out = buffer_room(joined, list.len);
	if (!read_list(list, read_word, &words, bad))
		return false;
	joined->len = (size_t)(words.out - joined->data) - (words.count > 0);
	*count = (double)words.count;
	return true;
}
