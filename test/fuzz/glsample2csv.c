#include "../../tools/glsample2csv/dump.h"
#include "../../tools/glsample2csv/modes.h"
#include "target.h"

static void
read_input(struct run *run, struct input *in, struct feed *feed)
{
	read_dump(in, feed, run->settings);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const struct mode *modes[] = { &rows_mode, &train_mode, &params_mode };
	struct rules rules = {};

	rules_add_built_in(&rules);
	fuzz_run(data, size,
	    &(struct run){ .tool = &(struct tool){ .read = read_input },
		.settings = &rules,
		.mode = modes[size > 0 ? data[size - 1] % COUNT(modes) : 0] });
	rules_free(&rules);
	return 0;
}
