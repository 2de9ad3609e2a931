/* One string a line: bare, KEY:STRING, KEY=STRING or --cfg=KEY:STRING. */
#include "base/buffer.h"
#include "find/find.h"

/* Drops quotes and a comment, as the shell would. */
static bool
unquote(struct buffer *out, struct span line)
{
	char open = 0;

	if (span_ends(line, " \\"))
		line = span_trim((struct span){ line.p, line.len - 1 });
	for (size_t i = 0; i < line.len; i++) {
		char c = line.p[i];

		if (open == 0 && c == '#' && i > 0 && is_blank(line.p[i - 1]))
			break;
		if (open == 0 && span_starts(span_from(line, i), "\\;"))
			continue;
		if (c == open)
			open = 0;
		else if (open == 0 && (c == '"' || c == '\''))
			open = c;
		else
			buffer_add_char(out, c);
	}
	return open == 0;
}

static bool
starts_with_key(struct span s)
{
	return span_starts(s, "--cfg=") ||
	    (is_letter(span_first(s)) && span_has(key_word(s), '/'));
}

/* To SimGrid, a blank or a comma ends an option; here only before a key. */
static struct span
take_option(struct span *line)
{
	struct span option = *line;

	for (size_t i = 0; i < option.len; i++) {
		if (!is_blank(option.p[i]) && option.p[i] != ',')
			continue;
		*line = span_trim_left(span_from(option, i + 1));
		if (starts_with_key(*line))
			return (struct span){ option.p, i };
		i = (size_t)(line->p - option.p) - 1;
	}
	line->len = 0;
	return option;
}

static void
split_option(struct setting *setting, struct span option)
{
	struct span rest;
	bool is_option;

	setting->text = option;
	if (!starts_with_key(option))
		return;
	is_option = span_take(&option, "--cfg=");
	setting->key = key_word(option);
	setting->text = span_from(option, setting->key.len);
	rest = span_trim_left(setting->text);
	if (!span_take(&setting->text, ":") && span_take(&rest, "=")) {
		setting->text = span_trim_left(rest);
		setting->is_misjoined = is_option;
	}
}

void
find_in_line(struct finder *finder, const struct place *place, struct span line)
{
	struct buffer text = {};
	bool closed = unquote(&text, line);
	struct span rest = buffer_span(&text);

	if (!closed)
		damage(place, "a quote is not closed: %s", quote(line));
	else
		do {
			struct setting setting = { *place, .host = NO_SPAN,
				.key = finder->bare_key };

			split_option(&setting, take_option(&rest));
			finder->take(finder->context, &setting);
		} while (rest.len > 0);
	buffer_free(&text);
}
