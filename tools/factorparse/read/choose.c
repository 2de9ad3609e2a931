/* The one string that the argument of --eval stands for. */
#include <inttypes.h>

#include "base/alloc.h"
#include "read/read.h"

/* The strings that fit, by how well. */
enum { OWN, GENERAL, OTHER_HOSTS, RANKS };

struct choice {
	struct finder finder;
	const struct key *key; /* NULL for any */
	bool is_whole;	       /* the file was read to its end */
	struct match {
		struct setting first;
		struct buffer text; /* its key and string */
		uint64_t count, second_line;
	} matches[RANKS];
};

static void
keep(struct match *match, const struct setting *setting)
{
	buffer_set(&match->text, setting->key);
	buffer_add(&match->text, setting->text);
	match->first = *setting;
	match->first.host = NO_SPAN;
	match->first.key.p = match->text.data;
	match->first.text.p = match->text.data + setting->key.len;
}

static void
take(void *context, const struct setting *setting)
{
	struct choice *c = context;
	const struct key *key = key_find(setting->key);
	struct match *match = &c->matches[setting->is_of_host ? OWN :
		setting->host.len > 0			      ? OTHER_HOSTS :
								GENERAL];

	if (c->key != NULL && (key == NULL || key->kind != c->key->kind))
		return;
	if (setting->rival_line > 0 && !setting->beats_rival) {
		struct factor ignored = {};

		factor_parse(&ignored, setting); /* which reports it */
		factor_free(&ignored);
	} else if (setting->beats_rival || match->count++ == 0)
		keep(match, setting);
	else if (match->count == 2)
		match->second_line = setting->place.line;
}

static void
read_file(void *context, struct input *in)
{
	struct choice *c = context;

	find_settings(&c->finder, in, take, c);
	c->is_whole = !in->failed;
}

/* A host's own property beats the general one, as in SimGrid. */
static const struct setting *
choose_from_file(struct choice *c, struct run *run, const char *path)
{
	const struct place file = { .file = path };
	const char *host = c->finder.host;
	const struct match *match = &c->matches[OWN];

	run_read_aside(run, path, false, read_file, c);
	if (!c->is_whole)
		exit(1);
	if (host != NULL && !c->finder.found_host)
		fatal(&file, "there is no host %s", quote(span_of(host)));
	if (match->count == 0)
		match = &c->matches[GENERAL];
	if (match->count == 0 && host == NULL)
		match = &c->matches[OTHER_HOSTS];
	if (match->count == 0)
		fatal(&file, "there is no string%s%s",
		    c->key != NULL ? " for " : "",
		    c->key != NULL ? c->key->name : "");
	if (match->count > 1)
		fatal(&file,
		    "%" PRIu64 " strings match, the first on lines %" PRIu64
		    " and %" PRIu64 "; choose one with --key and --host",
		    match->count, match->first.place.line, match->second_line);
	return &match->first;
}

static const struct setting *
choose_from_argument(struct choice *c, struct span argument)
{
	if (c->finder.host != NULL || c->finder.scan)
		usage_error("%s needs --eval @FILE",
		    c->finder.scan ? "--scan" : "--host");
	c->finder.take = take;
	c->finder.context = c;
	find_in_line(&c->finder, &(struct place){ .file = "--eval" },
	    span_trim(argument));
	if (c->matches[GENERAL].count != 1)
		usage_error("--eval: %s is not one string%s", quote(argument),
		    c->key != NULL ? " for this --key" : "");
	return &c->matches[GENERAL].first;
}

void
choose_factor(struct factor *f, struct run *run, const char *argument,
    struct finder finder)
{
	struct choice c = { .finder = finder,
		.key = key_find(finder.bare_key) };

	factor_parse(f,
	    argument[0] == '@' ? choose_from_file(&c, run, argument + 1) :
				 choose_from_argument(&c, span_of(argument)));
	diag_report_repeats();
	if (f->aborts)
		exit(1);
	for (size_t i = 0; i < RANKS; i++)
		buffer_free(&c.matches[i].text);
}
