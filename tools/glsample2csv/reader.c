/* The dump: C++ objects of 728 bytes, with leftovers in all that is unused. */
#include <sys/endian.h>

#include <inttypes.h>

#include "sample.h"
#include "simd.h"

enum {
	NAME_SIZE = 50,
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
	RECORD_SIZE = 728,

	PROBED_RECORDS = 8, /* so many bad ones at the start: not this layout */
	PREFETCH_RECORDS = 4,
};

static const struct type {
	char name[16];
	enum value_kind kind;
	unsigned offset, size;
} types[] = {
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

static const struct type *
find_type(const char *name)
{
	static uint8_t guesses[256]; /* by three letters, the last type found */
	uint8_t *guess =
	    &guesses[(uint8_t)(name[2] + 7 * name[3] + 29 * name[4])];

	for (size_t i = *guess, tried = 0; tried < COUNT(types);
	     tried++, i = (i + 1) % COUNT(types))
		if (is_named(&types[i], load16(name))) {
			*guess = (uint8_t)i;
			return &types[i];
		}
	return NULL;
}

static void
decode_param(struct sample *sample, uint32_t index, const char *slots)
{
	const struct type *type = find_type(slots + TYPE_NAME);
	struct param *param = &sample->params[index];
	unsigned spare;

	if (type == NULL) {
		damage(sample->place,
		    "parameter %" PRIu32 " has the unknown type %s", index,
		    quote((struct span){ slots + TYPE_NAME,
			strnlen(slots + TYPE_NAME, TYPE_NAME_SIZE) }));
		*param = (struct param){ .kind = VALUE_UNKNOWN };
		return;
	}
	param->kind = type->kind;
	param->type = type->name;
	spare = 64 - 8 * type->size;
	param->as_unsigned = load8(slots + type->offset) << spare;
	if (type->kind == VALUE_SIGNED)
		param->as_signed >>= spare;
	else
		param->as_unsigned >>= spare;
}

/* The length of the name, or 0 if it is not one. */
static size_t
name_length(const char *record)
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

static bool
decode(struct sample *sample, const char *record)
{
	sample->function = (struct span){ record, name_length(record) };
	sample->param_count = le32dec(record + PARAM_COUNT);
	if (sample->function.len == 0) {
		struct span name = { record, strnlen(record, NAME_SIZE) };

		damage(sample->place, "the function name %s %s", quote(name),
		    name.len == 0	      ? "is empty" :
			name.len == NAME_SIZE ? "has no NUL" :
						"holds control bytes");
		return false;
	}
	if (sample->param_count > PARAMS_MAX) {
		damage(sample->place, "param_count %" PRIu32 " is above %d",
		    sample->param_count, PARAMS_MAX);
		return false;
	}
	sample->func_time = (int32_t)le32dec(record + FUNC_TIME);
	sample->power = le32dec(record + POWER);
	sample->graphic_clock = le32dec(record + GRAPHIC_CLOCK);
	sample->mem_clock = le32dec(record + MEM_CLOCK);
	sample->sm_clock = le32dec(record + SM_CLOCK);
	sample->system_time = le32dec(record + SYSTEM_TIME);
	for (uint32_t i = 0; i < sample->param_count; i++)
		decode_param(
		    sample, i, record + PARAMS + (size_t)i * PARAM_SIZE);
	return true;
}

/*
 * The format has no magic number.  Two of three signs show a record even
 * if it is damaged: a name, a possible count, and a first type.
 */
static bool
shows_layout(const char *record)
{
	uint32_t count = le32dec(record + PARAM_COUNT);
	bool typed = find_type(record + PARAMS + TYPE_NAME) != NULL;

	if (count > PARAMS_MAX || name_length(record) == 0)
		return typed &&
		    (count <= PARAMS_MAX || name_length(record) > 0);
	return typed || count == 0 || span_starts(span_of(record), "gl");
}

static bool
has_layout(struct input *in)
{
	for (size_t i = 0;
	     i < PROBED_RECORDS && input_want(in, (i + 1) * RECORD_SIZE); i++)
		if (shows_layout(in->next + i * RECORD_SIZE))
			return true;
	/* Less than a record is a cut one, if it starts with a name. */
	return input_unread(in).len < RECORD_SIZE &&
	    name_length(in->next) > 0 &&
	    (name_length(in->next) < input_unread(in).len ||
		span_starts(input_unread(in), "gl"));
}

/* Returns how many records are still to be passed by reading. */
static uint64_t
seek_over(struct input *in, uint64_t skip)
{
	uint64_t whole = input_size(in) / RECORD_SIZE,
		 count = skip < whole ? skip : whole;

	if (count > 0)
		input_seek(in, count * RECORD_SIZE);
	in->place.record = count;
	return skip - count;
}

static void
prefetch_record(const char *record)
{
	for (size_t offset = 0; offset < PARAMS + 4 * PARAM_SIZE; offset += 64)
		__builtin_prefetch(record + offset);
	__builtin_prefetch(record + POWER);
}

void
read_samples(struct input *in, struct request request)
{
	struct sample sample = { .place = &in->place };

	if (!has_layout(in)) {
		input_reject(in,
		    "not a dump of OpenGL samples, which is whole records of "
		    "%d bytes",
		    RECORD_SIZE);
		return;
	}
	request.skip = seek_over(in, request.skip);
	while (request.count > 0 && input_want(in, 1)) {
		in->place.record++;
		in->place.byte = input_tell(in);
		if (!input_want(in, RECORD_SIZE)) {
			damage(&in->place, "cut after %zu of its %d bytes",
			    input_unread(in).len, RECORD_SIZE);
			return;
		}
		prefetch_record(
		    in->next + (size_t)PREFETCH_RECORDS * RECORD_SIZE);
		if (request.skip > 0)
			request.skip--;
		else {
			request.count--;
			if (decode(&sample, in->next))
				request.take(&sample);
		}
		in->next += RECORD_SIZE;
	}
}
