#include <stdlib.h>

#include "base/sort.h"
#include "number/stats.h"
#include "unit.h"

enum { COUNT_MAX = 5000, SHAPES = 4 };

static int
compare_keys(const void *left, const void *right)
{
	const struct keyed *a = left, *b = right;

	if (a->key != b->key)
		return a->key < b->key ? -1 : 1;
	return a->index < b->index ? -1 : 1;
}

static int
compare_values(const void *left, const void *right)
{
	double a = *(const double *)left, b = *(const double *)right;

	return (a > b) - (a < b);
}

/* Even, crowded at the low end, nearly all equal, or in two far clusters. */
static uint64_t
random_key(int shape)
{
	switch (shape) {
	case 0:
		return random_bits();
	case 1:
		return random_integer();
	case 2:
		return random_bits() % 3;
	default:
		return random_bits() & 0x80000000000000ff;
	}
}

static void
check_order(size_t count, int shape)
{
	static struct keyed ours[COUNT_MAX], theirs[COUNT_MAX];

	for (size_t i = 0; i < count; i++)
		ours[i] = theirs[i] =
		    (struct keyed){ random_key(shape), { i } };
	sort_keyed(ours, count);
	qsort(theirs, count, sizeof(*theirs), compare_keys);
	for (size_t i = 0; i < count; i++)
		CHECK(ours[i].index == theirs[i].index,
		    "place %zu of %zu, shape %d", i, count, shape);
}

/* The values are whole and small, so that every mean of two is exact. */
static void
check_median(size_t count, int shape)
{
	static struct keyed ours[COUNT_MAX];
	static double theirs[COUNT_MAX];

	for (size_t i = 0; i < count; i++)
		ours[i].value = theirs[i] = (int32_t)random_key(shape);
	qsort(theirs, count, sizeof(*theirs), compare_values);
	CHECK(median(ours, count) ==
		(theirs[(count - 1) / 2] + theirs[count / 2]) / 2,
	    "the median of %zu, shape %d", count, shape);
}

int
main(void)
{
	for (size_t count = 1; count < COUNT_MAX; count += 1 + count / 100)
		for (int shape = 0; shape < SHAPES; shape++) {
			check_order(count, shape);
			check_median(count, shape);
		}
	return 0;
}
