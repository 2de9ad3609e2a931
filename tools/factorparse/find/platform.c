#include "find/platform.h"
#include "base/alloc.h"
#include "number/parse.h"

/* The <prop> that counts for a key. */
struct winner {
	const struct key *key;
	uint64_t line;
	uint64_t config; /* which <config> of its parent holds it */
};

struct element {
	enum home home; /* of its properties */
	bool is_config, is_asked_host;
	char *host;
	uint64_t configs; /* so far, within it */
	struct winner winners[KEY_KINDS];
};

static bool
is_listed(const char *name, const char *list)
{
	struct span rest = span_of(list), word;

	while ((word = span_word(&rest)).len > 0)
		if (span_is(word, name))
			return true;
	return false;
}

static const char *
attribute(const char **attributes, const char *name)
{
	for (; *attributes != NULL; attributes += 2)
		if (strcmp(attributes[0], name) == 0)
			return attributes[1];
	return "";
}

/* The file's own bytes, which xml.c has turned from Latin-1 into UTF-8. */
static struct span
as_written(struct platform *p, const char *text)
{
	const char *lead;

	for (p->text.len = 0; (lead = strpbrk(text, "\xc2\xc3")) != NULL;
	    text = lead + 2) {
		buffer_add(&p->text, span_between(text, lead));
		buffer_add_char(
		    &p->text, (char)((lead[0] & 3) << 6 | (lead[1] & 0x3f)));
	}
	if (p->text.len == 0)
		return span_of(text);
	buffer_add(&p->text, span_of(text));
	return buffer_span(&p->text);
}

/* Hosts are named prefix, number, suffix, for the numbers of "0-3,7". */
static bool
cluster_has(struct platform *p, const char **attributes, struct span name)
{
	struct span ranges = span_of(attribute(attributes, "radical"));
	struct span affix = as_written(p, attribute(attributes, "prefix"));
	struct span range, start;
	uint64_t number, low, high;

	if (affix.len > name.len || memcmp(name.p, affix.p, affix.len) != 0)
		return false;
	name = span_from(name, affix.len);
	affix = as_written(p, attribute(attributes, "suffix"));
	if (affix.len > name.len ||
	    !span_equal(span_from(name, name.len - affix.len), affix))
		return false;
	name.len -= affix.len;
	if (!parse_uint(name, &number) || (name.len > 1 && name.p[0] == '0'))
		return false;
	while (span_split(&ranges, ',', &range))
		if (span_split(&range, '-', &start) &&
		    parse_uint(span_trim(start), &low) &&
		    parse_uint(
			span_trim(range.p != NULL ? range : start), &high) &&
		    low <= number && number <= high)
			return true;
	return false;
}

static void
set_host(struct platform *p, const char **attributes)
{
	struct element *e = &p->open[p->depth];
	const char *asked = p->finder->host;

	free(e->host);
	e->host = span_dup(as_written(p, attribute(attributes, "id")));
	e->home = e->host[0] != '\0' ? HOME_HOST : HOME_OPTION;
	e->is_asked_host = asked != NULL &&
	    (strcmp(e->host, asked) == 0 ||
		cluster_has(p, attributes, span_of(asked)));
	p->finder->found_host |= e->is_asked_host;
}

void
platform_name_host(struct platform *p, const char *name)
{
	set_host(p, (const char *[]){ "id", name, NULL });
}

/*
 * The first <prop> of a key counts, also across <config>s.  But SimGrid sorts
 * the ids of one <config>, which puts network/ before its alias in smpi/.
 */
static void
find_rival(struct element *parent, const struct key *key, struct setting *s)
{
	struct element *scope = parent->is_config ? parent - 1 : parent;
	struct winner *winner = &scope->winners[key->kind];

	s->rival_line = winner->line;
	s->beats_rival = winner->line > 0 && winner->config == scope->configs &&
	    strcmp(key->name, winner->key->name) < 0;
	if (winner->line == 0 || s->beats_rival)
		*winner = (struct winner){ key, s->place.line, scope->configs };
}

static void
read_property(struct platform *p, struct place place, const char **attributes)
{
	struct element *parent = &p->open[p->depth];
	struct setting setting = { place, parent->home,
		parent->host != NULL ? span_of(parent->host) : NO_SPAN,
		span_of(attribute(attributes, "id")),
		as_written(p, attribute(attributes, "value")),
		.is_of_host = parent->is_asked_host };
	const struct key *key = key_find(setting.key);

	if (key != NULL && p->depth > 0 && span_is(setting.key, key->name))
		find_rival(parent, key, &setting);
	if (finder_wants(p->finder, setting.key))
		p->finder->take(p->finder->context, &setting);
	if (p->depth == 0)
		platform_name_host(p, "");
}

void
platform_enter(struct platform *p, struct place place, const char *name,
    const char **attributes)
{
	bool is_property = strcmp(name, "prop") == 0;
	struct element *e;

	if (is_property)
		read_property(p, place, attributes);
	p->open = grow(p->open, ++p->depth, &p->capacity, sizeof(*p->open));
	e = &p->open[p->depth];
	*e = (struct element){ .is_config = strcmp(name, "config") == 0 };
	e[-1].configs += e->is_config;
	if (is_property || e->is_config || strcmp(name, "platform") == 0)
		e->home = HOME_OPTION;
	else if (is_listed(name, "host cluster cabinet peer"))
		set_host(p, attributes);
	else if (is_listed(name, "link zone AS actor process disk storage"))
		e->home = HOME_ELSEWHERE;
	else
		return;
	p->is_simgrid = true;
}

void
platform_leave(struct platform *p)
{
	free(p->open[p->depth--].host);
}

void
platform_open(struct platform *p, struct finder *finder)
{
	*p = (struct platform){ finder, xcalloc(1, sizeof(*p->open)),
		.capacity = 1 };
}

void
platform_close(struct platform *p)
{
	for (size_t i = 0; i <= p->depth; i++)
		free(p->open[i].host);
	free(p->open);
	buffer_free(&p->text);
}
