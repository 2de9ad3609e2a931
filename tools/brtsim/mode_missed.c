/* --missed: the mispredicted records, as brt2tsv prints them. */
#include "simulator.h"

static void
print(struct simulator *s, struct trial *trial, const struct branch *branches,
    size_t)
{
	const struct seat *seat = trial->panel.seats;

	for (size_t i = 0; i < seat->latest.misses; i++) {
		struct batch one = { (void *)&branches[seat->missed[i]], 1,
			.origin = trial->origin };

		print_branches(&s->printer, &one, s->table);
	}
}

static void
open_missed(struct run *run)
{
	struct simulator *s = simulator_open(run);

	branch_printer_init(
	    &s->printer, s->settings->addresses, s->table->separator);
	s->observe = print;
}

const struct mode missed_mode = { &branches_layout,
	PRINTS_ADDRESSES | PRINTS_INDEXES | PRINTS_TARGETS, .open = open_missed,
	SIMULATES };
