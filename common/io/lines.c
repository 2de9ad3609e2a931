#include "io/lines.h"

#define NO_BREAK_SPACE "\xc2\xa0"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { ESCAPE = 0x1b, BINARY_CONTROLS = 3, SNIFF_BYTES = 1024 };

static void
reject_utf16(struct input *in)
{
	input_reject(
	    in, "UTF-16 text; convert it with 'iconv -f UTF-16 -t UTF-8'");
}

bool
input_begin_text(struct input *in)
{
	if (input_tell(in) > 0 || (unsigned char)*in->next < 0xef)
		return true;
	input_want(in, 3);
	if (span_starts(input_unread(in), BYTE_ORDER_MARK))
		in->next += 3;
	else if (span_starts(input_unread(in), "\xff\xfe") ||
	    span_starts(input_unread(in), "\xfe\xff")) {
		reject_utf16(in);
		return false;
	}
	return true;
}

/* ASCII in UTF-16: one byte of each pair is NUL, and always the same one. */
static bool
is_utf16(struct span s)
{
	for (size_t i = 0; i < s.len && i < SNIFF_BYTES; i++)
		if ((s.p[i] == '\0') != ((i % 2 == 0) == (s.p[0] == '\0')))
			return false;
	return true;
}

/* A first line shows binary data, which is then given up unread. */
static bool
check_is_text(struct input *in, struct span line)
{
	size_t nuls = 0, controls = 0;

	for (size_t i = 0; i < line.len && i < SNIFF_BYTES; i++) {
		nuls += line.p[i] == '\0';
		controls += (unsigned char)line.p[i] < ' ' &&
		    !is_one_of(line.p[i], "\a\b\t\v\f\033");
	}
	if (nuls == 0 && controls < BINARY_CONTROLS)
		return true;
	if (nuls == controls && is_utf16(line))
		reject_utf16(in);
	else
		input_reject(in, "binary data, where text was expected");
	return false;
}

/* The length of the terminal control sequence that starts s, or 0. */
static size_t
escape_length(struct span s)
{
	size_t i = 1;

	if (s.len < 2 || s.p[0] != ESCAPE)
		return 0;
	if (s.p[1] == ']') { /* a window title */
		for (i = 2; i < s.len && s.p[i] != '\a' && s.p[i] != ESCAPE;
		    i++)
			continue;
		return i + (i < s.len && s.p[i] == '\a');
	}
	if (s.p[1] == '[')
		for (i = 2; i < s.len && s.p[i] >= '0' && s.p[i] <= '?'; i++)
			continue;
	while (i < s.len && s.p[i] >= ' ' && s.p[i] <= '/')
		i++;
	return i + (i < s.len);
}

/* Drops what is not content, in place, and returns the new length. */
static size_t
clean(const struct input *in, char *start, size_t len)
{
	struct span rest = { start, len };
	char *out = start;

	while (rest.len > 0) {
		size_t skip = escape_length(rest);
		char kept = '\0';

		/* Joined files and crashes leave these before a whole line. */
		if (out == start && span_starts(rest, BYTE_ORDER_MARK))
			skip = 3;
		else if (out == start &&
		    (*rest.p == '\0' || *rest.p == '\f' || *rest.p == '\x1a'))
			skip = 1;
		else if (span_starts(
			     rest, NO_BREAK_SPACE)) { /* from a web page */
			kept = ' ';
			skip = 2;
		}
		/* A block that may be read again must stay as it is. */
		if (skip > 0 && in->tentative && !input_sync(in))
			return len;
		if (skip == 0 || kept != '\0')
			*out++ = (char)(skip == 0 ? *rest.p : kept);
		rest = span_from(rest, skip > 0 ? skip : 1);
	}
	memset(out, ' ', len - (size_t)(out - start));
	return (size_t)(out - start);
}

static void
scan_from(struct input *in, char *p)
{
	in->window = p;
	in->marks = unusual64(p);
}

static bool
refuse_long_line(struct input *in)
{
	in->place.line++;
	failure(&in->place, "the line reaches the limit of %d MiB",
	    LINE_LIMIT >> 20);
	in->failed = true;
	input_reject(in, "given up");
	return false;
}

/* Reads on to the end of the line; *plain is cleared if it needs cleaning. */
static bool
find_line_end(struct input *in, size_t *len, bool *plain)
{
	for (;;) {
		char *stop = input_next_mark(in);
		bool more;

		*len = (size_t)(stop - in->next);
		if (*len >= LINE_LIMIT)
			return refuse_long_line(in);
		if (stop != in->end) {
			in->marks &= in->marks - 1;
			if (*stop == '\n' || *stop == '\r')
				return true;
			*plain = false;
			continue;
		}
		if (!in->seen_text && *len >= SNIFF_BYTES &&
		    !check_is_text(in, input_unread(in)))
			return false;
		more = input_more(in);
		scan_from(in, in->next + *len);
		if (!more)
			return *len > 0;
	}
}

/* Passes the line end.  The LF of a CRLF may not have arrived yet. */
static void
pass_line_end(struct input *in, char *stop)
{
	in->unterminated = stop == in->end;
	in->next = stop + !in->unterminated;
	in->after_cr = *stop == '\r';
	if (in->after_cr && *in->next == '\n') {
		input_next_mark(in);
		in->marks &= in->marks - 1;
		in->next++;
		in->after_cr = false;
	}
}

bool
input_whole_line(struct input *in, struct span *line)
{
	for (;;) {
		bool plain = true, is_rest_of_crlf;
		char *start;
		size_t len;

		if (in->window == NULL)
			scan_from(in, in->next);
		if (!find_line_end(in, &len, &plain))
			return false;
		start = in->next;
		is_rest_of_crlf = in->after_cr && len == 0 && *start == '\n';
		pass_line_end(in, start + len);
		if (is_rest_of_crlf)
			continue;
		in->place.line++;
		if (!plain && !in->seen_text &&
		    !check_is_text(in, (struct span){ start, len }))
			return false;
		if (!plain)
			len = clean(in, start, len);
		/* The next line must come this way too. */
		if (in->after_cr)
			in->window = NULL;
		*line = (struct span){ start, len };
		return true;
	}
}

bool
input_unusual_line(struct input *in, struct span *line)
{
	if (!in->seen_text && !input_begin_text(in))
		return false;
	while (input_whole_line(in, line)) {
		while (is_blank(span_last(*line)))
			line->len--;
		if (line->len > 0) {
			in->seen_text = true;
			return true;
		}
	}
	return false;
}

bool
input_first_line(struct input *in, struct span *line)
{
	if (input_unusual_line(in, line))
		return true;
	input_reject(in, "empty input");
	return false;
}
