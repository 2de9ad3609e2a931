#include <sys/param.h>

#include "base/alloc.h"
#include "io/blocks.h"
#include "io/descriptor.h"
#include "io/output.h"

enum {
	MARGIN = BLOCK_SIZE / 16 + 1024, /* in which its last line must end */
	PAUSE_MAX = 1024 * BLOCK_SIZE,
	PIPE_PATIENCE_MS = 2,
	WIDE_RECORD = 32,
};

struct block {
	struct buffer bytes;
	struct input in;
	struct feed feed;
	void *state;
	uint64_t ticket;
	enum { FREE, UNFETCHED, TRIED, TAKEN } stage;
};

struct shift {
	struct turns turns;
	struct turn read;
	atomic_uint_fast64_t tickets;
	atomic_bool stopping;
	struct input *in;
	struct feed *feed;
	const struct scanner *scanner;
	void *state;
	void *model; /* for the threads to copy, since join changes the state */
	size_t size; /* of a block, but for its last line */
	uint64_t start; /* in a file of block 0, in a pipe of the next one */
	struct buffer left; /* the blocks of a pipe that were not taken */
	bool drained;
	bool overflowed; /* a block had too many records */
};

/* The first place after this byte where a block can start, or NULL. */
static char *
find_boundary(const struct shift *s, char *p)
{
	const char *boundary = s->scanner->boundary;
	const char *found = s->scanner->record_size > 0 ?
	    p :
	    span_find(
		(struct span){ p, MARGIN }, boundary != NULL ? boundary : "\n");

	return found != NULL ? p + (found - p) + 1 : NULL;
}

/* Each thread finds its own block of a file, and so reads alongside. */
static bool
fetch_from_file(struct shift *s, struct block *b)
{
	bool is_first = b->ticket == 0;
	uint64_t offset = s->start + b->ticket * s->size - !is_first;
	char *bytes = input_aligned(s->in, offset, b->bytes.data);

	if (!input_peek_at(s->in, offset, bytes,
		s->size +
		    (s->scanner->record_size > 0 ? 1 + SIMD_PAD : MARGIN)) ||
	    (b->in.next = is_first ? bytes : find_boundary(s, bytes)) == NULL ||
	    (b->in.end = find_boundary(s, bytes + s->size - is_first)) == NULL)
		return false;
	b->in.offset = offset + (uint64_t)(b->in.end - bytes);
	return true;
}

/* A pipe that keeps us waiting, or ends, is left to the ordinary reading. */
static bool
fetch_from_pipe(struct shift *s, struct block *b)
{
	struct span unread = input_unread(s->in);
	size_t wanted = s->size + MARGIN, len = MIN(unread.len, wanted);
	char *bytes = b->in.next = memcpy(b->bytes.data, unread.p, len);
	ssize_t got;

	while (len < wanted && is_readable(s->in->fd, PIPE_PATIENCE_MS) &&
	    (got = read_some(s->in->fd, bytes + len, wanted - len)) > 0)
		len += (size_t)got;
	b->in.end = len < wanted ? NULL : find_boundary(s, bytes + s->size - 1);
	b->bytes.len = b->in.end != NULL ? (size_t)(b->in.end - bytes) : 0;
	b->in.offset = s->start += b->bytes.len;
	if (len <= unread.len)
		s->in->next += b->bytes.len;
	else
		input_put_back(
		    s->in, span_between(bytes + b->bytes.len, bytes + len));
	return b->in.end != NULL;
}

static bool
fetch(struct shift *s, struct block *b)
{
	bool fetched;

	if (s->in->regular)
		return fetch_from_file(s, b);
	turn_wait(&s->read, b->ticket);
	fetched = !s->drained && fetch_from_pipe(s, b);
	s->drained = !fetched;
	turn_pass(&s->read);
	return fetched;
}

static void
try_block(struct shift *s, struct block *b)
{
	b->ticket = s->tickets++;
	b->stage = fetch(s, b) ? TRIED : UNFETCHED;
	if (b->stage == UNFETCHED)
		return;
	if (s->scanner->record_size == 0)
		memset(b->in.end, 0, SIMD_PAD);
	b->in.window = NULL;
	b->feed.state = FEED_TRIAL;
	b->feed.seen = b->in.place.line = 0;
	b->feed.stop = UINT64_MAX;
	while (feed_wants(&b->feed) &&
	    s->scanner->step(b->state, &b->in, &b->feed))
		continue;
}

/* False if the block must be read again. */
static bool
take(struct shift *s, struct block *b)
{
	struct feed *whole = s->feed, *part = &b->feed;

	if (part->state == FEED_SPOILT ||
	    part->seen >= whole->stop - whole->seen ||
	    (s->scanner->join != NULL && !s->scanner->join(s->state, b->state)))
		return false;
	feed_take(part, whole->seen, s->in->place.line);
	whole->seen += part->seen;
	s->in->place.line += b->in.place.line;
	input_reach(s->in, b->in.offset);
	return true;
}

