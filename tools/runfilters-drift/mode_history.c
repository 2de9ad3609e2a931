/* --history: each change, on the night on which it could first be told. */
#include "history.h"

static void
close_history(struct run *run)
{
	struct drift *drift = run->settings;

	history_replay(drift, NULL, NULL);
	findings_print_all(drift);
	drift_require_comparison(drift, "no row is there on two nights");
}

const struct mode history_mode = {
	.traits = COMPARES | TAKES_ERRORS,
	.take = history_take,
	.close = close_history,
};
