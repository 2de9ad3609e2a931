/* What is wrong or suspect in each string. */
#include <inttypes.h>
#include <stdio.h>

#include "base/alloc.h"
#include "read/read.h"

enum { HELD_MAX = 4096, DETACHED_DEFAULT = 65536 };

struct findings {
	struct feed *feed;
	struct factor factor;
	uint64_t detached; /* the input's smpi/send-is-detached-thresh */
	bool has_detached;
	/* A chunk of smpi/os or smpi/or waits, since that size may follow. */
	struct held {
		uint64_t line;
		const struct key *key;
		struct chunk chunk;
	} *held;
	size_t held_count, held_capacity;
};

static void
add_finding(void *feed, const struct setting *setting, enum severity severity,
    const char *message)
{
	struct finding *finding = feed_add(feed, sizeof(*finding));

	*finding = (struct finding){ setting->place.line,
		feed_keep(feed, setting->key),
		feed_keep(feed, span_of(message)), severity != WARNING };
}

static void
judge_held(struct findings *c)
{
	char message[256];

	for (size_t i = 0; i < c->held_count; i++) {
		const struct held *h = &c->held[i];

		if (h->chunk.threshold + 1 < c->detached)
			continue;
		snprintf(message, sizeof(message),
		    "chunk %zu never applies to a blocking send, which pays no "
		    "overhead from %" PRIu64 " bytes on; raise "
		    "smpi/send-is-detached-thresh, or write %" PRIu64 ":0:0",
		    h->chunk.position, c->detached, h->chunk.threshold);
		add_finding(c->feed,
		    &(struct setting){
			.place.line = h->line, .key = span_of(h->key->name) },
		    WARNING, message);
	}
	c->held_count = 0;
}

static void
hold_costly_chunks(struct findings *c, const struct factor *f, uint64_t line)
{
	for (size_t i = 0; i < f->chunk_count; i++) {
		const struct value *values = chunk_values(f, &f->chunks[i]);

		if (f->chunks[i].count < 2 ||
		    (values[0].number == 0 && values[1].number == 0))
			continue;
		c->held = grow(c->held, c->held_count, &c->held_capacity,
		    sizeof(*c->held));
		c->held[c->held_count++] =
		    (struct held){ line, f->key, f->chunks[i] };
	}
	if (c->held_count >= HELD_MAX)
		judge_held(c);
}

static void
set_detached(struct findings *c, struct span value)
{
	char *text = span_dup(value);
	long bytes = strtol(text, NULL, 0); /* as SimGrid reads it */

	free(text);
	c->detached = bytes > 0 ? (uint64_t)bytes : 0;
	c->has_detached = true;
}

static void
take(void *context, const struct setting *setting)
{
	struct findings *c = context;
	struct factor *f = &c->factor;

	if (is_detached_key(setting->key)) {
		/* The first counts, as in <config>. */
		if (setting->home == HOME_OPTION && !c->has_detached)
			set_detached(c, setting->text);
		return;
	}
	factor_parse(f, setting);
	if (!f->aborts && f->key != NULL && f->key->kind <= KEY_OR)
		hold_costly_chunks(c, f, setting->place.line);
}

void
read_findings(struct input *in, struct feed *feed, struct finder finder)
{
	struct findings c = { feed,
		{ .take_finding = add_finding, .context = feed },
		.detached = DETACHED_DEFAULT };

	finder.finds_detached = true;
	find_settings(&finder, in, take, &c);
	judge_held(&c);
	factor_free(&c.factor);
	free(c.held);
}
