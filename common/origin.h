/* Where a record comes from: each pair of tags and source is one input. */
#ifndef ORIGIN_H
#define ORIGIN_H

#include "buffer.h"

struct origin {
	struct buffer key;
	struct span tags, source; /* within key */
	struct span dropped;	  /* unshown tags, which tell inputs apart */
	uint64_t serial;	  /* differs whenever the key may */
};

void origin_set(
    struct origin *, struct span tags, struct span source, struct span dropped);

/* Takes up a key that was kept. */
void origin_restore(struct origin *, struct span key);

void origin_free(struct origin *);

#endif
