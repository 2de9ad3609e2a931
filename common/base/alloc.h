/* Allocation that ends the run when memory does. */
#ifndef ALLOC_H
#define ALLOC_H

#include <stdlib.h>

#include "base/span.h"

[[noreturn]] void out_of_memory(void);
void *xcalloc(size_t count, size_t size);
void *xreallocarray(void *array, size_t count, size_t size);
[[gnu::format(printf, 1, 2)]] char *xasprintf(const char *format, ...);

/* A NUL-terminated copy. */
char *span_dup(struct span);

/* Returns array with room for one more than count elements. */
static inline void *
grow(void *array, size_t count, size_t *capacity, size_t size)
{
	if (count < *capacity)
		return array;
	*capacity = count < 4 ? 8 : 2 * count;
	return xreallocarray(array, *capacity, size);
}

/* The same for any index, and what is new is zeros. */
void *grow_zeroed(void *array, size_t index, size_t *capacity, size_t size);

#endif
