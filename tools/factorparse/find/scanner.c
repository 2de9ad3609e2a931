/* Where a string ends, in the shell, in source code and in prose. */
#include "find/scanner.h"

#define CLOSING_QUOTE "\xe2\x80\x9d"

static bool
is_comment(struct span line)
{
	line = span_trim_left(line);
	return span_starts(line, "#") && !span_starts(line, "##") &&
	    !span_starts(line, "#define");
}

bool
scanner_start_line(struct scan *s, struct span line)
{
	if (s->comments.closer == NULL && is_comment(line))
		line = NO_SPAN;
	s->rest = s->line = drop_comments(&s->comments, line);
	if (s->comments.closer == NULL)
		s->hidden_line = 0;
	else if (s->hidden_line == 0 &&
	    (span_find(line, "smpi/") != NULL ||
		span_find(line, "network/") != NULL))
		s->hidden_line = s->in->place.line;
	return s->line.len > 0;
}

bool
scanner_next_line(struct scan *s)
{
	struct span line;

	while (input_line(s->in, &line))
		if (scanner_start_line(s, line))
			return true;
	s->rest = s->line = NO_SPAN;
	return false;
}

static void
skip_blanks_and_comment(struct scan *s)
{
	const char *end;

	s->rest = span_trim_left(s->rest);
	if (span_starts(s->rest, "/*") &&
	    (end = span_find(s->rest, "*/")) != NULL)
		s->rest =
		    span_trim_left(span_between(end + 2, span_end(s->rest)));
	else if (span_starts(s->rest, "/*") || span_starts(s->rest, "//") ||
	    span_starts(s->rest, "# "))
		s->rest = span_from(s->rest, s->rest.len);
}

void
scanner_skip_space(struct scan *s)
{
	bool in_json;

	skip_blanks_and_comment(s);
	in_json = span_is(s->rest, "\\n\",");
	if ((s->rest.len > 0 && !in_json && !span_is(s->rest, "\\")) ||
	    !scanner_next_line(s))
		return;
	s->rest = span_trim_left(s->rest);
	if (in_json)
		span_take(&s->rest, "\"");
	skip_blanks_and_comment(s);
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

static struct span
value_bytes(struct span s)
{
	size_t len = 0;

	while (len < s.len && is_value_byte(s.p[len]))
		len++;
	return (struct span){ s.p, len };
}

static bool
value_ends_in(const struct scan *s, const char *bytes)
{
	return is_one_of(span_last(buffer_span(&s->value)), bytes);
}

/* A formatter can break a literal within a number, but adds no value. */
static bool
completes_chunk(const struct scan *s, struct span piece)
{
	size_t colons = 0;

	for (size_t i = s->value.len; i > 0 && s->value.data[i - 1] != ';'; i--)
		colons += s->value.data[i - 1] == ':';
	for (size_t i = 0; i < piece.len && piece.p[i] != ';'; i++)
		colons += piece.p[i] == ':';
	return colons <= s->values_used && span_has(piece, ':');
}

/* Adjacent literals join, but the next word of a command does not. */
static bool
take_next_literal(struct scan *s)
{
	struct span literal;

	scanner_skip_space(s);
	if (span_take(&s->rest, "+")) {
		scanner_skip_space(s);
		s->is_template = value_ends_in(s, ":;.-");
	}
	literal = s->rest;
	if (!take_quote(&literal) || !goes_on(literal) ||
	    (is_digit(literal.p[0]) && !value_ends_in(s, ":;") &&
		!completes_chunk(s, value_bytes(literal))))
		return false;
	s->rest = literal;
	s->is_template = false;
	return true;
}

/* The shell needs a semicolon quoted, and nothing else: \; or ';'. */
static bool
take_quoted_semicolon(struct scan *s, bool *quoted)
{
	bool found = value_ends_in(s, ";"), inside = *quoted;
	struct span after = s->rest;

	for (; is_one_of(span_first(after), "\\;'\"");
	    after = span_from(after, 1)) {
		found |= after.p[0] == ';';
		inside ^= is_quote(after.p[0]);
	}
	if (!found || !is_digit(span_first(after)))
		return false;
	if (!value_ends_in(s, ";"))
		buffer_add_char(&s->value, ';');
	*quoted = inside;
	s->rest = after;
	return true;
}

/* Keeps a comma or a blank within the string, so that --check reports it. */
static bool
take_inner_space(struct scan *s, bool quoted)
{
	struct span after = s->rest;
	bool comma = (quoted || !s->in_csv) && span_take(&after, ",");

	if (comma && goes_on(after)) {
		buffer_add_char(&s->value, ',');
		s->rest = after;
		return true;
	}
	if (!quoted && !value_ends_in(s, ";"))
		return false;
	if (s->rest.len == 0 && quoted && scanner_next_line(s))
		after = s->rest;
	else if (!is_blank(span_first(after)))
		return false;
	after = span_trim_left(after);
	if (!goes_on(after) ||
	    (is_digit(after.p[0]) && !value_ends_in(s, ":") &&
		!span_has(value_bytes(after), ':')))
		return false;
	buffer_add_char(&s->value, comma ? ',' : ' ');
	s->rest = after;
	return true;
}

static bool
take_continuation(struct scan *s, bool *quoted)
{
	if (span_is(s->rest, "\\"))
		return scanner_next_line(s);
	if (take_quoted_semicolon(s, quoted))
		return true;
	if (*quoted && take_quote(&s->rest))
		return take_next_literal(s);
	return take_inner_space(s, *quoted);
}

/* It starts with a number, or with what R writes for a missing one. */
static bool
looks_like_string(struct span value)
{
	for (size_t i = 0; i < value.len && i < 3; i++)
		if (!is_one_of(value.p[i], " +-.:;"))
			return is_digit(value.p[i]) ||
			    span_starts(value, "NA:");
	return false;
}

/* Whether a variable or a placeholder stands where the string breaks off. */
static bool
is_filled_in(const struct scan *s)
{
	struct span rest = s->rest;

	if (is_one_of(span_first(rest), "${%"))
		return true;
	take_quote(&rest);
	return span_first(rest) == '$' ||
	    (value_ends_in(s, ":") &&
		is_one_of(span_first(span_trim_left(rest)), "`@<#,"));
}

/* The end of a sentence, a statement or a quotation. */
static void
drop_punctuation(struct buffer *value)
{
	value->len -= is_one_of(span_last(buffer_span(value)), ".;");
	if (span_ends(buffer_span(value), CLOSING_QUOTE))
		value->len -= strlen(CLOSING_QUOTE);
}

bool
scanner_take_value(struct scan *s, bool quoted)
{
	s->value.len = 0;
	s->is_template = false;
	do {
		struct span piece = value_bytes(s->rest);

		buffer_add(&s->value, piece);
		s->rest = span_from(s->rest, piece.len);
		if (is_filled_in(s))
			return false;
	} while (take_continuation(s, &quoted));
	if (!quoted)
		drop_punctuation(&s->value);
	return !s->is_template && looks_like_string(buffer_span(&s->value));
}
