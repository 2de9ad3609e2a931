#include "table/fields.h"
#include "base/alloc.h"
#include "table/encode.h"

static bool
is_separator(char c, char separator)
{
	return separator == BLANKS ? is_blank(c) : c == separator;
}

static bool
is_csv(char separator)
{
	return separator == ',' || separator == ';';
}

static struct span
skip_padding(struct span s, char separator)
{
	while (s.len > 0 && is_blank(s.p[0]) &&
	    (separator != '\t' || s.p[0] == ' '))
		s = span_from(s, 1);
	return s;
}

/* Decodes the quoted field that starts line, if it is one, and moves *end. */
static bool
decode_quoted(struct fields *f, char **end, struct span *line, char separator)
{
	struct span rest = *line;
	char *out = *end;

	if (!span_take(&rest, "\""))
		return false;
	while (rest.len > 0 && (separator != '\t' || rest.p[0] != '\t')) {
		if (span_take(&rest, "\"") && span_first(rest) != '"') {
			if (separator != BLANKS)
				rest = skip_padding(rest, separator);
			if (rest.len > 0 && !is_separator(rest.p[0], separator))
				return false;
			*line = rest;
			*end = out;
			return true;
		}
		*out++ = rest.p[0];
		rest = span_from(rest, 1);
	}
	f->open_quote |= is_csv(separator);
	return false;
}

static char *
decode_bare(char *out, struct span *line, char separator)
{
	const char *start = out;
	size_t i;

	for (i = 0; i < line->len && !is_separator(line->p[i], separator);
	    i++) {
		char c = line->p[i];

		if (c == '\\' && !is_csv(separator) && i + 1 < line->len &&
		    is_one_of(line->p[i + 1], "tnr\\")) {
			c = line->p[++i];
			c = (char)(c == 't' ? '\t' :
				c == 'n'    ? '\n' :
				c == 'r'    ? '\r' :
					      c);
		}
		*out++ = c;
	}
	*line = span_from(*line, i);
	while (out > start && out[-1] == ' ')
		out--;
	return out;
}

void
fields_split(struct fields *f, struct span line, char separator)
{
	char *out, *end;

	f->count = f->text.len = 0;
	f->open_quote = f->in_line = false;
	out = end = buffer_room(&f->text, line.len);
	for (;;) {
		struct span field;

		line = skip_padding(line, separator);
		if (f->open_quote || !decode_quoted(f, &end, &line, separator))
			end = decode_bare(out, &line, separator);
		field = span_between(out, end);
		out = end;
		if (is_csv(separator) && span_first(field) == '\'' &&
		    looks_like_formula(span_from(field, 1)))
			field = span_from(field, 1);
		f->at = grow(f->at, f->count, &f->capacity, sizeof(*f->at));
		f->at[f->count++] = field;
		if (line.len == 0 || f->count > FIELDS_LIMIT)
			return;
		line = span_from(line, 1);
	}
}

void
fields_reserve(struct fields *f, size_t width)
{
	f->at = grow(f->at, width, &f->capacity, sizeof(*f->at));
}

void
fields_free(struct fields *f)
{
	free(f->at);
	buffer_free(&f->text);
}
