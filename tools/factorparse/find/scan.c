/* --scan: the keys within scripts, logs, notebooks and source code. */
#include "find/find.h"
#include "find/scanner.h"

/* <prop value="..." id="KEY"/> */
static bool
take_value_before(struct scan *s, struct span before)
{
	const char *tag = memrchr(before.p, '<', before.len), *name;
	struct span rest;

	s->line = s->rest; /* no later key searches this again */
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
take_value_after_quoted_key(struct scan *s, struct span before)
{
	if (is_one_of(span_first(span_trim_left(s->rest)), "/>"))
		return take_value_before(s, before);
	span_take(&s->rest, "]");
	scanner_skip_space(s);
	if (span_take(&s->rest, "value"))
		scanner_skip_space(s);
	if (!span_take(&s->rest, ",") && !span_take(&s->rest, ":") &&
	    !span_take(&s->rest, "=") && !span_take(&s->rest, "to"))
		return false;
	scanner_skip_space(s);
	span_take(&s->rest, "std::string(");
	return scanner_take_value(
	    s, span_take(&s->rest, "R\"(") || take_quote(&s->rest));
}

static bool
take_value_after_key(struct scan *s, struct span before)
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
	s->in_csv = span_last(before) == ',';
	if (is_quote(span_last(before)))
		return scanner_take_value(s, true);
	if (!is_option)
		s->rest = span_trim_left(s->rest);
	else if ((span_take(&s->rest, "\"\"") || span_take(&s->rest, "''")) &&
	    (s->rest.len == 0 || is_blank(s->rest.p[0]))) {
		s->value.len = 0;
		return true;
	}
	return scanner_take_value(s, take_quote(&s->rest));
}

/* Leaves rest after the next known key of this line. */
static bool
find_key(struct scan *s, const struct finder *finder, struct span *key)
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
		if (len > 0 && finder_wants(finder, *key) &&
		    (!is_key_byte(span_last(before)) ||
			span_ends(before, "\\n")))
			return true;
	}
	return false;
}

void
find_in_text(struct finder *finder, struct input *in, struct span line)
{
	struct scan s = { .in = in };
	char name[KEY_SIZE];
	struct place hidden;
	struct span key;

	scanner_start_line(&s, line);
	do
		while (find_key(&s, finder, &key)) {
			/* Looking for the value can take the line away. */
			struct setting setting = { in->place, .host = NO_SPAN,
				.key = {
				    memcpy(name, key.p, key.len), key.len } };

			s.values_used = is_overhead(key_find(key)) ? 2 : 1;
			s.in_csv = false;
			if (!take_value_after_key(
				&s, span_between(s.line.p, key.p)))
				continue;
			setting.text = buffer_span(&s.value);
			setting.is_misjoined = s.is_misjoined;
			finder->take(finder->context, &setting);
		}
	while (scanner_next_line(&s));
	hidden = input_place(in, s.hidden_line);
	if (s.comments.closer != NULL && s.hidden_line > 0)
		damage(&hidden,
		    "this key is not read, since a '<!--' before it is never "
		    "closed");
	buffer_free(&s.comments.kept);
	buffer_free(&s.value);
}
