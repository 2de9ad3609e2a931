#include <math.h>

#include "../../tools/ibperf-avg/reader.h"
#include "../../tools/ibperf-avg/settings.h"
#include "target.h"

static void
take(struct run *, struct batch *batch)
{
	const struct sample *samples = batch->records;

	for (size_t i = 0; i < batch->count; i++) {
		const struct label *label = samples[i].series->label;

		require(isfinite(samples[i].value) && label->metric.len > 0);
		require(samples[i].digest != NULL || samples[i].number > 0);
		touch(label->host);
		touch(label->test);
		touch(label->series);
		touch(label->unit);
	}
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct span groups[] = { { "a", 1 }, { "b", 1 } };
	struct settings settings = { .all = true,
		.hosts = size % 5 < 2,
		.groups = groups,
		.group_count = size % 3 };

	markers_index(&settings.markers);
	return fuzz_run(data, size,
	    &(struct run){ .tool = &(struct tool){ .read = read_samples },
		.settings = &settings,
		.mode = &(struct mode){ .traits = SUMMARISES, .take = take } });
}
