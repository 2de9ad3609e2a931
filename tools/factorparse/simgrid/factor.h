/* A factor string as SimGrid 4.1 reads it, and what is wrong with it. */
#ifndef FACTOR_H
#define FACTOR_H

#include "simgrid/setting.h"

enum severity { WARNING, ERROR, ABORT }; /* ABORT leaves no chunks to use */

struct value {
	double number; /* in seconds, if it had a unit */
	struct span text;
};

struct chunk {
	uint64_t threshold;
	size_t position;	   /* as written, from 1 */
	size_t first_value, count; /* within the factor's values */
};

/* All zeros is ready for factor_parse().  It borrows the setting's text. */
struct factor {
	bool as_meant; /* what --fix can mend is no error */
	/* If this is NULL, errors are damage and warnings are dropped. */
	void (*take_finding)(void *context, const struct setting *,
	    enum severity, const char *message);
	void *context;

	const struct setting *setting; /* while it is parsed */
	const struct key *key;
	bool is_constant;     /* a lone number: the first value */
	double fallback;      /* the result up to the first threshold */
	struct chunk *chunks; /* in order of threshold */
	struct value *values;
	size_t chunk_count, value_count, chunk_capacity, value_capacity;
	bool has_error, aborts;
};

void factor_parse(struct factor *, const struct setting *);
void factor_free(struct factor *);

/* From review.c: what the parsed chunks would do. */
void factor_review(struct factor *);
PRINTF_LIKE(3) void factor_finds(
    struct factor *, enum severity, const char *, ...);

/* How many chunks lie below size; the last of those applies. */
static inline size_t
chunks_below(const struct factor *f, uint64_t size)
{
	size_t base = 0, left = f->chunk_count;

	/* Halving and then counting leaves no jump to mispredict. */
	for (; left > 8; left -= left / 2)
		base += left / 2 &
		    -(size_t)(f->chunks[base + left / 2].threshold < size);
	for (size_t i = base, end = base + left; i < end; i++)
		base += f->chunks[i].threshold < size;
	return base;
}

static inline const struct value *
chunk_values(const struct factor *f, const struct chunk *chunk)
{
	return chunk->count > 0 ? &f->values[chunk->first_value] : f->values;
}

/* False where SimGrid would crash or read invalid memory. */
static inline bool
factor_evaluate(const struct factor *f, uint64_t size, double *result)
{
	size_t below = chunks_below(f, size);
	const struct value *values;

	if (below == 0) {
		*result = f->is_constant ? f->values[0].number : f->fallback;
		return true;
	}
	if (f->chunks[below - 1].count < 1U + is_overhead(f->key))
		return false;
	values = &f->values[f->chunks[below - 1].first_value];
	*result = values[0].number;
	if (is_overhead(f->key))
		*result += values[1].number * (double)size;
	return true;
}

#endif
