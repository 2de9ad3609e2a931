#include "target.h"

#include "../../tools/runfilters-drift/drift.h"

/* The size picks the mode and --only. */
int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const struct mode *modes[] = { &history_mode, &brief_mode,
		&peers_mode };
	const struct mode *mode = modes[size % COUNT(modes)];
	struct drift drift = { .only = size % (EVERY_MOVE + 1),
		.job = "job",
		.peers = mode == &peers_mode ? "series" : NULL };
	struct run run = { &(struct tool){ .read = read_table }, &drift,
		.mode = mode };

	drift.table = &run.table;
	fuzz_run(data, size, &run);
	drift_free(&drift);
	return 0;
}
