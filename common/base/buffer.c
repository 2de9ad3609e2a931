#include "base/buffer.h"
#include "base/alloc.h"

void
buffer_grow(struct buffer *b, size_t more)
{
	b->capacity += b->capacity + more + 64;
	b->data = xreallocarray(b->data, b->capacity + SIMD_PAD, 1);
}

void
buffer_free(struct buffer *b)
{
	free(b->data);
	*b = (struct buffer){};
}
