#include "log/prefix.h"
#include "log/words.h"

enum {
	PREFIX_MAX = 512, /* for a search, which tries each of its words */
	FIRST_REACH = 256,
};

/* A word, or one byte of punctuation. */
static struct span
take_token(struct span *s)
{
	struct span token = span_trim_left(*s);
	size_t len = 0;

	while (len < token.len && is_word_byte(token.p[len]))
		len++;
	if (len == 0 && token.len > 0)
		len = 1;
	*s = span_from(token, len);
	return (struct span){ token.p, len };
}

/* A row's first number must not pass for a word of the prefix. */
static bool
is_like(struct span model, struct span token)
{
	if (!is_word_byte(model.p[0]) || !is_word_byte(span_first(token)))
		return span_equal(model, token);
	return is_digit(model.p[0]) || !is_whole_number(token);
}

/* Time stamps mostly differ from line to line in nothing but digits. */
static bool
differs_in_digits_only(struct span model, struct span line)
{
	unsigned differs = line.len <= model.len;

	for (size_t i = 0; i < model.len && !differs; i++)
		differs = model.p[i] != line.p[i] &&
		    !(is_digit(model.p[i]) && is_digit(line.p[i]));
	return !differs &&
	    !(is_word_byte(span_last(model)) &&
		is_word_byte(line.p[model.len]));
}

bool
prefix_matches(struct span model, struct span line, struct span *prefix)
{
	struct span rest = line, token;

	*prefix = (struct span){ line.p, model.len };
	if (differs_in_digits_only(model, line))
		return true;
	prefix->len = 0;
	while ((token = take_token(&model)).len > 0) {
		if (!is_like(token, take_token(&rest)))
			return false;
		*prefix = span_between(line.p, rest.p);
	}
	return true;
}

/* The tag may be glued to a number, so its first word is found by size. */
static bool
starts_alike(struct span first, const char *p)
{
	for (size_t i = 0; i < first.len; i++)
		if (is_digit(first.p[i]) != is_digit(p[i]) ||
		    is_letter(first.p[i]) != is_letter(p[i]))
			return false;
	return !is_word_byte(first.p[0]) || !is_word_byte(p[first.len]);
}

/* Only the last word, which holds the rank, can change in width. */
static bool
has_same_widths(struct span tag, struct span text)
{
	while (span_word(&tag).len == span_word(&text).len && tag.len > 0)
		continue;
	return tag.len == 0 && text.len == 0;
}

/* mpirun's tag comes again with any rank and time, and srun's as it is. */
static const char *
find_tag(struct span tag, struct span body, size_t reach)
{
	struct span rest = tag, first = take_token(&rest), found;
	bool srun = !span_ends(tag, ">:");

	if (srun && (!span_is(rest, ":") || !is_whole_number(first)))
		return NULL;
	for (size_t i = 1; i < reach && i + first.len < body.len; i++)
		if (starts_alike(first, body.p + i) &&
		    prefix_matches(tag, span_from(body, i), &found) &&
		    has_same_widths(tag, found) &&
		    (!srun ||
			(memcmp(found.p, first.p, first.len) == 0 &&
			    is_blank(*span_end(found)))))
			return found.p;
	return NULL;
}

const char *
prefix_repeat(struct span prefix, struct span body, size_t *outer)
{
	const char *found;

	if (prefix.len > PREFIX_MAX ||
	    !span_has(body, span_ends(prefix, ">:") ? '>' : ':'))
		return span_end(body);
	/* The reach grows, or a line of many pieces would take quadratic time.
	 */
	for (size_t reach = FIRST_REACH;
	    reach == FIRST_REACH || reach / 2 < body.len; reach *= 2)
		for (struct span tag = prefix;
		    (tag = span_trim_left(tag)).len > 0; span_word(&tag))
			if ((found = find_tag(tag, body, reach)) != NULL) {
				*outer = (size_t)(tag.p - prefix.p);
				return found;
			}
	return span_end(body);
}
