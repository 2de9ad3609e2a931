/* Text that is borrowed, counted and not NUL-terminated. */
#ifndef SPAN_H
#define SPAN_H

#include <stddef.h>
#include <string.h>
#include <strings.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* For printf's "%.*s". */
#define SPAN_ARGS(s) (int)(s).len, (s).p

struct span {
	const char *p;
	size_t len;
};

#define NO_SPAN ((struct span){ "", 0 })

static inline bool
is_blank(char c)
{
	return c == ' ' || c == '\t';
}

static inline bool
is_digit(char c)
{
	return c >= '0' && c <= '9';
}

static inline bool
is_letter(char c)
{
	return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

static inline bool
is_one_of(char c, const char *set)
{
	return c != '\0' && strchr(set, c) != NULL;
}

static inline struct span
span_of(const char *string)
{
	return (struct span){ string, strlen(string) };
}

static inline struct span
span_between(const char *start, const char *end)
{
	return (struct span){ start, (size_t)(end - start) };
}

static inline const char *
span_end(struct span s)
{
	return s.p + s.len;
}

static inline struct span
span_from(struct span s, size_t offset)
{
	return (struct span){ s.p + offset, s.len - offset };
}

/* The first byte, or NUL if there is none. */
static inline char
span_first(struct span s)
{
	return (char)(s.len > 0 ? s.p[0] : 0);
}

static inline char
span_last(struct span s)
{
	return (char)(s.len > 0 ? s.p[s.len - 1] : 0);
}

static inline bool
span_equal(struct span a, struct span b)
{
	return a.len == b.len && (a.len == 0 || memcmp(a.p, b.p, a.len) == 0);
}

static inline bool
span_is(struct span s, const char *string)
{
	return span_equal(s, span_of(string));
}

static inline bool
span_is_any_case(struct span s, const char *string)
{
	return s.len == strlen(string) && strncasecmp(s.p, string, s.len) == 0;
}

static inline bool
span_starts(struct span s, const char *prefix)
{
	size_t len = strlen(prefix);

	return s.len >= len && memcmp(s.p, prefix, len) == 0;
}

static inline bool
span_ends(struct span s, const char *suffix)
{
	size_t len = strlen(suffix);

	return s.len >= len && memcmp(span_end(s) - len, suffix, len) == 0;
}

/* Whether s is what a cut would leave of whole. */
static inline bool
span_is_start_of(struct span s, const char *whole)
{
	return s.len <= strlen(whole) && memcmp(s.p, whole, s.len) == 0;
}

static inline bool
span_has(struct span s, char c)
{
	return memchr(s.p, c, s.len) != NULL;
}

static inline const char *
span_find(struct span s, const char *needle)
{
	return memmem(s.p, s.len, needle, strlen(needle));
}

/* Moves s past prefix if it starts so. */
static inline bool
span_take(struct span *s, const char *prefix)
{
	if (!span_starts(*s, prefix))
		return false;
	*s = span_from(*s, strlen(prefix));
	return true;
}

static inline struct span
span_trim_left(struct span s)
{
	while (s.len > 0 && is_blank(s.p[0]))
		s = span_from(s, 1);
	return s;
}

static inline struct span
span_trim(struct span s)
{
	while (s.len > 0 && is_blank(s.p[s.len - 1]))
		s.len--;
	return span_trim_left(s);
}

/* Takes the next blank-separated word off s; it is empty at the end. */
static inline struct span
span_word(struct span *s)
{
	struct span rest = span_trim_left(*s);
	size_t len = 0;

	while (len < rest.len && !is_blank(rest.p[len]))
		len++;
	*s = span_from(rest, len);
	return (struct span){ rest.p, len };
}

/*
 * Takes the text up to the next separator off s, as strsep(3) does: after
 * the last piece s->p is NULL and the result is false.
 */
static inline bool
span_split(struct span *s, char separator, struct span *piece)
{
	const char *stop;

	if (s->p == NULL)
		return false;
	if ((stop = memchr(s->p, separator, s->len)) == NULL) {
		*piece = *s;
		*s = (struct span){ NULL, 0 };
	} else {
		*piece = span_between(s->p, stop);
		*s = span_from(*s, piece->len + 1);
	}
	return true;
}

#endif
