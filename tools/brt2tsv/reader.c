#include <inttypes.h>

#include "reader.h"

/* A trace that lost its head is binary too, and deserves its own message. */
static bool
is_binary(struct input *in)
{
	unsigned char first = (unsigned char)in->next[0];

	if (first == HEAD_BYTE)
		return true;
	for (size_t i = 0;
	     i < MAGIC_SIZE && input_want(in, i + 1) && in->next[i] != '\n';
	     i++)
		if (i > 0 && in->next[i] == '\0' && in->next[i - 1] == '\0')
			return true;
	return false;
}

void
read_branches(struct input *in, struct request request)
{
	if (is_binary(in))
		read_trace(in, request);
	else if (!read_table(in, request))
		input_reject(in,
		    "neither a branch trace (wrong magic number) nor "
		    "rows of index, pc, target, taken and type");
}

void
report_unknown_type(const struct input *in, uint32_t type)
{
	damage(&in->place, "unknown branch type %" PRIu32, type);
}
