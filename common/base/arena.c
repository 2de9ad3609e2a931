#include "base/arena.h"
#include "base/alloc.h"
#include "base/simd.h"

enum { FIRST_SIZE = 4 << 10 };

struct chunk {
	struct chunk *older;
	max_align_t bytes[];
};

void
arena_grow(struct arena *a, size_t len)
{
	/* The newest chunk is the one kept, so it must soon hold all alone. */
	size_t size = FIRST_SIZE + 2 * arena_used(a) + len;
	struct chunk *chunk =
	    xreallocarray(NULL, sizeof(*chunk) + size + SIMD_PAD, 1);

	chunk->older = a->chunks;
	*a = (struct arena){ chunk, (char *)chunk->bytes, 0, size,
		arena_used(a) };
}

void
arena_clear(struct arena *a)
{
	struct chunk *kept = a->chunks, *older;

	if (kept == NULL)
		return;
	while ((older = kept->older) != NULL) {
		kept->older = older->older;
		free(older);
	}
	a->at = a->older_size = 0;
}

void
arena_rewind(struct arena *a, struct arena copy)
{
	for (struct chunk *c = a->chunks, *older; c != copy.chunks; c = older) {
		older = c->older;
		free(c);
	}
	*a = copy;
}

void
arena_free(struct arena *a)
{
	arena_rewind(a, (struct arena){});
}
