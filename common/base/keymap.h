/*
 * Values of one size by text key, in order of first appearance.  A value
 * starts as zeros and never moves.  All zeros is an empty map.
 */
#ifndef KEYMAP_H
#define KEYMAP_H

#include "base/span.h"

enum { KEY_LIMIT = 1 << 20 };

struct keymap {
	struct entry *entries;
};

#define KEYMAP_FOREACH(value, map) \
	for ((value) = keymap_first(map); (value) != NULL; \
	    (value) = keymap_next(value))

/* The value for key, added if need be; fresh, unless NULL, says if it was. */
[[gnu::returns_nonnull]] void *keymap_get(
    struct keymap *, struct span key, size_t value_size, bool *fresh);

/* NULL if there is none.  It only reads, so threads may share it. */
void *keymap_find(const struct keymap *, struct span key);

/* NUL-terminated, and as long-lived as the value. */
struct span keymap_key(const void *value);

size_t keymap_count(const struct keymap *);
void *keymap_first(const struct keymap *);
void *keymap_next(const void *value);

/* Ends the run if there is no room for a key beyond so many. */
void keymap_check_limit(size_t count);

/* Puts the keys in bytewise order. */
void keymap_sort(struct keymap *);

void keymap_free(struct keymap *);

#endif
