/* A tool reads records, and a mode does something with them. */
#ifndef MODE_H
#define MODE_H

#include "io/feed.h"
#include "table/table.h"

/* Which options a mode heeds.  A tool numbers its own from FIRST_TRAIT. */
enum {
	/* A mode has these three unless it lacks them. */
	TABLE_TRAIT = 1 << 0,  /* -H, --csv, --tsv and --tag */
	DIGITS_TRAIT = 1 << 1, /* --digits */
	OUTPUT_TRAIT = 1 << 2, /* -o */
	FIRST_TRAIT = 1 << 3,
};

struct run;

/* Any function may be NULL. */
struct mode {
	const struct layout *layout; /* of run->table; open may add to it */
	unsigned traits, lacks;
	size_t state_size; /* of run->state, which starts as zeros */

	void (*open)(struct run *);

	/*
	 * One batch at a time, in the order of the input.  It may give
	 * messages, and change or drop records.  It may write rows unless there
	 * is a function to print or tally.
	 */
	void (*take)(struct run *, struct batch *);

	/* Then one of these, on any thread, while take has later batches. */
	void (*print)(const struct run *, const struct batch *, struct table *);
	void (*tally)(const struct run *, const struct batch *, unsigned lane);

	/* Writes what is left, and frees what the state holds. */
	void (*close)(struct run *);
};

struct tool {
	const char *purpose;
	const char *operands; /* for --help; NULL is [FILE]... */
	const char *examples[2];
	const struct mode *mode; /* by default */
	bool csv;		 /* by default */
	unsigned lacks;		 /* traits that no mode has */
	int failure_status;	 /* 0 is 1 */

	/* On any thread: it only reads the settings, and may use the tags. */
	void (*read)(struct run *, struct input *, struct feed *);

	/* Unless NULL, in order: before the mode, after an input, after all. */
	void (*select)(struct run *, struct batch *);
	void (*finish_input)(struct run *, const struct input *);
	void (*finish)(struct run *);
};

#endif
