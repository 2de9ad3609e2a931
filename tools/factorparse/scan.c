/* --scan: factor strings within scripts, logs, notebooks and source code. */
#include "buffer.h"
#include "lines.h"
#include "setting.h"

struct scanner {
	struct input *in;
	struct span line, rest;
	struct buffer value;
	bool is_misjoined;
};

static bool
is_comment(struct span line)
{
	line = span_trim_left(line);
	return span_starts(line, "#") && !span_starts(line, "##") &&
	    !span_starts(line, "#define");
}

static bool
next_line(struct scanner *s)
{
	bool found;

	while ((found = input_line(s->in, &s->line)) && is_comment(s->line))
		continue;
	s->rest = s->line = found ? s->line : NO_SPAN;
	return found;
}

static void
skip_blanks_and_comment(struct scanner *s)
{
	const char *end;

	s->rest = span_trim_left(s->rest);
	if (span_starts(s->rest, "//") || span_starts(s->rest, "# "))
		s->rest = span_from(s->rest, s->rest.len);
	else if (span_starts(s->rest, "/*") &&
	    (end = span_find(s->rest, "*/")) != NULL)
		s->rest =
		    span_trim_left(span_between(end + 2, span_end(s->rest)));
}

/* Passes the end of one line too, also within a notebook's JSON. */
static void
skip_space(struct scanner *s)
{
	bool in_json;

	skip_blanks_and_comment(s);
	in_json = span_is(s->rest, "\\n\",");
	if ((s->rest.len > 0 && !in_json && !span_is(s->rest, "\\")) ||
	    !next_line(s))
		return;
	s->rest = span_trim_left(s->rest);
	if (in_json)
		span_take(&s->rest, "\"");
	skip_blanks_and_comment(s);
}

static bool
is_quote(char c)
{
	return c == '"' || c == '\'';
}

/* JSON puts a backslash before it. */
static bool
take_quote(struct span *s)
{
	size_t at = span_first(*s) == '\\';

	if (at >= s->len || !is_quote(s->p[at]))
		return false;
	*s = span_from(*s, at + 1);
	return true;
}

static bool
is_value_byte(char c)
{
	return is_digit(c) || is_letter(c) || is_one_of(c, ".+-:;") ||
	    (unsigned char)c >= 0x80;
}

static bool
goes_on(struct span s)
{
	return is_digit(span_first(s)) || is_one_of(span_first(s), ":;");
}

/* Adjacent literals join, but the "4" after "-np" in an array does not. */
static bool
take_next_literal(struct scanner *s)
{
	struct span literal;
	size_t len = 0;

	skip_space(s);
	if (span_take(&s->rest, "+"))
		skip_space(s);
	literal = s->rest;
	if (!take_quote(&literal) || !goes_on(literal))
		return false;
	while (len < literal.len && is_value_byte(literal.p[len]))
		len++;
	if (!span_has((struct span){ literal.p, len }, ':') &&
	    !is_one_of(span_last(buffer_span(&s->value)), ":;"))
		return false;
	s->rest = literal;
	return true;
}

/* The shell needs a semicolon quoted, and nothing else: \; or ';'. */
static bool
take_quoted_semicolon(struct scanner *s, bool *quoted)
{
	bool found = span_last(buffer_span(&s->value)) == ';', inside = *quoted;
	struct span after = s->rest;

	for (; is_one_of(span_first(after), "\\;'\"");
	     after = span_from(after, 1)) {
		found |= after.p[0] == ';';
		inside ^= is_quote(after.p[0]);
	}
	if (!found || !is_digit(span_first(after)))
		return false;
	if (span_last(buffer_span(&s->value)) != ';')
		buffer_add_char(&s->value, ';');
	*quoted = inside;
	s->rest = after;
	return true;
}

/* What SimGrid would choke on is kept for --check to see. */
static bool
take_inner_space(struct scanner *s, bool quoted)
{
	struct span after = s->rest;
	bool comma = span_take(&after, ",");

	if (!quoted && !(comma && goes_on(after)) &&
	    span_last(buffer_span(&s->value)) != ';')
		return false;
	if (s->rest.len == 0 && quoted && next_line(s))
		after = s->rest;
	else if (!comma && !is_blank(span_first(after)))
		return false;
	if (!goes_on(after = span_trim_left(after)))
		return false;
	buffer_add_char(&s->value, comma ? ',' : ' ');
	s->rest = after;
	return true;
}

static bool
take_continuation(struct scanner *s, bool *quoted)
{
	if (span_is(s->rest, "\\"))
		return next_line(s);
	if (take_quoted_semicolon(s, quoted))
		return true;
	if (*quoted && take_quote(&s->rest))
		return take_next_literal(s);
	return take_inner_space(s, *quoted);
}

