#include "log/writer.h"
#include "log/prefix.h"
#include "log/words.h"

enum { RANK_DIGITS_MAX = 6 };

static bool
is_rank(struct span word)
{
	return word.len <= RANK_DIGITS_MAX && is_whole_number(word);
}

static bool
is_log_level(struct span word)
{
	static const char *const levels[] = { "debug", "err", "error", "info",
		"log", "notice", "out", "output", "stderr", "stdout", "trace",
		"warn", "warning" };

	for (size_t i = 0; i < COUNT(levels); i++)
		if (span_is_any_case(word, levels[i]))
			return true;
	return false;
}

/* Behind a time stamp, only a digit tells a host from a logger. */
static bool
is_host(struct span name, bool starts_line)
{
	size_t digits = 0, dots = 0, letters = 0;

	for (size_t i = 0; i < name.len; i++) {
		if (!is_word_byte(name.p[i]))
			return false;
		digits += is_digit(name.p[i]);
		dots += name.p[i] == '.';
		letters += is_letter(name.p[i]);
	}
	if (is_letter(span_first(name)))
		return digits > 0 || (starts_line && !is_log_level(name));
	/* With fewer letters it is a time, as 250ms is. */
	return letters > 2 || (dots == 3 && digits + dots == name.len);
}

/* A time stamp, or the padded line number of nl(1), names no writer. */
static bool
is_parallel_tag(struct span text)
{
	size_t digits = leading_digits(text);
	bool has_word = false;

	if (text.len == 0 || is_blank(text.p[0]) || is_blank(span_last(text)) ||
	    digits > 8 || is_log_level(text) ||
	    (digits > 0 && digits < text.len && is_number(text)))
		return false;
	for (size_t i = 0; i < text.len; i++) {
		if (i > 0 && text.p[i] == ':' && is_digit(text.p[i - 1]) &&
		    is_digit(text.p[i + 1]))
			return false;
		has_word |= is_word_byte(text.p[i]);
	}
	return has_word;
}

static struct writer
named(struct span tag, bool host)
{
	return (struct writer){ tag, tag, host };
}

static struct span
last_word(const char *start, const char *end)
{
	const char *p = end;

	while (p > start && !is_blank(p[-1]))
		p--;
	return span_between(p, end);
}

/* pdsh and srun put a blank after the colon, and grep -H does not. */
static struct writer
before_colon(struct span text, const char *colon, bool starts_line)
{
	struct span word = last_word(text.p, colon);

	if (is_rank(word)) {
		/* NCCL's errors start with "HOST pid N: ". */
		bool is_pid = span_ends(span_between(text.p, word.p), " pid ");

		return named(
		    is_pid ? last_word(text.p, word.p - strlen(" pid ")) : word,
		    false);
	}
	starts_line = starts_line && word.p == span_trim_left(text).p;
	return named(is_host(word, starts_line) ? word : NO_SPAN, true);
}

static struct writer
in_brackets(struct span text, const char *close)
{
	const char *open = memrchr(text.p, '[', (size_t)(close - text.p));
	struct span after = span_between(close + 1, span_end(text)), inside;
	const char *comma;

	if (open == NULL)
		return named(NO_SPAN, false);
	inside = span_between(open + 1, close);
	if (span_starts(after, "<std") &&
	    (comma = memrchr(inside.p, ',', inside.len)) != NULL)
		return (struct writer){ inside, span_between(comma + 1, close),
			false };
	if (span_starts(inside, "pod/") ||
	    (is_rank(inside) && open == span_trim_left(text).p))
		return named(inside, false);
	return named(NO_SPAN, false);
}

/* text starts at the last byte of the tag proper. */
static struct span
after_tag(struct span text)
{
	bool is_tab = text.p[0] == '\t';

	text = span_from(text, 1);
	if (!is_tab && !span_take(&text, "<stdout>:"))
		span_take(&text, "<stderr>:");
	if (!is_tab)
		span_take(&text, " ");
	return text;
}

struct writer
take_writer(struct span *text, bool starts_line)
{
	struct span rest = *text, field = *text;
	struct writer found = named(NO_SPAN, false);

	for (size_t i = 0; i < rest.len; i += 16) {
		bytes16 bytes = load16(rest.p + i),
			next = load16(rest.p + i + 1);
		bytes16 colons =
		    (bytes == ':') & ((next == ' ') | (next == '\t'));

		for (uint64_t ends =
			 bits16(colons | (bytes == ']') | (bytes == '\t')) &
			low_bits(rest.len - i);
		    ends != 0; ends &= ends - 1) {
			const char *end = rest.p + i + first_bit(ends);

			if (*end == ':')
				found = before_colon(rest, end, starts_line);
			else if (*end == ']')
				found = in_brackets(rest, end);
			else {
				field = span_between(field.p, end);
				if (is_parallel_tag(field))
					found = named(field, false);
				field.p = end + 1;
			}
			if (found.tag.len > 0) {
				*text = after_tag(
				    span_between(end, span_end(rest)));
				return found;
			}
		}
	}
	return found;
}
