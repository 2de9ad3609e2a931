/* The set of (site, target) pairs, for the targets that a site has left. */
#ifndef TARGETS_H
#define TARGETS_H

#include <stddef.h>
#include <stdint.h>

enum { BRANCH_KEY_LIMIT = 1 << 24 };

struct [[gnu::packed]] target {
	uint64_t address;
	uint32_t site;
};

/* All zeros is empty. */
struct targets {
	struct target *slots; /* each holds its site plus 1; 0 is free */
	unsigned bits;
	size_t used;
};

void targets_free(struct targets *);
void targets_add(struct targets *, const struct target *, size_t count);

/* Steps through the set from a cursor of 0; false at its end. */
bool targets_next(const struct targets *, size_t *cursor, struct target *);

[[noreturn]] void refuse_more_keys(void);

/* Two rounds, since one leaves some strides in a few runs of slots. */
static inline uint64_t
hash_pair(uint64_t address, uint64_t other)
{
	uint64_t sum =
	    (address + (other << 40 | other >> 24)) * 0x9e3779b97f4a7c15;

	return (sum ^ sum >> 32) * 0x9e3779b97f4a7c15;
}

#endif
