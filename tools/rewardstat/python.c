#include "python.h"
#include "alloc.h"
#include "charconv.h"
#include "scan.h"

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

static inline bool
take_number(struct span *s, double *value)
{
	bool wrapped = take_wrapper(s);
	const char *end = charconv_parse(s->p, span_end(*s), value);

	if (end == NULL ||
	    end[-1] == '.') /* Python prints 0.0, so this is cut */
		return false;
	*s = span_between(end, span_end(*s));
	return !wrapped || span_take(s, ")");
}

bool
python_number(struct span text, double *value)
{
	uint64_t whole;

	if (text.len <= 8 && scan_uint(text, &whole)) {
		*value = (double)whole;
		return true;
	}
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
static inline __attribute__((always_inline)) bool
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

static inline bool
read_number(struct span *s, void *items)
{
	struct numbers *numbers = items;

	numbers->at = grow(
	    numbers->at, numbers->count, &numbers->capacity, sizeof(double));
	return take_number(s, &numbers->at[numbers->count++]);
}

bool
python_numbers(struct span list, struct numbers *numbers, struct span *bad)
{
	numbers->count = 0;
	return read_list(list, read_number, numbers, bad);
}

static inline bytes16
no_part_of_decimals(const char *p)
{
	bytes16 bytes = load16(p);

	return ~(within(bytes, ',', '9') | (bytes == ' ')) | (bytes == '/');
}

/* The last comma of text that holds only plain decimals; else NULL. */
static const char *
last_plain_comma(struct span text)
{
	bytes16 others;

	if (text.len < 16)
		return NULL;
	others = no_part_of_decimals(span_end(text) - 16);
	for (size_t i = 0; i + 16 < text.len; i += 16)
		others |= no_part_of_decimals(text.p + i);
	return bits16(others) == 0 ? memrchr(text.p, ',', text.len) : NULL;
}

static bool
read_ends(struct span list, bool with_first, struct numbers *numbers,
    struct span *bad)
{
	numbers->count = 0;
	if (span_first(list) == '[' && span_last(list) == ']') {
		struct span first = { list.p + 1, list.len - 2 }, last;
		const char *comma = last_plain_comma(first);

		if (comma != NULL) {
			last = span_trim_left(
			    span_between(comma + 1, span_end(first)));
			if ((!with_first ||
				(read_number(&first, numbers) &&
				    span_first(first) == ',')) &&
			    read_number(&last, numbers) && last.len == 0)
				return true;
		}
	}
	return python_numbers(list, numbers, bad);
}

bool
python_ends(struct span list, struct numbers *numbers, struct span *bad)
{
	return read_ends(list, true, numbers, bad);
}

bool
python_last(struct span list, struct numbers *numbers, struct span *bad)
{
	return read_ends(list, false, numbers, bad);
}

struct words {
	char *out;
	uint64_t count;
};

static inline bool
end_word(struct words *words)
{
	*words->out++ = ',';
	words->count++;
	return true;
}

static inline bool
read_word(struct span *s, void *items)
{
	struct words *words = items;
	const char *start = words->out;
	char quote = 0;
	bool wrapped;

	if (s->len > 3 && s->p[0] == '\'' && is_digit(s->p[1]) &&
	    s->p[2] == '\'') { /* as nearly all are */
		*words->out++ = s->p[1];
		*s = span_from(*s, 3);
		return end_word(words);
	}
	wrapped = take_wrapper(s);

	if (span_starts(*s, "u'") || span_starts(*s, "u\""))
		*s = span_from(*s, 1);
	if (span_first(*s) == '\'' || span_first(*s) == '"') {
		quote = s->p[0];
		*s = span_from(*s, 1);
	}
	for (; span_first(*s) != quote && is_word_char(span_first(*s));
	     *s = span_from(*s, 1))
		*words->out++ = s->p[0];
	if (words->out == start || (quote != 0 && span_first(*s) != quote))
		return false;
	*s = span_from(*s, quote != 0);
	return end_word(words) && (!wrapped || span_take(s, ")"));
}

bool
python_words(
    struct span list, struct buffer *joined, uint64_t *count, struct span *bad)
{
	struct words words = { 0 };

	joined->len = 0;
	words.out = buffer_room(joined, list.len);
	if (!read_list(list, read_word, &words, bad))
		return false;
	joined->len = (size_t)(words.out - joined->data) - (words.count > 0);
	*count = words.count;
	return true;
}
