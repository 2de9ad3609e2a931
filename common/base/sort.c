#include <sys/param.h>

#include "base/alloc.h"
#include "base/sort.h"

enum { FEW = 32, BUCKET_BITS = 10 };

struct sorting {
	struct keyed *items, *scratch;
	size_t first, last; /* the ranks that must come right */
};

static void
insertion_sort(struct keyed *items, size_t count)
{
	for (size_t i = 1; i < count; i++) {
		struct keyed item = items[i];
		size_t j;

		for (j = i; j > 0 && items[j - 1].key > item.key; j--)
			items[j] = items[j - 1];
		items[j] = item;
	}
}

static unsigned
bit_length(uint64_t value)
{
	return 64 - (unsigned)__builtin_clzll(value);
}

/*
 * Cuts the range of the keys into buckets, and sorts each of them.
 * NOLINTBEGIN(misc-no-recursion): each level takes four bits or more.
 */
static void
sort_part(const struct sorting *s, size_t start, size_t end)
{
	struct keyed *items = s->items + start;
	size_t count = end - start, places[(1 << BUCKET_BITS) + 1];
	uint64_t low = UINT64_MAX, high = 0;
	unsigned bits = MIN(bit_length(count / 4), BUCKET_BITS), shift;

	for (size_t i = 0; i < count; i++) {
		low = MIN(low, items[i].key);
		high = MAX(high, items[i].key);
	}
	if (low == high)
		return;
	shift = MAX(bit_length(high - low), bits) - bits;
	memset(places, 0, sizeof(*places) * ((1U << bits) + 1));
	for (size_t i = 0; i < count; i++) {
		places[((items[i].key - low) >> shift) + 1]++;
		s->scratch[i] = items[i];
	}
	for (size_t i = 0; i < 1U << bits; i++)
		places[i + 1] += places[i];
	for (const struct keyed *k = s->scratch; k < s->scratch + count; k++)
		items[places[(k->key - low) >> shift]++] = *k;
	for (size_t i = 0, from = 0; from < count && start + from <= s->last;
	    from = places[i++]) {
		if (start + places[i] <= s->first)
			continue;
		if (places[i] - from > FEW)
			sort_part(s, start + from, start + places[i]);
		else
			insertion_sort(items + from, places[i] - from);
	}
}
/* NOLINTEND(misc-no-recursion) */

static void
sort_ranks(struct keyed *items, size_t count, size_t first, size_t last)
{
	struct sorting s = { items, NULL, first, last };

	if (count <= FEW) {
		insertion_sort(items, count);
		return;
	}
	s.scratch = xreallocarray(NULL, count, sizeof(*items));
	sort_part(&s, 0, count);
	free(s.scratch);
}

void
sort_keyed(struct keyed *items, size_t count)
{
	sort_ranks(items, count, 0, count);
}

uint64_t
key_of_value(double value)
{
	const uint64_t sign = (uint64_t)1 << 63;
	uint64_t bits = (struct keyed){ .value = value }.index;

	/* With the sign bit mended, a double's bits order as its value. */
	return bits & sign ? ~bits : bits | sign;
}

void
rank_by_value(struct keyed *items, size_t count, size_t first, size_t last)
{
	for (size_t i = 0; i < count; i++)
		items[i].key = key_of_value(items[i].value);
	sort_ranks(items, count, first, last);
}

void
sort_by_value(struct keyed *items, size_t count)
{
	rank_by_value(items, count, 0, count);
}
