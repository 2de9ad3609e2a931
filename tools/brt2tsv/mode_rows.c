/* The default: a row for each branch. */
#include "modes.h"

static void
open_rows(struct run *run)
{
	const struct settings *s = run->settings;

	branch_printer_init(run->state, s->addresses, run->table.separator);
}

static void
print(const struct run *run, const struct batch *batch, struct table *t)
{
	print_branches(run->state, batch, t);
}

const struct mode rows_mode = { &branches_layout, SELECTS | PRINTS_ADDRESSES,
	.state_size = sizeof(struct branch_printer), .open = open_rows,
	.print = print };
