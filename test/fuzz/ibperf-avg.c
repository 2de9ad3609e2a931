#include <math.h>

#include "../../tools/ibperf-avg/reader.h"
#include "fuzz.h"

static void
take(struct series *series, uint64_t number __attribute__((unused)),
    double value)
{
	require(isfinite(value));
	if (series->cells.len == 0)
		label_cells(&series->cells, series->label, series->bytes);
}

static void
pool(struct series *series, const struct digest *digest)
{
	require(digest->n > 0);
	take(series, 0, digest->mean);
}

static bool
wants(const char *metric)
{
	return strlen(metric) > 0;
}

static struct span groups[] = { { "a", 1 }, { "b", 1 } };
static struct request request = {
	.groups = groups, .wants = wants, .take = take, .pool = pool
};

static void
read_input(struct input *in)
{
	read_samples(in, &request);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	request.group_count = size % 3;
	return fuzz_reader(data, size, read_input);
}
