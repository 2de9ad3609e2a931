#include "tags.h"
#include "diag.h"
#include "encode.h"
#include "keymap.h"

static struct keymap constants; /* of struct span: the value */
static struct keymap carried;	/* of int: the position */
static struct buffer absent;
static bool settled, dropped;

void
tags_add_constant(const char *assignment)
{
	struct span value = span_of(assignment), name;

	if (!span_split(&value, '=', &name) || value.p == NULL || name.len == 0)
		usage_error(
		    "--tag: %s is not NAME=VALUE", quote(span_of(assignment)));
	tags_check_column(name);
	*(struct span *)keymap_get(&constants, name, sizeof(value), NULL) =
	    value;
}

void
tags_drop_carried(void)
{
	dropped = true;
}

bool
tags_are_carried(void)
{
	return !dropped;
}

int
tags_position(struct span name)
{
	int *position = keymap_find(&carried, name);

	if (position == NULL && !settled) {
		tags_check_column(name);
		position = keymap_get(&carried, name, sizeof(*position), NULL);
		*position = (int)keymap_count(&carried) - 1;
	}
	return position != NULL ? *position : -1;
}

size_t
tags_settle(void)
{
	if (!settled)
		for (size_t i = keymap_count(&carried); i > 0; i--)
			encode_cell(&absent, NO_SPAN);
	settled = true;
	return keymap_count(&carried);
}

struct span
tags_absent(void)
{
	tags_settle();
	return buffer_span(&absent);
}

void
tags_check_column(struct span name)
{
	if (keymap_find(&constants, name) != NULL ||
	    keymap_find(&carried, name) != NULL)
		usage_error(
		    "the tag %s is already a column; choose another name",
		    quote(name));
}

void
tags_encode_names(struct buffer *b)
{
	void *tag;

	tags_settle();
	KEYMAP_FOREACH (tag, &constants)
		encode_cell(b, keymap_key(tag));
	KEYMAP_FOREACH (tag, &carried)
		encode_cell(b, keymap_key(tag));
}

void
tags_encode_constants(struct buffer *b)
{
	struct span *value;

	KEYMAP_FOREACH (value, &constants)
		encode_cell(b, *value);
}

void
tags_free(void)
{
	keymap_free(&carried);
	buffer_free(&absent);
	settled = false;
}
