/*
 * The way from a reader to a mode.  A reader adds records to a feed, which
 * hands them to the consumer in batches, in the order of the input.  The reader
 * need not know whether it runs on a worker thread.
 */
#ifndef FEED_H
#define FEED_H

#include "base/arena.h"
#include "base/buffer.h"
#include "base/diag.h"
#include "io/crew.h"

enum { BATCH_MAX = 256 };

/* Where records come from: each pair of tags and source is one input. */
struct origin {
	struct span key; /* the other three, as parts */
	struct span tags, source;
	struct span dropped; /* unshown tags, which tell inputs apart */
};

/* From 1 to BATCH_MAX records.  All that it points to lasts for one call. */
struct batch {
	void *records;
	size_t count;
	struct origin origin;
	const char *file;
	size_t operand;
	/* A reader on a thread counts from the start of its block. */
	uint64_t records_before, lines_before;
	uint64_t note; /* from one step to the later ones */
	bool starts;   /* an input, or what feed_restart() marked */
	bool ends_run; /* take sets this to have nothing more read */
};

struct input;

struct consumer {
	void *context;
	unsigned jobs;
	struct output *out;
	uint64_t skip, count; /* records of each input */
	/* One call at a time, in order.  It may change or drop records. */
	void (*take)(void *context, struct batch *);
	/* Then, unless NULL, on any thread; lane is below jobs. */
	void (*work)(void *context, const struct batch *, struct output *,
	    unsigned lane);
	/* Unless NULL, in order, after each input's last record. */
	void (*finish)(void *context, const struct input *);
	atomic_bool ended;
};

enum feed_state {
	FEED_OPEN,    /* it has the turn */
	FEED_WAITING, /* it holds a file's records until its turn */
	FEED_TRIAL,   /* it holds a block's, which may be read again */
	FEED_SPOILT,  /* they will be */
};

struct feed {
	struct gate gate;
	struct consumer *consumer;
	enum feed_state state;
	struct turns *turns; /* while it is waiting */
	uint64_t ticket;
	unsigned lane;
	uint64_t seen, skip, stop; /* counts of the input's records */
	struct batch next;	   /* what the next batch starts as */
	struct buffer origin;
	/* What is held. */
	struct batch *batches;
	size_t batch_count, batch_capacity;
	size_t room; /* for records in the last batch */
	struct arena records, text;
};

/* For readers. */

void feed_set_origin(
    struct feed *, struct span tags, struct span source, struct span dropped);

/* The next record starts something new, such as a second trace. */
void feed_restart(struct feed *);

/* Counts and adds up to BATCH_MAX records that lie ready in the input. */
void feed_add_in_place(struct feed *, void *records, size_t count, size_t size);

void feed_begin_batch(struct feed *, size_t size);

/* False once --count is reached, or there is no use in reading on. */
static inline bool
feed_wants(const struct feed *feed)
{
	return feed->seen < feed->stop;
}

/* Counts a record, sound or not.  False if --skip passes over it. */
static inline bool
feed_count(struct feed *feed)
{
	return feed->seen++ >= feed->skip;
}

/* Adds a record, which the caller fills before it does anything else. */
static inline void *
feed_add(struct feed *feed, size_t size)
{
	if (feed->room == 0)
		feed_begin_batch(feed, size);
	feed->room--;
	return arena_take(&feed->records, size);
}

/* A copy of text that lasts as long as the record added last. */
static inline struct span
feed_keep(struct feed *feed, struct span text)
{
	return arena_copy(&feed->text, text);
}

/* For modes. */

/* Takes up a key that was kept. */
struct origin origin_of_key(struct span key);

/* The place of a line number that a reader put in a record. */
static inline struct place
batch_place(const struct batch *batch, uint64_t line)
{
	return (struct place){ .file = batch->file,
		.line = batch->lines_before + line };
}

/* For blocks.c and files.c, whose threads take and write in these turns. */

struct turns {
	struct turn take, write;
};

void feed_open(
    struct feed *, struct consumer *, const char *file, size_t operand);
void feed_free(struct feed *);

/* It holds as much as it may.  A block that comes to this is spoilt. */
bool feed_is_full(const struct feed *);

/* With the turn to take: hands on what is held, or drops it. */
void feed_take(struct feed *, uint64_t records_before, uint64_t lines_before);
void feed_drop(struct feed *);

/* Passes that turn, and lets the consumer work into a share of the output. */
void feed_work(struct feed *, struct turns *, struct output *share);

#endif
