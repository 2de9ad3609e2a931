#include "shapes.h"
#include "alloc.h"

/* A short log would not repay the memory; a fuzzer has only short ones. */
#ifdef FUZZING
enum { MISSES_BEFORE_USE = 1 };
#else
enum { MISSES_BEFORE_USE = 256 };
#endif

void
shapes_add(struct shapes *shapes, struct span line,
    const struct decimal *figures, size_t count, unsigned note)
{
	struct shape *shape = shapes->slot;

	if (++shapes->misses == MISSES_BEFORE_USE)
		shapes->slots = xcalloc(1 << SHAPE_BITS, sizeof(*shape));
	if (shape == NULL)
		return;
	for (size_t i = 0; i <= line.len; i += 16) {
		bytes16 part = without_digits(
		    i + 16 <= line.len ? line.p + i : span_end(line) - 16);

		memcpy(shape->text + i, &part, sizeof(part));
	}
	shape->len = line.len;
	shape->note = note;
	for (size_t i = 0; i < count; i++)
		shape->spots[i] =
		    (struct spot){ (uint8_t)(figures[i].p - line.p),
			    (uint8_t)figures[i].whole,
			    (uint8_t)figures[i].decimals };
}

void
shapes_free(struct shapes *shapes)
{
	free(shapes->slots);
	*shapes = (struct shapes){ 0 };
}
