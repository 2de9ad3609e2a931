#include "origin.h"

static void
parse_key(struct origin *origin)
{
	static uint64_t serials;
	struct span key = buffer_span(&origin->key);

	origin->tags = take_part(&key);
	origin->source = take_part(&key);
	origin->dropped = take_part(&key);
	origin->serial = ++serials;
}

void
origin_set(struct origin *origin, struct span tags, struct span source,
    struct span dropped)
{
	if (origin->serial != 0 && span_equal(origin->source, source) &&
	    span_equal(origin->tags, tags) &&
	    span_equal(origin->dropped, dropped))
		return;
	origin->key.len = 0;
	buffer_add_part(&origin->key, tags);
	buffer_add_part(&origin->key, source);
	buffer_add_part(&origin->key, dropped);
	parse_key(origin);
}

void
origin_restore(struct origin *origin, struct span key)
{
	buffer_set(&origin->key, key);
	parse_key(origin);
}

void
origin_free(struct origin *origin)
{
	buffer_free(&origin->key);
	origin->serial = 0;
}
