/*
 * What all modes share: cold predictors for each input, the warm-up and the
 * windows.  A mode observes what the predictors make of the counted branches.
 */
#ifndef SIMULATOR_H
#define SIMULATOR_H

#include "modes.h"
#include "panel.h"
#include "trace/order.h"
#include "trace/sites.h"

/* One input; among rows that were read back, one value of the tags. */
struct trial {
	struct origin origin;
	struct panel panel;
	uint64_t warmed, warmed_instructions; /* records of the warm-up */
	/* Of what was counted since the last report. */
	uint64_t records, instructions, first_index;
	struct sites sites; /* for --by-pc */
};

struct simulator {
	/* Unless NULL, a mode's: the panel has just been run over these. */
	void (*observe)(struct simulator *, struct trial *,
	    const struct branch *, size_t count);
	/* Unless NULL, a mode's: a window or an input has ended. */
	void (*report)(struct simulator *, struct trial *);
	struct branch_printer printer; /* for --missed */
	const struct settings *settings;
	struct table *table;
	unsigned jobs;
	struct order order;
	struct keymap trials;	      /* of the operand that is being read */
	uint64_t stated_instructions; /* by its header, or 0 */
	/* Threads need long runs, so one trial's branches are collected. */
	struct trial *current;
	struct branch *queue;
	size_t queued;
};

struct simulator *simulator_open(struct run *);
void simulator_take(struct run *, struct batch *);
void simulator_finish_input(struct run *, const struct input *);
void simulator_close(struct run *);

/* The rest of a struct mode, whose open calls simulator_open(). */
#define SIMULATES \
	.state_size = sizeof(struct simulator), .take = simulator_take, \
	.close = simulator_close

/* Starts a row with the tags and the source. */
char *trial_row_begin(const struct trial *, struct table *);

/* part / whole, or a missing value. */
static inline char *
cell_ratio(struct table *t, char *cursor, uint64_t part, uint64_t whole)
{
	return whole > 0 ?
	    cell_double(t, cursor, (double)part / (double)whole) :
	    cell_missing(t, cursor);
}

#endif
