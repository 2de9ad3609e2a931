#include "../../tools/glsample2csv/training.h"
#include "fuzz.h"

static struct table table;

static void
take(const struct sample *sample)
{
	struct function *function = function_of(sample, false);

	require(sample->param_count <= PARAMS_MAX &&
	    strlen(sample->function.p) == sample->function.len);
	if (training_width(function, sample) > 0)
		training_write(&table, function, sample);
}

static void
read_input(struct input *in)
{
	read_samples(in, (struct request){ 0, UINT64_MAX, take });
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	if (table.out == NULL) {
		output_open_standard("/dev/null");
		table_open(&table, &standard_output, "power");
	}
	return fuzz_reader(data, size, read_input);
}
