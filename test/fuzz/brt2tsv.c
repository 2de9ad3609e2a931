#include "../../tools/brt2tsv/reader.h"
#include "fuzz.h"

static uint64_t skip;

static void
take(const struct batch *batch)
{
	require(batch->count >= 1 && batch->count <= BATCH_MAX);
	touch((struct span){ (const char *)batch->branches,
	    batch->count * sizeof(struct branch) });
	touch(batch->tags);
}

static void
read_input(struct input *in)
{
	read_branches(in, (struct request){ skip, UINT64_MAX, take });
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	skip = size % 3;
	return fuzz_reader(data, size, read_input);
}
