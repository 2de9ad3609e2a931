/* The tool's only mode: it holds the rows, and draws them at the end. */
#ifndef DRAW_H
#define DRAW_H

#include "cli/run.h"
#include "page.h"

struct settings {
	struct wishes wishes;
	struct page page;
	const char *changes; /* a file, or NULL */
	bool only_script;

	struct sheet sheet, history;
};

extern const struct mode draw_mode;

void draw_read(struct run *, struct input *, struct feed *);

#endif
