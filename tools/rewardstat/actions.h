/* The action map: what each action is called, and its class. */
#ifndef ACTIONS_H
#define ACTIONS_H

#include "keymap.h"

struct action {
	size_t position; /* in the map, from 0 */
	char *name;
	const void *class; /* its key in classes is the name */
};

/* Both in the order of the map. */
extern struct keymap actions, classes;

/* From a file, or the built-in map for NULL. */
void actions_load(const char *path);

/* NULL if it is not in the map. */
const struct action *action_find(struct span);

#endif
