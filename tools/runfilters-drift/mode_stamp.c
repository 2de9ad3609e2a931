/* --stamp: copies a table with its night in front, as --history reads it. */
#include "drift.h"

static void
take(struct run *run, struct batch *batch)
{
	struct drift *drift = run->settings;
	struct table *t = drift->table;
	const struct record *record = batch->records;

	for (; record < (struct record *)batch->records + batch->count;
	    record++) {
		struct span cells = record->cells, name;
		char *p;

		if (!record->is_header) {
			p = cell_string(t, row_begin(t, NO_SPAN), drift->night);
			while (cells.len > 0)
				p = cell_text(t, p, take_part(&cells));
			row_end(t, p);
			continue;
		}
		table_column(t, span_of("night"));
		while (cells.len > 0) {
			if (span_is(name = take_part(&cells), "night"))
				fatal(&(struct place){ .file = batch->file },
				    "the table already has a column \"night\"");
			table_column(
			    t, name.len > 0 ? name : span_of("Unnamed: 0"));
		}
	}
}

const struct mode stamp_mode = {
	.lacks = DIGITS_TRAIT,
	.take = take,
};
