/* One executed branch, laid out as in a trace so that none is copied. */
#ifndef BRANCH_H
#define BRANCH_H

#include <stdint.h>

#include "span.h"

struct branch {
	uint64_t index, pc, target;
	uint32_t taken; /* anything but 0 */
	uint32_t type;
} __attribute__((packed, may_alias));

/* What readers hand on. */
struct batch {
	const struct branch *branches;
	size_t count;
	struct span tags;
	bool starts_trace;
};

enum {
	MAGIC_SIZE = 16,
	HEAD_BYTE = 0xbe,
	TAIL_BYTE = 0xed,
	BATCH_MAX = 128,
	TYPE_CODES = 256, /* known codes are below this */
	TYPE_NAME_SIZE = sizeof("ERROR-4294967295"),
};

/* NULL for an unknown code. */
extern const char *const type_names[TYPE_CODES];

static inline bool
type_is_known(uint32_t type)
{
	return type < TYPE_CODES && type_names[type] != NULL;
}

/* An unknown type is ERROR-<code>, valid until the next call. */
const char *type_name(uint32_t);
bool type_parse(struct span, uint32_t *);

#endif
