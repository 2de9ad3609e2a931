/* One executed branch, laid out as in NEMU's traces so that none is copied. */
#ifndef BRANCH_H
#define BRANCH_H

#include "base/simd.h"
#include "base/span.h"

struct [[gnu::packed, gnu::may_alias]] branch {
	uint64_t index, pc, target;
	uint16_t taken; /* 0 or 1 */
	uint16_t gap; /* instructions since the last, with this; 0 if unknown */
	uint32_t type;
};

/* NEMU's codes.  The letter names the emulator's handler. */
enum {
	TYPE_CBR = 0,
	TYPE_I_JAL = 1,
	TYPE_I_JALR = 2,
	TYPE_I_CALL = 3,
	TYPE_I_RET = 4,
	TYPE_C_J = 101,
	TYPE_C_JR = 102,
	TYPE_C_CALL = 103,
	TYPE_C_RET = 104,
	TYPE_C_JALR = 105,
	TYPE_P_JAL = 201,
	TYPE_P_CALL = 203,
	TYPE_P_RET = 204,
};

enum {
	MAGIC_SIZE = 16,
	HEAD_BYTE = 0xbe,
	TAIL_BYTE = 0xed,
	TYPE_CODES = 256, /* known codes are below this */
	TYPE_GUESSES = 64,
	TYPE_NAME_SIZE = sizeof("ERROR-4294967295"),
};

/* Empty for an unknown code. */
extern const char type_names[TYPE_CODES][8];

/* The first and third letters and the length tell the known names apart. */
#define TYPE_GUESS(first, third, len) \
	(((first) + 2 * (third) + 1 * (len)) % TYPE_GUESSES)
extern const uint8_t type_guesses[TYPE_GUESSES];

/* An unknown type is ERROR-<code>, valid in the caller's block. */
#define type_name(type) type_name_into((char[TYPE_NAME_SIZE]){ "" }, type)
const char *type_name_into(char *name, uint32_t type);

bool type_parse(struct span, uint32_t *);

static inline bool
type_is_known(uint32_t type)
{
	return type < TYPE_CODES && type_names[type][0] != '\0';
}

static inline bool
is_conditional(const struct branch *b)
{
	return b->type == TYPE_CBR;
}

static inline bool
is_call(const struct branch *b)
{
	return b->type == TYPE_I_CALL || b->type == TYPE_C_CALL ||
	    b->type == TYPE_P_CALL;
}

static inline bool
is_return(const struct branch *b)
{
	return b->type == TYPE_I_RET || b->type == TYPE_C_RET ||
	    b->type == TYPE_P_RET;
}

/* Takes what a gap can hold off the instructions; the rest goes to the next. */
static inline uint16_t
take_gap(uint64_t *instructions, uint16_t max)
{
	uint16_t gap = *instructions < max ? (uint16_t)*instructions : max;

	*instructions -= gap;
	return gap;
}

/* As type_parse(), for padded text. */
static inline bool
type_scan(struct span name, uint32_t *type)
{
	const unsigned char *p = (const unsigned char *)name.p;

	if (name.len - 3 > 3)
		return type_parse(name, type);
	*type = type_guesses[TYPE_GUESS(p[0], p[2], name.len)];
	return (load8(name.p) & low_bits(8 * name.len)) ==
	    load8(type_names[*type]) ||
	    type_parse(name, type);
}

#endif