/* It starts with a number; or, after a slip such as R's NA, has one. */
static bool
looks_like_string(struct span value)
{
	const char *colon = memchr(value.p, ':', value.len);

	if (colon != NULL && colon + 1 < span_end(value) && is_digit(colon[1]))
		return true;
	for (size_t i = 0; i < value.len && i < 3; i++)
		if (!is_one_of(value.p[i], " +-.:;"))
			return is_digit(value.p[i]);
	return false;
}

/* False for prose, and for a template that a program fills in. */
static bool
take_value(struct scanner *s, bool quoted)
{
	s->value.len = 0;
	do {
		for (; is_value_byte(span_first(s->rest));
		     s->rest = span_from(s->rest, 1))
			buffer_add_char(&s->value, s->rest.p[0]);
		if (is_one_of(span_first(s->rest), "${%"))
			return false;
	} while (take_continuation(s, &quoted));
	if (!quoted && span_last(buffer_span(&s->value)) == '.')
		s->value.len--;
	return looks_like_string(buffer_span(&s->value));
}

/* <prop value="..." id="KEY"/> */
static bool
take_value_before(struct scanner *s, struct span before)
{
	const char *tag = memrchr(before.p, '<', before.len), *name;
	struct span rest;

	if (tag == NULL ||
	    (name = span_find(span_between(tag, span_end(before)), "value")) ==
		NULL)
		return false;
	rest = span_between(name + strlen("value"), span_end(before));
	while (rest.len > 0 && !take_quote(&rest))
		rest = span_from(rest, 1);
	for (s->value.len = 0; rest.len > 0 && !take_quote(&rest);
	     rest = span_from(rest, 1))
		buffer_add_char(&s->value, rest.p[0]);
	return is_digit(span_first(span_trim_left(buffer_span(&s->value))));
}

/* "KEY", "...";  "KEY": "...";  id="KEY" value="...";  Set 'KEY' to '...' */
static bool
take_value_after_quoted_key(struct scanner *s, struct span before)
{
	if (is_one_of(span_first(span_trim_left(s->rest)), "/>"))
		return take_value_before(s, before);
	span_take(&s->rest, "]");
	skip_space(s);
	if (span_take(&s->rest, "value"))
		skip_space(s);
	if (!span_take(&s->rest, ",") && !span_take(&s->rest, ":") &&
	    !span_take(&s->rest, "=") && !span_take(&s->rest, "to"))
		return false;
	skip_space(s);
	span_take(&s->rest, "std::string(");
	return take_value(
	    s, span_take(&s->rest, "R\"(") || take_quote(&s->rest));
}

static bool
take_value_after_key(struct scanner *s, struct span before)
{
	bool is_option = span_ends(before, "--cfg=");

	s->is_misjoined = is_option && span_first(s->rest) == '=';
	if (take_quote(&s->rest))
		return take_value_after_quoted_key(s, before);
	s->rest = span_trim_left(s->rest);
	if (!span_take(&s->rest, ":") && !span_take(&s->rest, "="))
		return false;
	if (is_option)
		before.len -= strlen("--cfg=");
	if (is_quote(span_last(before)))
		return take_value(s, true);
	if (!is_option)
		s->rest = span_trim_left(s->rest);
	else if ((span_take(&s->rest, "\"\"") || span_take(&s->rest, "''")) &&
	    (s->rest.len == 0 || is_blank(s->rest.p[0]))) {
		s->value.len = 0;
		return true;
	}
	return take_value(s, take_quote(&s->rest));
}

/* Leaves rest after the next known key of this line. */
static bool
find_key(struct scanner *s, struct span *key)
{
	const char *slash;

	while ((slash = memchr(s->rest.p, '/', s->rest.len)) != NULL) {
		struct span before = span_between(s->rest.p, slash);
		size_t len = span_ends(before, "smpi") ? strlen("smpi") :
		    span_ends(before, "network")       ? strlen("network") :
							 0;

		*key = len > 0 ?
		    key_word(span_between(slash - len, span_end(s->rest))) :
		    (struct span){ slash, 1 };
		s->rest = span_between(span_end(*key), span_end(s->rest));
		before = span_between(s->line.p, key->p);
		if (len > 0 && key_find(*key) != NULL &&
		    (!is_key_byte(span_last(before)) ||
			span_ends(before, "\\n")))
			return true;
	}
	return false;
}

void
scan_text(struct input *in, const struct request *request, struct span line)
{
	struct scanner s = { .in = in,
		.line = line,
		.rest = is_comment(line) ? NO_SPAN : line };
	char name[KEY_SIZE];
	struct span key;

	do
		while (find_key(&s, &key)) {
			/* Looking for the value can take the line away. */
			struct setting setting = { in->place, HOME_OPTION,
				NO_SPAN,
				{ memcpy(name, key.p, key.len), key.len },
				NO_SPAN, false };

			if (!take_value_after_key(
				&s, span_between(s.line.p, key.p)))
				continue;
			setting.text = buffer_span(&s.value);
			setting.is_misjoined = s.is_misjoined;
			request->take(&setting);
		}
	while (next_line(&s));
	buffer_free(&s.value);
}
