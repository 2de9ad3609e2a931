#include <inttypes.h>
#include <stdio.h>

#include "branch.h"
#include "parse.h"

#define UNKNOWN "ERROR-"

const char *const type_names[TYPE_CODES] = {
	[0] = "*.CBR",
	[1] = "I.JAL",
	[2] = "I.JALR",
	[3] = "I.CALL",
	[4] = "I.RET",
	[101] = "C.J",
	[102] = "C.JR",
	[103] = "C.CALL",
	[104] = "C.RET",
	[105] = "C.JALR",
	[201] = "P.JAL",
	[203] = "P.CALL",
	[204] = "P.RET",
};

const char *
type_name(uint32_t type)
{
	static char name[TYPE_NAME_SIZE];

	if (type_is_known(type))
		return type_names[type];
	snprintf(name, sizeof(name), UNKNOWN "%" PRIu32, type);
	return name;
}

bool
type_parse(struct span name, uint32_t *type)
{
	uint64_t code;

	for (uint32_t known = 0; known < TYPE_CODES; known++)
		if (type_is_known(known) && span_is(name, type_names[known])) {
			*type = known;
			return true;
		}
	if (!span_take(&name, UNKNOWN) || !parse_uint(name, &code) ||
	    code > UINT32_MAX)
		return false;
	*type = (uint32_t)code;
	return true;
}
