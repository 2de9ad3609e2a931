/* NEMU's binary format: a head, 32-byte records and a tail. */
#include "trace/formats.h"

static constexpr size_t RECORD_SIZE = sizeof(struct branch);
#define EIGHT_TIMES(byte) (0x0101010101010101 * (uint64_t)(byte))

static struct branch *
next_records(const struct input *in)
{
	return (struct branch *)in->next;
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
	return __builtin_expect((int64_t)b->index >= 0 &&
		b->target != EIGHT_TIMES(HEAD_BYTE) && type_is_known(b->type),
	    1);
}

/* Here the gap is part of the direction, and any value above 0 is taken. */
static void
settle_direction(struct branch *b)
{
	if (__builtin_expect((b->taken >> 1 | b->gap) != 0, 0)) {
		b->taken = true;
		b->gap = 0;
	}
}

static void
hand_on(struct input *in, struct feed *feed, size_t count)
{
	feed_add_in_place(feed, in->next, count, RECORD_SIZE);
	in->next += count * RECORD_SIZE;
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
pass_head(struct input *in, struct feed *feed, int offset)
{
	in->next += offset + MAGIC_SIZE;
	feed_restart(feed);
}

/* Returns whether another trace follows. */
static bool
pass_tail(struct input *in, struct feed *feed)
{
	int head;

	in->next += MAGIC_SIZE;
	if (!input_want(in, 1))
		return false;
	if (!magic_is_next(in, HEAD_BYTE))
		damage(record_place(in, feed), "bytes after the tail: %s",
		    quote(input_unread(in)));
	while ((head = find_head(in, RECORD_SIZE)) < 0) {
		if (input_unread(in).len < RECORD_SIZE + MAGIC_SIZE)
			return false;
		in->next += RECORD_SIZE;
	}
	pass_head(in, feed, head);
	return true;
}

static void
report_cut(struct input *in, struct feed *feed, size_t left, const char *by)
{
	if (left == 0)
		damage(record_place(in, feed),
		    "no tail before %s; was the emulator killed?", by);
	else
		damage(record_place(in, feed),
		    "cut after %zu bytes by %s, with no tail; was the emulator "
		    "killed?",
		    left, by);
}

/* Deals with whatever is not an ordinary record; false at the end. */
static bool
pass_unusual(struct input *in, struct feed *feed)
{
	int head;

	if (magic_is_next(in, TAIL_BYTE))
		return pass_tail(in, feed);
	if ((head = find_head(in, RECORD_SIZE)) >= 0) {
		report_cut(in, feed, (size_t)head, "a new head");
		pass_head(in, feed, head);
		return true;
	}
	if (input_unread(in).len < RECORD_SIZE) {
		report_cut(
		    in, feed, input_unread(in).len, "the end of the input");
		return false;
	}
	if (feed->seen >= feed->skip &&
	    !type_is_known(next_records(in)->type)) {
		record_place(in, feed);
		report_unknown_type(in, next_records(in)->type);
	}
	settle_direction(next_records(in));
	hand_on(in, feed, 1);
	return true;
}

static size_t
count_ordinary(const struct input *in)
{
	struct branch *branches = next_records(in);
	size_t whole = input_unread(in).len / RECORD_SIZE, i = 0;

	if (whole > BATCH_MAX)
		whole = BATCH_MAX;
	while (i < whole && is_ordinary(&branches[i]))
		settle_direction(&branches[i++]);
	return i;
}

static bool
step(void *, struct input *in, struct feed *feed)
{
	size_t count;

	if (!input_want(in, RECORD_SIZE) && in->tentative)
		return false;
	if ((count = count_ordinary(in)) == 0)
		return input_sync(in) && pass_unusual(in, feed);
	hand_on(in, feed, count);
	return true;
}

/* A trace that lost its head is binary too, and deserves its own message. */
static bool
is_binary(struct input *in)
{
	if ((unsigned char)in->next[0] == HEAD_BYTE)
		return true;
	for (size_t i = 0;
	    i < MAGIC_SIZE && input_want(in, i + 1) && in->next[i] != '\n'; i++)
		if (i > 0 && in->next[i] == '\0' && in->next[i - 1] == '\0')
			return true;
	return false;
}

bool
read_nemu(struct input *in, struct feed *feed, const struct trace *trace)
{
	static const struct scanner scanner = { step,
		.record_size = RECORD_SIZE };
	size_t len;

	if (!is_binary(in))
		return false;
	if (!magic_is_next(in, HEAD_BYTE)) {
		len = input_unread(in).len;
		input_reject(in,
		    "not a branch trace: wrong magic number %s, for sixteen "
		    "bytes 0xbe",
		    quote(span_between(in->next,
			in->next + (len < MAGIC_SIZE ? len : MAGIC_SIZE))));
		return true;
	}
	begin_trace(in, feed, trace);
	pass_head(in, feed, 0);
	blocks_scan(in, feed, &scanner, NULL);
	return true;
}
