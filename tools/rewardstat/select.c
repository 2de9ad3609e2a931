/* Numbers the episodes, puts those of a run in order, and applies --skip and
 * --last. */
#include <inttypes.h>

#include "base/alloc.h"
#include "settings.h"
#include "window.h"

enum { NUMBERS_A_KEY = 256 };

/* The episodes that --skip and --last count through: a source's, or a run's. */
struct sequence {
	uint64_t id, count, steps;
	struct window unsorted, last;
};

static struct sequence *
sequence_of(struct selection *s, const struct origin *origin)
{
	struct sequence *q;
	bool fresh;

	s->key.len = 0;
	buffer_add_part(&s->key, origin->tags);
	buffer_add_part(&s->key, origin->dropped);
	if (!s->by_run || s->by_program)
		buffer_add(&s->key,
		    s->by_run ? program_of(origin->source) : origin->source);
	q = keymap_get(&s->sequences, buffer_span(&s->key), sizeof(*q), &fresh);
	if (fresh)
		q->id = s->sequence_count++;
	return q;
}

static struct source *
source_of(struct selection *s, const struct batch *batch)
{
	struct source *source =
	    keymap_get(&s->sources, batch->origin.key, sizeof(*source), NULL);

	if (source->name == NULL) {
		source->name = span_dup(batch->origin.source);
		source->sequence = sequence_of(s, &batch->origin);
	}
	return source;
}

/* Such episodes may come in any order, and twice. */
static bool
has_own_number(const struct episode *e)
{
	return e->is_loose && e->is_numbered;
}

/* Whether the number has come before.  From now on it has. */
static bool
is_repeated(struct source *source, uint64_t number)
{
	uint64_t key = number / NUMBERS_A_KEY, bit = 1ULL << number % 64;
	uint64_t *words = keymap_get(&source->numbers,
	    (struct span){ (const char *)&key, sizeof(key) }, NUMBERS_A_KEY / 8,
	    NULL);
	uint64_t *word = &words[number % NUMBERS_A_KEY / 64], before = *word;

	*word |= bit;
	return before & bit;
}

/* Two files that cat(1) has joined stay two inputs. */
static bool
starts_input(const struct selection *s, const struct batch *batch)
{
	bool is_table = has_own_number(batch->records);
	bool has_come;

	if (batch->operand != s->operand || !batch->starts)
		return batch->operand != s->operand;
	has_come = keymap_find(&s->sources, batch->origin.key) != NULL;
	/* A run goes on, with another worker or after a resumption. */
	return s->by_run ? is_table && has_come : is_table || has_come;
}

/* With episodes in order.  True if this one goes to the mode at once. */
static bool
passes(const struct selection *s, struct sequence *q, struct episode *e)
{
	e->run_steps = q->steps += (uint64_t)e->figures[STEPS];
	q->count++;
	if (s->skip > 0 && (s->by_run ? q->count : e->number) <= s->skip)
		return false;
	if (s->last == 0)
		return true;
	if (!s->by_run || !e->is_loose)
		e->order = s->by_run ? q->count : 0;
	window_add(&q->last, e, s->last);
	return false;
}

static bool
is_selected(const struct selection *s, struct source *source, struct episode *e)
{
	e->source = source;
	source->latest = e->number =
	    e->is_numbered ? e->number : source->latest + 1;
	if (has_own_number(e) && (s->last > 0 || s->by_run) &&
	    is_repeated(source, e->number)) {
		struct place at = place_of(e, RETURN);

		damage(&at,
		    "episode %" PRIu64
		    " of %s has come before, and is left out; "
		    "name each input, or give each its own --tag",
		    e->number, quote(span_of(source->name)));
		return false;
	}
	if (!s->by_run || !e->is_loose || (s->skip == 0 && !s->sums_steps))
		return passes(s, source->sequence, e);
	window_add(&source->sequence->unsorted, e, UINT64_MAX);
	return false;
}

void
select_episodes(struct run *run, struct batch *batch)
{
	struct selection *s = &((struct settings *)run->settings)->selection;
	struct episode *e = batch->records, *kept = e;
	struct sequence sequence = {};
	struct source *source = &(struct source){ .sequence = &sequence };

	/* Rows that only pass through need no memory for their sources. */
	if (!has_own_number(e) || s->last > 0 || s->by_run) {
		if (starts_input(s, batch))
			select_finish(run, NULL);
		s->operand = batch->operand;
		source = source_of(s, batch);
	}
	batch->note = source->sequence->id;
	for (; e < batch_end(batch); e++) {
		for (size_t i = 0; i < COUNT(e->lines); i++)
			e->lines[i] += batch->lines_before;
		/* Every episode, selected or not, is a sample of "aborted". */
		if (e->has != HAS(ABORTED) && !is_selected(s, source, e) &&
		    (e->has &= HAS(ABORTED)) == 0)
			continue;
		if (kept++ != e)
			kept[-1] = *e;
	}
	batch->count = (size_t)(kept - (struct episode *)batch->records);
}

static void
deliver(
    const struct selection *s, struct run *run, struct episode *e, size_t count)
{
	run_deliver(run,
	    &(struct batch){ e, count, origin_of_key(keymap_key(e->source)),
		.operand = s->operand, .note = e->source->sequence->id });
}

static void
release(const struct selection *s, struct run *run, struct sequence *q)
{
	struct keyed *order = window_order(&q->unsorted);

	for (size_t i = 0; i < q->unsorted.count; i++) {
		struct episode *e = &q->unsorted.episodes[order[i].index];

		if (passes(s, q, e))
			deliver(s, run, e, 1);
	}
	free(order);
	window_trim(&q->last, s->last);
	for (size_t i = 0; i < q->last.count; i++)
		deliver(s, run, &q->last.episodes[i], 1);
	window_free(&q->unsorted);
	window_free(&q->last);
}

/* Gives the mode what was held back, and forgets the input. */
void
select_finish(struct run *run, const struct input *)
{
	struct selection *s = &((struct settings *)run->settings)->selection;
	struct sequence *q;
	struct source *source;

	KEYMAP_FOREACH (q, &s->sequences)
		release(s, run, q);
	KEYMAP_FOREACH (source, &s->sources) {
		keymap_free(&source->numbers);
		free(source->name);
	}
	keymap_free(&s->sequences);
	keymap_free(&s->sources);
	buffer_free(&s->key);
}
