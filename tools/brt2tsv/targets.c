#include "targets.h"
#include "diag.h"
#include "pages.h"

enum { FIRST_BITS = 14, SPARSE_BITS = 18 };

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
	slots = pages_resize(NULL, 0, sizeof(*slots) << slot_bits);
	for (size_t i = 0; i < old_count; i++)
		if (old[i].site != 0)
			*find_slot((struct target){
			    old[i].address, old[i].site - 1 }) = old[i];
	pages_free(old, old_count * sizeof(*old));
}

void
targets_add(const struct target *targets, size_t count)
{
	/* Small tables stay sparse: a collision is a mispredicted jump. */
	if (slots == NULL ||
	    (used + count) * (slot_bits < SPARSE_BITS ? 8 : 2) > (size_t)1
		    << slot_bits)
		grow_slots();
	for (size_t i = 0; i < count; i++)
		__builtin_prefetch(&slots[home_slot(targets[i])]);
	for (size_t i = 0; i < count; i++) {
		struct target *slot = find_slot(targets[i]);

		if (slot->site != 0)
			continue;
		if (used++ == BRANCH_KEY_LIMIT)
			refuse_more_keys();
		*slot =
		    (struct target){ targets[i].address, targets[i].site + 1 };
	}
}

bool
targets_next(size_t *cursor, struct target *target)
{
	while (slots != NULL && *cursor < (size_t)1 << slot_bits)
		if (slots[(*cursor)++].site != 0) {
			*target = slots[*cursor - 1];
			target->site--;
			return true;
		}
	return false;
}
