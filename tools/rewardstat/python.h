/*
 * Numbers and lists as Python prints them.  The text must be padded as an
 * input is.  On failure *bad is the item that is wrong, or empty if the
 * list is cut.
 */
#ifndef PYTHON_H
#define PYTHON_H

#include "buffer.h"

struct numbers {
	double *at;
	size_t count, capacity;
};

bool python_number(struct span, double *);
bool python_numbers(struct span, struct numbers *, struct span *bad);

/* The same, but it may leave out all but the first and the last. */
bool python_ends(struct span, struct numbers *, struct span *bad);

/* It may leave out the first too. */
bool python_last(struct span, struct numbers *, struct span *bad);

/* Joins the items by commas, without their quotes. */
bool python_words(
    struct span, struct buffer *, uint64_t *count, struct span *bad);

#endif
