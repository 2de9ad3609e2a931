#include <sys/endian.h>

#include "record.h"

enum {
	FUNC_TIME = 52,
	PARAM_COUNT = 56,
	PARAMS = 64,
	PARAM_SIZE = 64,
	TYPE_NAME = 48, /* within a parameter */
	TYPE_NAME_SIZE = 10,
	POWER = 704,
	GRAPHIC_CLOCK = 708,
	MEM_CLOCK = 712,
	SM_CLOCK = 716,
	SYSTEM_TIME = 720,
};

static const struct type unknown_type = { "", VALUE_UNKNOWN, 0, 1 };
static const struct type types[] = {
	{ "NULL", VALUE_UNSET, 0, 1 },
	{ "GLboolean", VALUE_UNSIGNED, 0, 1 },
	{ "GLubyte", VALUE_UNSIGNED, 0, 1 },
	{ "GLchar", VALUE_UNSIGNED, 0, 1 },
	{ "GLbyte", VALUE_SIGNED, 1, 1 },
	{ "GLshort", VALUE_SIGNED, 2, 2 },
	{ "GLint", VALUE_SIGNED, 4, 4 },
	{ "GLsizei", VALUE_SIGNED, 4, 4 },
	{ "GLenum", VALUE_UNSIGNED, 8, 4 },
	{ "GLbitfield", VALUE_UNSIGNED, 8, 4 },
	{ "GLuint", VALUE_UNSIGNED, 8, 4 },
	{ "GLhandle", VALUE_UNSIGNED, 8, 4 },
	{ "GLushort", VALUE_UNSIGNED, 12, 2 },
	{ "GLfloat", VALUE_FLOAT, 16, 4 },
	{ "GLdouble", VALUE_DOUBLE, 24, 8 },
	{ "GLint64", VALUE_SIGNED, 32, 8 },
	{ "GLuint64", VALUE_UNSIGNED, 40, 8 },
};

/* Compares up to and with the NUL, which the longest name has no room for. */
static bool
is_named(const struct type *type, bytes16 name)
{
	bytes16 known = load16(type->name);
	uint64_t ends = bits16(known == 0);

	return (bits16(known != name) & (ends ^ (ends - 1)) &
		   low_bits(TYPE_NAME_SIZE)) == 0;
}

static const char *
slots_of(const char *record, uint32_t param)
{
	return record + PARAMS + (size_t)param * PARAM_SIZE;
}

const struct type *
record_type(const char *record, uint32_t param, struct type_guesses *guesses)
{
	const char *name = slots_of(record, param) + TYPE_NAME;
	uint8_t *guess =
	    &guesses->at[(uint8_t)(name[2] + 7 * name[3] + 29 * name[4])];

	for (size_t i = *guess, tried = 0; tried < COUNT(types);
	    tried++, i = (i + 1) % COUNT(types))
		if (is_named(&types[i], load16(name))) {
			*guess = (uint8_t)i;
			return &types[i];
		}
	return &unknown_type;
}

struct span
record_type_name(const char *record, uint32_t param)
{
	const char *name = slots_of(record, param) + TYPE_NAME;

	return (struct span){ name, strnlen(name, TYPE_NAME_SIZE) };
}

size_t
record_name_length(const char *record)
{
	for (size_t i = 0; i < NAME_SIZE; i += 16) {
		bytes16 bytes = load16(record + i);
		uint64_t controls =
		    bits16(((bytes > -1) & (bytes < ' ')) | (bytes == 0x7f));

		if (controls != 0) {
			size_t len = i + first_bit(controls);

			return len < NAME_SIZE && record[len] == '\0' ? len : 0;
		}
	}
	return 0;
}

uint32_t
record_param_count(const char *record)
{
	return le32dec(record + PARAM_COUNT);
}

void
record_decode(const char *record, struct sample *sample)
{
	sample->func_time = (int32_t)le32dec(record + FUNC_TIME);
	sample->power = le32dec(record + POWER);
	sample->graphic_clock = le32dec(record + GRAPHIC_CLOCK);
	sample->mem_clock = le32dec(record + MEM_CLOCK);
	sample->sm_clock = le32dec(record + SM_CLOCK);
	sample->system_time = le32dec(record + SYSTEM_TIME);
	for (uint32_t i = 0; i < sample->param_count; i++) {
		struct param *param = &sample->params[i];
		unsigned spare = 64 - 8 * param->type->size;

		param->as_unsigned =
		    load8(slots_of(record, i) + param->type->offset) << spare;
		if (param->type->kind == VALUE_SIGNED)
			param->as_signed >>= spare;
		else
			param->as_unsigned >>= spare;
	}
}