static void
take_in_turn(struct shift *s, struct block *b, struct output *share)
{
	turn_wait(&s->turns.take, share->ticket = b->ticket);
	if (b->stage == TRIED && (s->stopping || !take(s, b))) {
		s->stopping = true;
		s->overflowed |= feed_is_full(&b->feed);
		feed_drop(&b->feed);
		buffer_add(&s->left, buffer_span(&b->bytes));
	}
	if (b->stage == UNFETCHED || s->feed->consumer->ended)
		s->stopping = true;
	feed_work(&b->feed, &s->turns, share);
	b->stage = TAKEN;
}

static struct block *
new_block(struct shift *s, unsigned lane)
{
	const struct batch *next = &s->feed->next;
	struct block *b = xcalloc(1, sizeof(*b));

	b->in = (struct input){ .place = { s->in->place.file,
				    .gate = &b->feed.gate },
		.seen_text = true,
		.ended = true,
		.tentative = true };
	b->state = s->scanner->fork != NULL ?
	    s->scanner->fork(s->model, &b->in) :
	    s->state;
	buffer_room(&b->bytes, s->size + MARGIN + CACHE_LINE);
	feed_open(&b->feed, s->feed->consumer, next->file, next->operand);
	feed_set_origin(&b->feed, next->origin.tags, next->origin.source,
	    next->origin.dropped);
	b->feed.next.starts = false;
	b->feed.skip = 0;
	b->feed.lane = lane;
	return b;
}

static void
free_block(const struct shift *s, struct block *b)
{
	if (s->scanner->fork != NULL)
		s->scanner->free(b->state);
	buffer_free(&b->bytes);
	feed_free(&b->feed);
	free(b);
}

static bool
must_wait(struct shift *s, const struct block *b)
{
	return b->ticket !=
	    (b->stage == TAKEN ? s->turns.write.ticket : s->turns.take.ticket);
}

/* While its older block must wait, a thread reads one more: cores differ. */
static void
work(void *context, unsigned lane)
{
	struct shift *s = context;
	struct block *older = new_block(s, lane), *newer = new_block(s, lane);
	struct output share;

	output_open_share(&share, s->feed->consumer->out, &s->turns.write);
	while (older->stage != FREE || !s->stopping) {
		if (older->stage == FREE)
			try_block(s, older);
		else if (newer->stage == FREE && must_wait(s, older) &&
		    !s->stopping)
			try_block(s, newer);
		else if (older->stage != TAKEN)
			take_in_turn(s, older, &share);
		else {
			struct block *done = older;

			output_pass_turn(&share);
			done->stage = FREE;
			if (newer->stage != FREE) {
				older = newer;
				newer = done;
			}
		}
	}
	free_block(s, older);
	free_block(s, newer);
	output_close(&share);
}

/* Sets the input to go on after the last block that was taken. */
static void
hand_back(struct shift *s)
{
	struct input *in = s->in;

	if (in->regular)
		input_seek(in, in->offset);
	else {
		buffer_add(&s->left, input_unread(in));
		input_put_back(in, buffer_span(&s->left));
	}
	input_reach(in, in->offset + s->left.len);
	if (s->feed->consumer->ended)
		s->feed->stop = 0;
	buffer_free(&s->left);
}

/* False if the records of a block of this size took too much memory. */
static bool
run_shift(struct input *in, struct feed *feed, const struct scanner *scanner,
    void *state, size_t size)
{
	size_t unit = MAX(scanner->record_size, 1);
	struct shift s = { .turns = { FIRST_TURN, FIRST_TURN },
		.read = FIRST_TURN,
		.in = in,
		.feed = feed,
		.scanner = scanner,
		.state = state,
		.size = size / unit * unit,
		.start = input_tell(in) };

	if (scanner->fork != NULL &&
	    (s.model = scanner->fork(state, in)) == NULL)
		return true;
	in->offset = s.start;
	crew_run(feed->consumer->jobs, work, &s);
	hand_back(&s);
	if (scanner->fork != NULL)
		scanner->free(s.model);
	return !s.overflowed;
}

static bool
is_worth_threads(const struct input *in, const struct feed *feed)
{
	return feed->consumer->jobs > 1 && feed->seen >= feed->skip &&
	    !feed->next.starts && !in->ended && !in->after_cr &&
	    (in->regular ? input_tell(in) + WORTH_THREADS < input_size(in) :
			   input_tell(in) > WORTH_THREADS);
}

void
blocks_scan(struct input *in, struct feed *feed, const struct scanner *scanner,
    void *state)
{
	uint64_t resume = 0, pause = BLOCK_SIZE;
	/* Wide records take little room beside their block. */
	size_t size =
	    scanner->record_size >= WIDE_RECORD ? 2 * BLOCK_SIZE : BLOCK_SIZE;

	while (feed_wants(feed) && scanner->step(state, in, feed)) {
		uint64_t start = input_tell(in);

		if (start < resume || !is_worth_threads(in, feed) ||
		    !input_sync(in))
			continue;
		if (!run_shift(in, feed, scanner, state, size) &&
		    size / 2 > scanner->record_size) {
			size /= 2;
			continue;
		}
		/* Threads that keep failing are tried ever more rarely. */
		if (input_tell(in) > start + WORTH_THREADS)
			pause = BLOCK_SIZE;
		else if (pause < PAUSE_MAX)
			pause *= 2;
		resume = input_tell(in) + pause;
	}
}
