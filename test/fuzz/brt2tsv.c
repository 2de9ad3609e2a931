#include "target.h"
#include "trace/formats.h"

static void
read_input(struct run *run, struct input *in, struct feed *feed)
{
	read_branches(in, feed, &(struct trace){ .tags = &run->style.tags });
}

static void
take(struct run *, struct batch *batch)
{
	require(batch->count >= 1 && batch->count <= BATCH_MAX);
	touch((struct span){
	    batch->records, batch->count * sizeof(struct branch) });
	touch(batch->origin.key);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	return fuzz_run(data, size,
	    &(struct run){ .tool = &(struct tool){ .read = read_input },
		.mode = &(struct mode){ .take = take },
		.consumer.skip = size % 3 });
}
