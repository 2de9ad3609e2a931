#include <strings.h>

#include "prefix.h"

static bool
is_word_byte(char c)
{
	return is_digit(c) || is_letter(c) || c == '.' || c == '-' ||
	    c == '_' || (unsigned char)c >= 0x80;
}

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

static size_t
count_digits(struct span s)
{
	size_t digits = 0;

	for (size_t i = 0; i < s.len; i++)
		digits += is_digit(s.p[i]);
	return digits;
}

/* A row's first number must not pass for a word of the prefix. */
static bool
is_like(struct span model, struct span token)
{
	if (!is_word_byte(model.p[0]) || !is_word_byte(span_first(token)))
		return span_equal(model, token);
	return is_digit(model.p[0]) || count_digits(token) < token.len;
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

static bool
is_log_level(struct span word)
{
	static const char *const levels[] = { "debug", "err", "error", "info",
		"log", "notice", "out", "output", "stderr", "stdout", "trace",
		"warn", "warning" };

	for (size_t i = 0; i < COUNT(levels); i++)
		if (strlen(levels[i]) == word.len &&
		    strncasecmp(levels[i], word.p, word.len) == 0)
			return true;
	return false;
}

/* The name in "name:", if it can be a host's or an IPv4 address. */
static struct span
host_in(struct span word)
{
	struct span rest = word, name = take_token(&rest);
	size_t dots = 0, letters = 0;

	if (!span_is(rest, ":"))
		return NO_SPAN;
	if (is_letter(name.p[0]))
		return is_digit(span_last(name)) || !is_log_level(name) ?
		    name :
		    NO_SPAN;
	for (size_t i = 0; i < name.len; i++) {
		dots += name.p[i] == '.';
		letters += is_letter(name.p[i]);
	}
	/* With fewer letters it is a time, as 250ms is. */
	return letters > 2 ||
		(dots == 3 && count_digits(name) + dots == name.len) ?
	    name :
	    NO_SPAN;
}

struct span
prefix_host(struct span prefix)
{
	struct span rest = prefix, first = span_word(&rest), last;

	/* pdsh puts a blank after the colon, and grep -H does not. */
	if (span_last(first) == ':' && is_blank(*span_end(first)))
		return host_in(first);
	if (span_last(prefix) != ':' || !is_blank(*span_end(prefix)))
		return NO_SPAN;
	/* Behind a time stamp, only a digit tells a host from a logger. */
	for (last = span_from(prefix, prefix.len);
	     last.p > prefix.p && !is_blank(last.p[-1]); last.len++)
		last.p--;
	return count_digits(last) > 0 ? host_in(last) : NO_SPAN;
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

const char *
prefix_repeat(struct span prefix, struct span body)
{
	struct span rest = prefix, first = take_token(&rest), found;
	bool srun = span_is(rest, ":") && count_digits(first) == first.len;

	if ((!srun && !span_ends(prefix, ">:")) ||
	    !span_has(body, srun ? ':' : '>'))
		return span_end(body);
	for (size_t i = 1; i + first.len < body.len; i++)
		if (starts_alike(first, body.p + i) &&
		    prefix_matches(prefix, span_from(body, i), &found) &&
		    (!srun ||
			(memcmp(found.p, first.p, first.len) == 0 &&
			    is_blank(*span_end(found)))))
			return found.p;
	return span_end(body);
}
