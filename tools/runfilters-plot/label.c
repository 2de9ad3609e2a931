#include <wchar.h>

#include "label.h"

/* The next character of UTF-8, or else the next byte as Latin-1. */
static wchar_t
take_character(struct span *text)
{
	mbstate_t state = {};
	wchar_t c;
	size_t len = mbrtowc(&c, text->p, text->len, &state);

	if (len == 0 || len > text->len) {
		c = (unsigned char)text->p[0];
		len = 1;
	}
	*text = span_from(*text, len);
	return wcwidth(c) < 0 || c == 0 ? '?' : c;
}

static size_t
full_width(struct span text)
{
	size_t width = 0;

	while (text.len > 0)
		width += wcwidth(take_character(&text)) > 1 ? 2 : 1;
	return width;
}

size_t
label_width(struct span text, size_t most)
{
	size_t width = full_width(text);

	return width < most ? width : most;
}

/*
 * No backquote or macro is left for gnuplot to expand.  Single quotes will
 * not do: its scanner ends such a string at two doubled quotes in a row.
 */
static void
write_character(FILE *out, wchar_t c)
{
	if (c == '"')
		fputs("\\\"", out);
	else if (c == '\\' || c == '`' || c == '@')
		fprintf(out, "\\%o", (unsigned)c);
	else
		fprintf(out, "%lc", (wint_t)c);
}

void
label_write(FILE *out, struct span text, size_t most)
{
	size_t width = full_width(text), head = most / 3, at = 0;
	size_t tail = width > most ? width - (most - head) + 1 : head;

	fputc('"', out);
	while (text.len > 0) {
		wchar_t c = take_character(&text);
		size_t next = at + (wcwidth(c) > 1 ? 2 : 1);

		if (at < head || at >= tail)
			write_character(out, c);
		else if (next >= tail)
			fputs("…", out);
		at = next;
	}
	fputc('"', out);
}
