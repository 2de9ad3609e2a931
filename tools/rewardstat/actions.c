#include "actions.h"
#include "alloc.h"
#include "rows.h"

enum { ACTION, NAME, CLASS, COLUMNS };

struct keymap actions, classes;
static const struct action *by_byte[256]; /* the usual one-digit actions */
static bool map_is_sound;

static const char *const built_in[][COLUMNS] = {
	{ "0", "NOP", "nop" },
	{ "1", "OPA", "bb" },
	{ "2", "BBR", "bb" },
	{ "3", "BFI", "bb" },
	{ "4", "BBS", "bb" },
	{ "5", "CFA", "func" },
	{ "6", "FR", "func" },
	{ "7", "GRA", "instr" },
	{ "8", "IR", "instr" },
	{ "9", "FIL", "func" },
};

static bool
add_action(struct span key, struct span name, struct span class)
{
	bool fresh;
	struct action *action =
	    keymap_get(&actions, key, sizeof(*action), &fresh);

	if (!fresh)
		return false;
	*action = (struct action){ keymap_count(&actions) - 1, span_dup(name),
		keymap_get(&classes, class, 0, NULL) };
	if (key.len == 1)
		by_byte[(unsigned char)key.p[0]] = action;
	return true;
}

static bool
is_plausible(const struct rows *r)
{
	return r->width == COLUMNS;
}

static const struct schema schema = {
	.names = { "action", "name", "class" },
	.layouts = { { COLUMN(COLUMNS) - 1, "action name class", ACTION } },
	.has_comments = true,
	.plausible = is_plausible,
};

static void
read_map(struct input *in)
{
	struct span line;
	struct rows r;

	if (!input_first_line(in, &line) || !rows_open(&r, in, &schema, line)) {
		input_reject(in,
		    "not an action map, which has rows of action, name and "
		    "class");
		return;
	}
	while (rows_next(&r))
		if (rows_cell(&r, ACTION).len == 0 ||
		    rows_cell(&r, CLASS).len == 0)
			damage(&in->place, "the action or its class is empty");
		else if (!add_action(rows_cell(&r, ACTION), rows_cell(&r, NAME),
			     rows_cell(&r, CLASS)))
			damage(&in->place, "action %s is in the map twice",
			    quote(rows_cell(&r, ACTION)));
	rows_close(&r);
	if (keymap_count(&actions) == 0)
		input_reject(in, "the action map has no rows");
	map_is_sound = !in->failed;
}

void
actions_load(const char *path)
{
	if (path == NULL) {
		for (size_t i = 0; i < COUNT(built_in); i++)
			add_action(span_of(built_in[i][ACTION]),
			    span_of(built_in[i][NAME]),
			    span_of(built_in[i][CLASS]));
		return;
	}
	input_read(path, read_map);
	if (!map_is_sound || diag_status() != 0)
		exit(1);
}

const struct action *
action_find(struct span key)
{
	return key.len == 1 ? by_byte[(unsigned char)key.p[0]] :
			      keymap_find(&actions, key);
}
