/*
 * The latest rows, as hashes in a ring, so that memory does not grow with
 * the log.  A chain leads from each row to the one before it in its bucket.
 */
#include "formats/copies.h"
#include "base/alloc.h"

enum { WINDOW = 1 << 16, BUCKETS = 1 << 14 };

struct copies {
	uint32_t count;	  /* rows are numbered from 1 */
	uint32_t chained; /* up to this row; one end alone needs no chains */
	unsigned ends;	  /* a bit for each that has been noted */
	uint32_t latest[BUCKETS];
	struct row {
		uint64_t hash;
		uint32_t before;
	} rows[WINDOW];
};

struct copies *
copies_new(void)
{
	return xcalloc(1, sizeof(struct copies));
}

/* A figure's last eight characters are those that vary from run to run. */
static uint64_t
hash_row(const struct decimal *row, size_t count)
{
	uint64_t hash = count;

	for (size_t i = 0; i < count; i++) {
		size_t len = decimal_length(row[i]), used = len < 8 ? len : 8;

		hash ^= load8(row[i].p + len - used) & low_bits(8 * used);
		hash *= 0x9e3779b97f4a7c15;
		hash ^= hash >> 29;
	}
	return hash * 0x9e3779b97f4a7c15 >> 2;
}

static void
chain_rows(struct copies *c)
{
	if (c->count - c->chained > WINDOW)
		c->chained = c->count - WINDOW;
	while (c->chained != c->count) {
		struct row *row = &c->rows[++c->chained % WINDOW];

		row->before = c->latest[row->hash % BUCKETS];
		c->latest[row->hash % BUCKETS] = c->chained;
	}
}

static bool
take_row(struct copies *c, uint64_t hash)
{
	uint32_t *link = &c->latest[hash % BUCKETS];

	chain_rows(c);
	while (*link != 0 && c->count - *link < WINDOW) {
		struct row *row = &c->rows[*link % WINDOW];

		if (row->hash == hash) {
			*link = row->before;
			return true;
		}
		link = &row->before;
	}
	return false;
}

bool
copies_match(
    struct copies *c, enum end end, const struct decimal *row, size_t count)
{
	uint64_t hash = hash_row(row, count);

	for (enum end other = CLIENT; other <= EITHER; other++)
		if ((c->ends >> other & 1) && (other != end || end == EITHER) &&
		    take_row(c, hash + other))
			return true;
	c->ends |= 1U << end;
	c->rows[++c->count % WINDOW].hash = hash + end;
	return false;
}
