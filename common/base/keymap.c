#include "base/keymap.h"
#include "base/alloc.h"
#include "base/diag.h"
#include "base/simd.h"

#define uthash_fatal(message) out_of_memory()
#define HASH_FUNCTION(key, len, result) ((result) = hash(key, len))
#include <uthash.h>

struct entry {
	UT_hash_handle hh;
	max_align_t value[]; /* and after it the key */
};

/* Eight bytes a step, where uthash's own functions take one. */
static inline unsigned
hash(const char *key, size_t len)
{
	const uint64_t odd = 0x9e3779b97f4a7c15;
	uint64_t sum = len, tail = 0;

	for (size_t i = 0; i + 8 < len; i += 8) {
		sum = (sum ^ load8(key + i)) * odd;
		sum ^= sum >> 32;
	}
	if (len >= 8)
		tail = load8(key + len - 8);
	else
		while (len > 0)
			tail = tail << 8 | (unsigned char)key[--len];
	sum = (sum ^ tail) * odd;
	return (unsigned)((sum ^ sum >> 32) * odd >> 32);
}

static const struct entry *
entry_of(const void *value)
{
	return (
	    const void *)((const char *)value - offsetof(struct entry, value));
}

static struct span
key_of(const struct entry *entry)
{
	return (struct span){ entry->hh.key, entry->hh.keylen };
}

static void *
value_of(struct entry *entry)
{
	return entry != NULL ? entry->value : NULL;
}

static inline struct entry *
find(const struct keymap *map, struct span key)
{
	struct entry *entry;

	HASH_FIND(hh, map->entries, key.p, key.len, entry);
	return entry;
}

void *
keymap_find(const struct keymap *map, struct span key)
{
	return value_of(find(map, key));
}

void
keymap_check_limit(size_t count)
{
	if (count == KEY_LIMIT)
		fatal(NULL,
		    "more than %d distinct keys, which is the limit; split the "
		    "input",
		    KEY_LIMIT);
}

static struct entry *
add(struct keymap *map, struct span key, size_t value_size)
{
	struct entry *entry;
	char *copy;

	keymap_check_limit(keymap_count(map));
	entry = xcalloc(1, sizeof(*entry) + value_size + key.len + 1);
	copy = memcpy((char *)entry->value + value_size, key.p, key.len);
	HASH_ADD_KEYPTR(hh, map->entries, copy, key.len, entry);
	return entry;
}

void *
keymap_get(struct keymap *map, struct span key, size_t value_size, bool *fresh)
{
	struct entry *entry = find(map, key);

	if (fresh != NULL)
		*fresh = entry == NULL;
	return (entry != NULL ? entry : add(map, key, value_size))->value;
}

struct span
keymap_key(const void *value)
{
	return key_of(entry_of(value));
}

size_t
keymap_count(const struct keymap *map)
{
	return HASH_COUNT(map->entries);
}

void *
keymap_first(const struct keymap *map)
{
	return value_of(map->entries);
}

void *
keymap_next(const void *value)
{
	return value_of(entry_of(value)->hh.next);
}

static int
compare_keys(const struct entry *a, const struct entry *b)
{
	struct span x = key_of(a), y = key_of(b);
	int order = memcmp(x.p, y.p, x.len < y.len ? x.len : y.len);

	return order != 0 ? order : (x.len > y.len) - (x.len < y.len);
}

void
keymap_sort(struct keymap *map)
{
	for (const struct entry *e = map->entries;
	    e != NULL && e->hh.next != NULL; e = e->hh.next)
		if (compare_keys(e, e->hh.next) > 0) {
			HASH_SORT(map->entries, compare_keys);
			return;
		}
}

void
keymap_free(struct keymap *map)
{
	struct entry *entry = map->entries, *next;

	HASH_CLEAR(hh, map->entries);
	for (; entry != NULL; entry = next) {
		next = entry->hh.next;
		free(entry);
	}
}
