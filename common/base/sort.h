/* A stable sort by 64-bit keys, in linear time. */
#ifndef SORT_H
#define SORT_H

#include <stddef.h>
#include <stdint.h>

struct keyed {
	uint64_t key;
	union {
		uint64_t index;
		double value;
	};
};

void sort_keyed(struct keyed *, size_t count);

/* A key that sorts as the value does. */
uint64_t key_of_value(double);

/* Sorts by value, overwriting the keys. */
void sort_by_value(struct keyed *, size_t count);

/* The same, but only the places from first to last are sure to be right. */
void rank_by_value(struct keyed *, size_t count, size_t first, size_t last);

#endif
