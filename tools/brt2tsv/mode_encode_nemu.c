/* --encode: the branches as one of NEMU's traces. */
#include "modes.h"

static void
write_magic(struct output *out, int byte)
{
	char magic[MAGIC_SIZE];

	memset(magic, byte, sizeof(magic));
	output_write(out, (struct span){ magic, sizeof(magic) });
}

static void
open_encode(struct run *run)
{
	refuse_terminal(&run->out);
	write_magic(&run->out, HEAD_BYTE);
}

static void
take(struct run *run, struct batch *batch)
{
	struct branch *branches = batch->records;

	for (size_t i = 0; i < batch->count; i++)
		branches[i].gap = 0;
	output_write(&run->out,
	    (struct span){
		batch->records, batch->count * sizeof(struct branch) });
}

static void
close_encode(struct run *run)
{
	write_magic(&run->out, TAIL_BYTE);
}

const struct mode encode_nemu_mode = { .traits = SELECTS,
	.lacks = TABLE_TRAIT | DIGITS_TRAIT,
	.open = open_encode,
	.take = take,
	.close = close_encode };
