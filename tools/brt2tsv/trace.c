/* The binary format: a head, 32-byte records and a tail. */
#include "reader.h"
#include "simd.h"
#include "tags.h"

#define RECORD_SIZE sizeof(struct branch)
#define EIGHT_TIMES(byte) (0x0101010101010101 * (uint64_t)(byte))

enum { PREFETCH_DISTANCE = 2 * BATCH_MAX };

struct trace {
	struct input *in;
	struct request request; /* what is left of it */
	struct batch batch;
	uint64_t records; /* passed so far */
};

static const struct branch *
next_records(const struct input *in)
{
	return (const struct branch *)in->next;
}

static bool
is_magic(const char *p, unsigned byte)
{
	return load8(p) == EIGHT_TIMES(byte) &&
	    load8(p + 8) == EIGHT_TIMES(byte);
}

static bool
magic_is_next(struct input *in, unsigned byte)
{
	return input_want(in, MAGIC_SIZE) && is_magic(in->next, byte);
}

/* Sixteen magic bytes that start anywhere in a record spoil one of these. */
static bool
is_ordinary(const struct branch *b)
{
	return (int64_t)b->index >= 0 && b->target != EIGHT_TIMES(HEAD_BYTE) &&
	    type_is_known(b->type);
}

static const struct place *
here(struct trace *t)
{
	t->in->place.record = t->records + 1;
	t->in->place.byte = input_tell(t->in);
	return &t->in->place;
}

static void
hand_on(struct trace *t, size_t count)
{
	size_t skipped = count < t->request.skip ? count : t->request.skip;

	t->request.skip -= skipped;
	t->batch.branches = next_records(t->in) + skipped;
	t->batch.count = count - skipped < t->request.count ? count - skipped :
							      t->request.count;
	t->request.count -= t->batch.count;
	if (t->batch.count > 0) {
		t->request.take(&t->batch);
		t->batch.starts_trace = false;
	}
	t->records += count;
	t->in->next += count * RECORD_SIZE;
}

/* Joined traces shift the offsets, so the index found must prove the seek. */
static void
seek_over_skipped(struct trace *t)
{
	uint64_t size = input_size(t->in), count = t->request.skip;
	struct branch first, found;

	if (size < MAGIC_SIZE + RECORD_SIZE)
		return;
	if (count >= (size - MAGIC_SIZE) / RECORD_SIZE)
		count = (size - MAGIC_SIZE) / RECORD_SIZE - 1;
	if (count == 0 ||
	    !input_peek_at(t->in, MAGIC_SIZE, &first, sizeof(first)) ||
	    !input_peek_at(t->in, MAGIC_SIZE + count * RECORD_SIZE, &found,
		sizeof(found)) ||
	    !is_ordinary(&first) || !is_ordinary(&found) ||
	    found.index != first.index + count)
		return;
	input_seek(t->in, MAGIC_SIZE + count * RECORD_SIZE);
	t->request.skip -= count;
	t->records = count;
}

/*
 * Where a head starts within limit bytes, or -1.  A neighbour that happens
 * to be 0xbe lengthens it; the emulator itself stops at multiples of 16.
 */
static int
find_head(struct input *in, size_t limit)
{
	int found = -1;

	input_want(in, limit + MAGIC_SIZE);
	for (size_t i = 0; i < limit && i + MAGIC_SIZE <= input_unread(in).len;
	     i++) {
		if (!is_magic(in->next + i, HEAD_BYTE))
			continue;
		found = (int)i;
		if (i % MAGIC_SIZE == 0)
			break;
	}
	return found;
}

static void
pass_head(struct trace *t, int offset)
{
	t->in->next += offset + MAGIC_SIZE;
	t->batch.starts_trace = true;
}

/* Returns whether another trace follows. */
static bool
pass_tail(struct trace *t)
{
	struct input *in = t->in;
	int head;

	in->next += MAGIC_SIZE;
	if (!input_want(in, 1))
		return false;
	if (!magic_is_next(in, HEAD_BYTE))
		damage(here(t), "bytes after the tail: %s",
		    quote(input_unread(in)));
	while ((head = find_head(in, RECORD_SIZE)) < 0) {
		if (input_unread(in).len < RECORD_SIZE + MAGIC_SIZE)
			return false;
		in->next += RECORD_SIZE;
	}
	pass_head(t, head);
	return true;
}

static void
report_cut(struct trace *t, size_t left, const char *by)
{
	if (left == 0)
		damage(
		    here(t), "no tail before %s; was the emulator killed?", by);
	else
		damage(here(t),
		    "cut after %zu bytes by %s, with no tail; was the emulator "
		    "killed?",
		    left, by);
}

/* Deals with whatever is not an ordinary record; false at the end. */
static bool
pass_unusual(struct trace *t)
{
	struct input *in = t->in;
	int head;

	if (magic_is_next(in, TAIL_BYTE))
		return pass_tail(t);
	if ((head = find_head(in, RECORD_SIZE)) >= 0) {
		report_cut(t, (size_t)head, "a new head");
		pass_head(t, head);
		return true;
	}
	if (input_unread(in).len < RECORD_SIZE) {
		report_cut(t, input_unread(in).len, "the end of the input");
		return false;
	}
	if (t->request.skip == 0 && !type_is_known(next_records(in)->type)) {
		here(t);
		report_unknown_type(in, next_records(in)->type);
	}
	hand_on(t, 1);
	return true;
}

static size_t
count_ordinary(const struct input *in)
{
	const struct branch *branches = next_records(in);
	size_t whole = input_unread(in).len / RECORD_SIZE, i;

	if (whole > BATCH_MAX)
		whole = BATCH_MAX;
	/* Two records to a cache line. */
	for (i = 0; i + 1 < whole && is_ordinary(&branches[i]) &&
	     is_ordinary(&branches[i + 1]);
	     i += 2)
		__builtin_prefetch(&branches[i + PREFETCH_DISTANCE]);
	return i + (i < whole && is_ordinary(&branches[i]));
}

void
read_trace(struct input *in, struct request request)
{
	struct trace t = { .in = in, .request = request };

	if (!magic_is_next(in, HEAD_BYTE)) {
		input_reject(in,
		    "not a branch trace: wrong magic number %s, for sixteen "
		    "bytes 0xbe",
		    quote((struct span){ in->next,
			input_unread(in).len < MAGIC_SIZE ?
			    input_unread(in).len :
			    MAGIC_SIZE }));
		return;
	}
	t.batch.tags = tags_absent();
	pass_head(&t, 0);
	seek_over_skipped(&t);
	while (t.request.count > 0) {
		size_t count;

		input_want(in, RECORD_SIZE);
		if ((count = count_ordinary(in)) > 0)
			hand_on(&t, count);
		else if (!pass_unusual(&t))
			break;
	}
}
