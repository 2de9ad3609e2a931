/* SBBT: a header with counts, then 16-byte records.  Files may be joined. */
#include <inttypes.h>

#include "trace/formats.h"
#include "trace/sbbt.h"

static constexpr size_t RECORD_SIZE = sizeof(struct sbbt_record);

#define TYPE(code) ((uint64_t)(code) << 32)

enum { NO_TYPE = TYPE_CODES }; /* a bit that no type has */

/* By the bits of the kind.  Any conditional branch is TYPE_CBR, which is 0. */
static const uint64_t types[SBBT_KINDS] = {
	[0] = TYPE(TYPE_I_JAL),
	[SBBT_INDIRECT] = TYPE(TYPE_I_JALR),
	[SBBT_RETURN] = TYPE(TYPE_I_RET),
	[SBBT_RETURN | SBBT_INDIRECT] = TYPE(TYPE_I_RET),
	[SBBT_CALL] = TYPE(TYPE_P_CALL),
	[SBBT_CALL | SBBT_INDIRECT] = TYPE(TYPE_I_CALL),
	[SBBT_CALL | SBBT_RETURN] = TYPE(NO_TYPE),
	[SBBT_CALL | SBBT_RETURN | SBBT_INDIRECT] = TYPE(NO_TYPE),
};

/* Threads only read it, and number their records by the offset. */
struct sbbt {
	struct sbbt_header header;
	uint64_t start;	   /* the offset of the first record */
	uint64_t gap_mask; /* 0 if the gaps mean nothing */
};

static uint64_t
next_index(const struct sbbt *sbbt, const struct input *in)
{
	return (input_tell(in) - sbbt->start) / RECORD_SIZE;
}

/* Stops at a record that has no type. */
HOT_LOOP static size_t
decode(const struct sbbt_record *records, size_t count, uint64_t index,
    uint64_t gap_mask, struct branch *branches)
{
	uint64_t seen = 0;
	size_t typed = 0;

#pragma GCC unroll 4
	for (size_t i = 0; i < count; i++) {
		uint64_t first = records[i].pc_and_kind;
		uint64_t second = records[i].target_and_gap;
		/* Direction, gap and type, for one store in place of three. */
		uint64_t last = (first >> SBBT_TAKEN_SHIFT & 1) |
		    (second & gap_mask) << 16 | types[first % SBBT_KINDS];

		branches[i].index = index + i;
		branches[i].pc = sbbt_address(first);
		branches[i].target = sbbt_address(second);
		memcpy((char *)&branches[i] + offsetof(struct branch, taken),
		    &last, sizeof(last));
		seen |= last;
	}
	if ((seen & TYPE(NO_TYPE)) == 0)
		return count;
	while (typed < count && branches[typed].type != NO_TYPE)
		typed++;
	return typed;
}

static bool
pass_bad_record(struct input *in, struct feed *feed)
{
	const struct place *at = record_place(in, feed);

	if (feed_count(feed))
		damage(at, "a branch that is both a call and a return");
	in->next += RECORD_SIZE;
	return true;
}

static bool
step(void *state, struct input *in, struct feed *feed)
{
	const struct sbbt *sbbt = state;
	uint64_t index = next_index(sbbt, in), count = BATCH_MAX;
	struct branch branches[BATCH_MAX];
	struct span decoded;

	/* A block that reaches past the last record is given up. */
	if (index >= sbbt->header.branches) {
		input_sync(in);
		return false;
	}
	if (!input_want(in, RECORD_SIZE))
		return false;
	if (count > sbbt->header.branches - index)
		count = sbbt->header.branches - index;
	if (count > input_unread(in).len / RECORD_SIZE)
		count = input_unread(in).len / RECORD_SIZE;
	count = decode((const struct sbbt_record *)in->next, count, index,
	    sbbt->gap_mask, branches);
	if (count == 0)
		return pass_bad_record(in, feed);
	decoded = (struct span){ (char *)branches, count * sizeof(*branches) };
	/* A block's records wait for their turn. */
	if (in->tentative)
		decoded = feed_keep(feed, decoded);
	feed_add_in_place(feed, (void *)decoded.p, count, sizeof(*branches));
	in->next += count * RECORD_SIZE;
	return true;
}

static bool
header_is_next(struct input *in)
{
	return in->next[0] == SBBT_NAME[0] &&
	    input_want(in, strlen(SBBT_NAME)) &&
	    span_starts(input_unread(in), SBBT_NAME);
}

static bool
read_header(struct sbbt *sbbt, struct input *in, struct feed *feed)
{
	struct sbbt_header *header = &sbbt->header;

	if (!input_want(in, sizeof(*header))) {
		damage(record_place(in, feed), "cut in the SBBT header");
		return false;
	}
	memcpy(header, in->next, sizeof(*header));
	if (memcmp(header->magic, SBBT_MAGIC, sizeof(header->magic)) != 0) {
		failure(record_place(in, feed),
		    "SBBT version %d.%d.%d, but only 1.0.0 is known",
		    (uint8_t)header->magic[5], (uint8_t)header->magic[6],
		    (uint8_t)header->magic[7]);
		in->rejected = feed->seen == 0;
		return false;
	}
	in->next += sizeof(*header);
	sbbt->start = input_tell(in);
	/* A writer that knew no instruction counts has made every gap 1. */
	sbbt->gap_mask =
	    header->instructions > header->branches ? SBBT_GAP_MAX : 0;
	feed_restart(feed);
	return true;
}

/* Returns whether all were read. */
static bool
read_records(struct sbbt *sbbt, struct input *in, struct feed *feed)
{
	static const struct scanner scanner = { step,
		.record_size = RECORD_SIZE };

	blocks_scan(in, feed, &scanner, sbbt);
	if (!feed_wants(feed))
		return false;
	if (next_index(sbbt, in) == sbbt->header.branches)
		return true;
	damage(record_place(in, feed),
	    "cut after %" PRIu64 " of the %" PRIu64
	    " branches that the header counts",
	    next_index(sbbt, in), sbbt->header.branches);
	return false;
}

bool
read_sbbt(struct input *in, struct feed *feed, struct trace *trace)
{
	uint64_t instructions = 0;
	struct sbbt sbbt;

	if (!header_is_next(in))
		return false;
	begin_trace(in, feed, trace);
	do {
		if (!read_header(&sbbt, in, feed))
			return true;
		trace->has_gaps |= sbbt.gap_mask != 0;
		trace->lacks_gaps |=
		    sbbt.gap_mask == 0 && sbbt.header.branches > 0;
		if (!read_records(&sbbt, in, feed))
			return true;
		if (sbbt.gap_mask != 0)
			instructions += sbbt.header.instructions;
	} while (input_want(in, 1) && header_is_next(in));
	if (input_unread(in).len > 0)
		damage(record_place(in, feed),
		    "bytes after the %" PRIu64
		    " branches that the header counts",
		    sbbt.header.branches);
	trace->instructions = instructions;
	return true;
}
