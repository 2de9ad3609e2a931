/* MBPlib's binary format, for its reader and its writer. */
#ifndef SBBT_H
#define SBBT_H

#include <stdint.h>

#define SBBT_NAME "SBBT\n"
#define SBBT_MAGIC SBBT_NAME "\1\0" /* the version; the NUL is part of it */

struct sbbt_header {
	char magic[sizeof(SBBT_MAGIC)];
	uint64_t instructions, branches;
};

/* Each word has a signed address above its lowest twelve bits. */
struct [[gnu::packed, gnu::may_alias]] sbbt_record {
	uint64_t pc_and_kind, target_and_gap;
};

enum {
	SBBT_CONDITIONAL = 1,
	SBBT_INDIRECT = 2,
	SBBT_RETURN = 4,
	SBBT_CALL = 8,
	SBBT_KINDS = 16,
	SBBT_TAKEN_SHIFT = 11,
	SBBT_ADDRESS_SHIFT = 12,
	SBBT_GAP_MAX = (1 << SBBT_ADDRESS_SHIFT) - 1,
};

static inline uint64_t
sbbt_address(uint64_t word)
{
	return (uint64_t)((int64_t)word >> SBBT_ADDRESS_SHIFT);
}

#endif
