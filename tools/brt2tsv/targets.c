#include "targets.h"
#include "alloc.h"
#include "diag.h"

enum { FIRST_BITS = 14 };

/* A stored site is one too high, so that 0 is a free slot. */
static struct target *slots;
static unsigned slot_bits;
static size_t used;

void
refuse_more_keys(void)
{
	fatal(NULL,
	    "more than %d distinct branch keys, which is the limit; "
	    "narrow the trace with --pc or --type",
	    BRANCH_KEY_LIMIT);
}

static size_t
home_slot(struct target t)
{
	return hash_pair(t.address, t.site) >> (64 - slot_bits);
}

static struct target *
find_slot(struct target t)
{
	size_t i = home_slot(t);

	while (slots[i].site != 0 &&
	    (slots[i].site != t.site + 1 || slots[i].address != t.address))
		i = (i + 1) & (((size_t)1 << slot_bits) - 1);
	return &slots[i];
}

static void
grow_slots(void)
{
	struct target *old = slots;
	size_t old_count = old != NULL ? (size_t)1 << slot_bits : 0;

	slot_bits = old != NULL ? slot_bits + 1 : FIRST_BITS;
	slots = xcalloc((size_t)1 << slot_bits, sizeof(*slots));
	for (size_t i = 0; i < old_count; i++)
		if (old[i].site != 0)
			*find_slot((struct target){
			    old[i].address, old[i].site - 1 }) = old[i];
	free(old);
}

void
targets_prefetch(const struct target *targets, size_t count)
{
	for (size_t i = 0; i < count && slot_bits > FIRST_BITS; i++)
		__builtin_prefetch(&slots[home_slot(targets[i])]);
}

bool
targets_add(struct target t)
{
	struct target *slot;

	if (slots == NULL || 2 * used > (size_t)1 << slot_bits)
		grow_slots();
	if ((slot = find_slot(t))->site != 0)
		return false;
	if (used++ == BRANCH_KEY_LIMIT)
		refuse_more_keys();
	*slot = (struct target){ t.address, t.site + 1 };
	return true;
}
