/* --train: the training rows of one function, or with --ragged of all. */
#include "training.h"

static struct table table;
static const struct function *only;

static void
begin(void)
{
	table_open(&table, &standard_output, "power");
}

static void
take(struct function *function, const struct sample *sample)
{
	bool first = !function->has_signature;

	if (only != NULL && function != only)
		fatal(sample->place,
		    "a second function, %s after %s; choose one with "
		    "--function, "
		    "or use --split or --ragged",
		    quote(sample->function), quote(function_name(only)));
	only = function;
	if (training_width(function, sample) == 0 ||
	    !training_keeps_signature(function, sample))
		return;
	if (first)
		training_columns(&table, function);
	training_write(&table, function, sample);
}

static void
end(void)
{
	if (table.header_due)
		training_columns(&table, NULL);
	table_close(&table);
}

static void
take_ragged(struct function *function, const struct sample *sample)
{
	if (training_width(function, sample) > 0)
		training_write(&table, function, sample);
}

static void
end_ragged(void)
{
	table_close(&table);
}

const struct mode train_mode = { true, begin, take, end };
const struct mode ragged_mode = { false, begin, take_ragged, end_ragged };
