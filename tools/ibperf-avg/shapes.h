/*
 * Rows that differ in nothing but their digits parse alike, and a log has
 * few such shapes.  So a reader parses each shape once and then recalls
 * where the figures are.
 */
#ifndef SHAPES_H
#define SHAPES_H

#include "scan.h"

enum { SHAPE_BITS = 9, SHAPE_LENGTH = 144, SHAPE_FIGURES = 16 };

struct shape {
	char text[SHAPE_LENGTH]; /* with zeros for digits */
	size_t len;
	unsigned note; /* the reader's */
	struct spot {
		uint8_t offset, whole, decimals;
	} spots[SHAPE_FIGURES];
};

/* A reader's memory.  All zeros knows no shape. */
struct shapes {
	struct shape *slots;
	struct shape *slot; /* where the line that was not known would go */
	uint64_t misses;
};

/* After shapes_find() failed on it, for a row that was read to its end. */
void shapes_add(struct shapes *, struct span line, const struct decimal *,
    size_t count, unsigned note);

void shapes_free(struct shapes *);

static inline bytes16
without_digits(const char *p)
{
	bytes16 bytes = load16(p);

	return bytes & ~(within(bytes, '0', '9') & 15);
}

static inline const struct shape *
shapes_find(struct shapes *shapes, struct span line)
{
	bytes16 parts[SHAPE_LENGTH / 16], differs = { 0 };
	size_t count = line.len / 16;
	words16 sum = { line.len, 0 };
	const struct shape *shape;

	shapes->slot = NULL;
	if (shapes->slots == NULL || line.len < 16 || line.len >= SHAPE_LENGTH)
		return NULL;
	/* The last part overlaps, so that none reaches past the line. */
	for (size_t i = 0; i <= count; i++) {
		parts[i] = without_digits(
		    i < count ? line.p + 16 * i : span_end(line) - 16);
		sum = 2 * sum + (words16)parts[i];
	}
	shape = shapes->slot = &shapes->slots[((sum[0] ^ sum[0] >> 29) +
						  5 * (sum[1] ^ sum[1] >> 31)) *
		0x9e3779b97f4a7c15 >>
	    (64 - SHAPE_BITS)];
	for (size_t i = 0; i <= count; i++)
		differs |= parts[i] ^ load16(shape->text + 16 * i);
	return shape->len == line.len && bits16(differs == 0) == 0xffff ?
	    shape :
	    NULL;
}

static inline struct decimal
shape_figure(const struct shape *shape, struct span line, size_t index)
{
	struct spot spot = shape->spots[index];

	return (
	    struct decimal){ line.p + spot.offset, spot.whole, spot.decimals };
}

#endif
