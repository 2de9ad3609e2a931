#include <stdckdint.h>

#include "base/alloc.h"
#include "io/feed.h"
#include "io/output.h"

struct origin
origin_of_key(struct span key)
{
	struct origin origin = { .key = key };

	origin.tags = take_part(&key);
	origin.source = take_part(&key);
	origin.dropped = take_part(&key);
	return origin;
}

/* A batch is begun as a full one. */
static void
end_batch(struct feed *feed)
{
	if (feed->room > 0)
		feed->batches[feed->batch_count - 1].count -= feed->room;
	feed->room = 0;
}

void
feed_take(struct feed *feed, uint64_t records_before, uint64_t lines_before)
{
	struct consumer *consumer = feed->consumer;

	end_batch(feed);
	for (size_t i = 0; i < feed->batch_count; i++) {
		struct batch *batch = &feed->batches[i];

		batch->records_before = records_before;
		batch->lines_before = lines_before;
		if (consumer->ended)
			batch->count = 0;
		else
			consumer->take(consumer->context, batch);
		if (batch->ends_run)
			consumer->ended = true;
	}
	if (consumer->ended)
		feed->stop = 0;
}

static void
work_and_clear(struct feed *feed, struct output *out)
{
	const struct consumer *consumer = feed->consumer;

	for (size_t i = 0; consumer->work != NULL && i < feed->batch_count; i++)
		if (feed->batches[i].count > 0)
			consumer->work(consumer->context, &feed->batches[i],
			    out, feed->lane);
	feed_drop(feed);
}

void
feed_drop(struct feed *feed)
{
	feed->batch_count = feed->room = 0;
	arena_clear(&feed->records);
	arena_clear(&feed->text);
}

void
feed_work(struct feed *feed, struct turns *turns, struct output *share)
{
	/* What was written in this turn, such as the header, comes first. */
	if (feed->consumer->work != NULL)
		output_flush(feed->consumer->out);
	turn_pass(&turns->take);
	work_and_clear(feed, share);
}

static bool
catch_up(struct gate *gate)
{
	struct feed *feed = (struct feed *)gate;

	if (feed->state >= FEED_TRIAL) {
		feed->state = FEED_SPOILT;
		feed->stop = 0;
		return false;
	}
	if (feed->state == FEED_WAITING) {
		turn_wait(&feed->turns->take, feed->ticket);
		turn_wait(&feed->turns->write, feed->ticket);
		feed->state = FEED_OPEN;
	}
	feed_take(feed, 0, 0);
	work_and_clear(feed, feed->consumer->out);
	return !feed->consumer->ended;
}

void
feed_open(struct feed *feed, struct consumer *consumer, const char *file,
    size_t operand)
{
	feed->gate.opens = catch_up;
	feed->consumer = consumer;
	feed->seen = 0;
	feed->skip = consumer->skip;
	if (ckd_add(&feed->stop, feed->skip, consumer->count))
		feed->stop = UINT64_MAX;
	feed->next =
	    (struct batch){ .file = file, .operand = operand, .starts = true };
	feed_set_origin(feed, NO_SPAN, span_of(file), NO_SPAN);
}

void
feed_free(struct feed *feed)
{
	free(feed->batches);
	buffer_free(&feed->origin);
	arena_free(&feed->records);
	arena_free(&feed->text);
}

void
feed_set_origin(struct feed *feed, struct span tags, struct span source,
    struct span dropped)
{
	const struct origin *now = &feed->next.origin;

	if (now->key.len > 0 && span_equal(now->source, source) &&
	    span_equal(now->tags, tags) && span_equal(now->dropped, dropped))
		return;
	end_batch(feed);
	feed->origin.len = 0;
	buffer_add_part(&feed->origin, tags);
	buffer_add_part(&feed->origin, source);
	buffer_add_part(&feed->origin, dropped);
	feed->next.origin = origin_of_key(buffer_span(&feed->origin));
}

void
feed_restart(struct feed *feed)
{
	end_batch(feed);
	feed->next.starts = true;
}

static void
add_batch(struct feed *feed, void *records, size_t count)
{
	struct batch *batch;

	feed->batches = grow(feed->batches, feed->batch_count,
	    &feed->batch_capacity, sizeof(*batch));
	batch = &feed->batches[feed->batch_count++];
	*batch = feed->next;
	batch->records = records;
	batch->count = count;
	batch->origin = origin_of_key(feed_keep(feed, batch->origin.key));
	feed->next.starts = false;
}

bool
feed_is_full(const struct feed *feed)
{
	/* An open feed hands on what fits the cache; the others hold more. */
	static const size_t limits[] = { [FEED_OPEN] = 8 << 10,
		[FEED_WAITING] = 1 << 20,
		[FEED_TRIAL] = 512 << 10,
		[FEED_SPOILT] = 512 << 10 };

	return arena_used(&feed->records) + arena_used(&feed->text) +
	    feed->batch_count * sizeof(struct batch) >=
	    limits[feed->state];
}

void
feed_begin_batch(struct feed *feed, size_t size)
{
	if (feed_is_full(feed))
		catch_up(&feed->gate);
	arena_reserve(&feed->records, BATCH_MAX * size);
	add_batch(feed, arena_take(&feed->records, 0), BATCH_MAX);
	feed->room = BATCH_MAX;
}

void
feed_add_in_place(struct feed *feed, void *records, size_t count, size_t size)
{
	uint64_t start = feed->seen,
		 first = start > feed->skip ? start : feed->skip;

	feed->seen = count < feed->stop - start ? start + count : feed->stop;
	if (first >= feed->seen)
		return;
	end_batch(feed);
	add_batch(
	    feed, (char *)records + (first - start) * size, feed->seen - first);
	/* Only a block's bytes stay where they are. */
	if (feed->state < FEED_TRIAL)
		catch_up(&feed->gate);
}
