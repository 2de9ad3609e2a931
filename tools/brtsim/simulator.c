#include "simulator.h"
#include "base/alloc.h"

enum {
	QUEUE_SIZE = 128 << 10,
	TRIALS_MAX = 4096, /* at once, since each has tables of its own */
};

struct simulator *
simulator_open(struct run *run)
{
	struct simulator *s = run->state;

	s->settings = run->settings;
	s->table = &run->table;
	s->jobs = run->consumer.jobs;
	if (s->jobs > 1 && s->settings->predictors.count > 1)
		s->queue = xreallocarray(NULL, QUEUE_SIZE, sizeof(*s->queue));
	return s;
}

static struct trial *
trial_of(struct simulator *s, struct span key)
{
	bool fresh;
	struct trial *trial =
	    keymap_get(&s->trials, key, sizeof(*trial), &fresh);

	if (keymap_count(&s->trials) > TRIALS_MAX)
		fatal(NULL,
		    "the tags have more than %d values in one file, and each "
		    "needs its own predictors; cut off the columns in front of "
		    "index and pc",
		    TRIALS_MAX);
	if (fresh) {
		trial->origin = origin_of_key(keymap_key(trial));
		panel_open(&trial->panel, &s->settings->predictors,
		    s->queue != NULL ? QUEUE_SIZE : BATCH_MAX);
	}
	return trial;
}

/* The branches are all of the warm-up, or all of one window. */
static void
simulate(struct simulator *s, const struct branch *branches, size_t count)
{
	struct panel *panel = &s->current->panel;

	panel_run(panel, branches, count, s->jobs);
	if (s->current->records == 0)
		return;
	for (size_t i = 0; i < panel->count; i++) {
		panel->seats[i].total.judged += panel->seats[i].latest.judged;
		panel->seats[i].total.misses += panel->seats[i].latest.misses;
	}
	if (s->observe != NULL)
		s->observe(s, s->current, branches, count);
}

static void
drain(struct simulator *s)
{
	if (s->queued > 0)
		simulate(s, s->queue, s->queued);
	s->queued = 0;
}

static void
submit(struct simulator *s, const struct branch *branches, size_t count)
{
	if (s->queue == NULL) {
		simulate(s, branches, count);
		return;
	}
	memcpy(s->queue + s->queued, branches, count * sizeof(*branches));
	if ((s->queued += count) > QUEUE_SIZE - BATCH_MAX)
		drain(s);
}

static void
report(struct simulator *s, struct trial *trial)
{
	drain(s);
	if (s->report != NULL)
		s->report(s, trial);
	for (size_t i = 0; i < trial->panel.count; i++)
		trial->panel.seats[i].total = (struct score){};
	trial->records = trial->instructions = 0;
}

static uint64_t
sum_gaps(const struct branch *branches, size_t count)
{
	uint64_t sum = 0;

#pragma GCC unroll 8
	for (size_t i = 0; i < count; i++)
		sum += branches[i].gap;
	return sum;
}

/* This and the next return how many of the branches they took. */
static size_t
warm_up(struct simulator *s, const struct branch *branches, size_t count)
{
	struct trial *trial = s->current;

	if (count > s->settings->warmup - trial->warmed)
		count = s->settings->warmup - trial->warmed;
	trial->warmed_instructions += sum_gaps(branches, count);
	submit(s, branches, count);
	if ((trial->warmed += count) == s->settings->warmup)
		drain(s);
	return count;
}

static size_t
measure(struct simulator *s, const struct branch *branches, size_t count)
{
	struct trial *trial = s->current;
	uint64_t window = s->settings->window;

	if (window > 0 && count > window - trial->records)
		count = window - trial->records;
	if (trial->records == 0)
		trial->first_index = branches->index;
	trial->records += count;
	trial->instructions += sum_gaps(branches, count);
	submit(s, branches, count);
	if (trial->records == window)
		report(s, trial);
	return count;
}

void
simulator_take(struct run *run, struct batch *batch)
{
	struct simulator *s = run->state;
	const struct branch *b = batch->records, *end = b + batch->count;

	order_check(&s->order, batch);
	if (s->current == NULL ||
	    !span_equal(s->current->origin.key, batch->origin.key)) {
		drain(s);
		s->current = trial_of(s, batch->origin.key);
	}
	while (b < end)
		b += s->current->warmed < s->settings->warmup ?
		    warm_up(s, b, (size_t)(end - b)) :
		    measure(s, b, (size_t)(end - b));
}

/* A trace with no branch still gets its rows. */
static void
add_empty_trial(struct simulator *s, const struct input *in)
{
	struct buffer key = {};

	buffer_add_part(&key, tags_absent(&s->table->style->tags));
	buffer_add_part(&key, span_of(in->place.file));
	buffer_add_part(&key, NO_SPAN);
	trial_of(s, buffer_span(&key));
	buffer_free(&key);
}

/* A header also counts the instructions after the last branch. */
static void
report_rest(struct simulator *s, struct trial *trial)
{
	const struct settings *settings = s->settings;

	if (settings->instructions > 0)
		trial->instructions = settings->instructions;
	else if (settings->window == 0 && trial->records > 0 &&
	    s->stated_instructions > trial->warmed_instructions)
		trial->instructions =
		    s->stated_instructions - trial->warmed_instructions;
	if (settings->window == 0 || trial->records > 0)
		report(s, trial);
}

void
simulator_finish_input(struct run *run, const struct input *in)
{
	struct simulator *s = run->state;
	struct trial *trial;

	drain(s);
	if (s->current == NULL && !in->failed && !in->rejected)
		add_empty_trial(s, in);
	KEYMAP_FOREACH (trial, &s->trials) {
		report_rest(s, trial);
		panel_close(&trial->panel);
		sites_free(&trial->sites);
	}
	keymap_free(&s->trials);
	s->current = NULL;
	s->stated_instructions = 0;
}

void
simulator_close(struct run *run)
{
	struct simulator *s = run->state;

	order_close(&s->order);
	free(s->queue);
}

char *
trial_row_begin(const struct trial *trial, struct table *t)
{
	return cell_text(
	    t, row_begin(t, trial->origin.tags), trial->origin.source);
}
