/* --train: the training rows of one function, or with --ragged of all. */
#include "training.h"

struct training {
	char function[NAME_SIZE], second[NAME_SIZE];
	struct place second_at; /* told at the end, after the rows before it */
	struct signature signature;
};

static bool
is_only_function(struct training *training, const struct batch *batch,
    const struct sample *s)
{
	if (training->function[0] == '\0')
		memcpy(training->function, s->function, NAME_SIZE);
	if (strcmp(training->function, s->function) == 0)
		return true;
	memcpy(training->second, s->function, NAME_SIZE);
	training->second_at = sample_place(batch, s);
	return false;
}

static void
take(struct run *run, struct batch *batch)
{
	const struct sample *s = batch->records, *end = s + batch->count;
	struct training *training = run->state;

	for (batch->count = 0; s < end; s++) {
		if ((batch->ends_run = !is_only_function(training, batch, s)))
			return;
		if (training_width(batch, s) == 0)
			continue;
		if (!training->signature.is_set)
			training_columns(&run->table, &training->signature, s);
		if (training_keeps_signature(&training->signature, batch, s))
			keep_sample(batch, s);
	}
}

static void
take_ragged(struct run *, struct batch *batch)
{
	const struct sample *s = batch->records, *end = s + batch->count;

	for (batch->count = 0; s < end; s++)
		if (training_width(batch, s) > 0)
			keep_sample(batch, s);
}

static void
print(const struct run *, const struct batch *batch, struct table *t)
{
	for (size_t i = 0; i < batch->count; i++)
		training_write(t, (const struct sample *)batch->records + i);
}

static void
close_train(struct run *run)
{
	struct training *training = run->state;

	if (training->second[0] != '\0')
		failure(&training->second_at,
		    "a second function, %s after %s; choose one with "
		    "--function, or use --split or --ragged",
		    quote(span_of(training->second)),
		    quote(span_of(training->function)));
	if (!training->signature.is_set)
		training_columns(
		    &run->table, &training->signature, &(struct sample){});
}

const struct mode train_mode = { &gl_training_layout, TRAINS | MAY_BE_RAGGED,
	.state_size = sizeof(struct training), .take = take, .print = print,
	.close = close_train };
const struct mode ragged_mode = { &gl_training_layout, .take = take_ragged,
	.print = print };
