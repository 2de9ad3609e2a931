/* --check: a row for each finding. */
#include <inttypes.h>

#include "mode/mode.h"

static void
take(struct run *run, struct batch *batch)
{
	const struct finding *finding = batch->records;
	uint64_t *errors = run->state;
	struct table *t = &run->table;

	for (size_t i = 0; i < batch->count; i++, finding++) {
		char *p = cell_string(t, row_begin(t, NO_SPAN), batch->file);

		p = cell_uint(t, p, finding->line);
		p = cell_text(t, p, finding->key);
		p = cell_word(t, p, finding->is_error ? "error" : "warning");
		row_end(t, cell_text(t, p, finding->message));
		*errors += finding->is_error;
	}
}

static void
close_check(struct run *run)
{
	uint64_t *errors = run->state;

	if (*errors > 0)
		damage(NULL, "%" PRIu64 " error%s", *errors,
		    *errors == 1 ? "" : "s");
}

const struct mode check_mode = { &factor_findings_layout, FINDS,
	.state_size = sizeof(uint64_t), .take = take, .close = close_check };
