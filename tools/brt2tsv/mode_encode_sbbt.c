/*
 * --encode=sbbt.  The header holds counts that only the end can tell.  In a
 * plain file it is written again; for any other output the records are spooled.
 */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>

#include "base/alloc.h"
#include "io/replace.h"
#include "modes.h"
#include "trace/sbbt.h"

struct encoder {
	struct output *out;
	off_t start; /* of the header, if there is no spool */
	FILE *spool;
	const char *spool_directory;
	struct sbbt_header header;
	uint64_t gaps;	  /* of this input */
	uint64_t surplus; /* of gaps too long for their field */
};

static const uint8_t kinds[TYPE_CODES] = {
	[TYPE_CBR] = SBBT_CONDITIONAL,
	[TYPE_I_JALR] = SBBT_INDIRECT,
	[TYPE_C_JR] = SBBT_INDIRECT,
	[TYPE_C_JALR] = SBBT_INDIRECT,
	[TYPE_P_CALL] = SBBT_CALL,
	[TYPE_I_CALL] = SBBT_CALL | SBBT_INDIRECT,
	[TYPE_C_CALL] = SBBT_CALL | SBBT_INDIRECT,
	[TYPE_I_RET] = SBBT_RETURN | SBBT_INDIRECT,
	[TYPE_C_RET] = SBBT_RETURN | SBBT_INDIRECT,
	[TYPE_P_RET] = SBBT_RETURN | SBBT_INDIRECT,
};

[[noreturn]] static void
spool_failed(const struct encoder *e)
{
	fatal(&(struct place){ .file = e->spool_directory },
	    "cannot spool the records: %s; set TMPDIR, or write a plain file",
	    strerror(errno));
}

static void
open_spool(struct encoder *e)
{
	const char *directory = getenv("TMPDIR");
	char *path;
	int fd;

	e->spool_directory =
	    directory != NULL && directory[0] != '\0' ? directory : "/tmp";
	path = xasprintf("%s/brt2tsv.XXXXXX", e->spool_directory);
	if ((fd = mkostemp(path, O_CLOEXEC)) == -1 || unlink(path) == -1 ||
	    (e->spool = fdopen(fd, "w+")) == NULL)
		spool_failed(e);
	free(path);
}

static void
write_header(struct output *out, struct sbbt_header header)
{
	output_write(out, (struct span){ (char *)&header, sizeof(header) });
}

static void
open_encoder(struct run *run)
{
	struct encoder *e = run->state;
	int fd = run->out.fd;

	refuse_terminal(&run->out);
	e->out = &run->out;
	e->header = (struct sbbt_header){ .magic = SBBT_MAGIC };
	/* The file for -o is ours alone, so nothing needs it appended to. */
	if (replace_is_pending())
		fcntl(fd, F_SETFL, 0);
	if ((e->start = lseek(fd, 0, SEEK_CUR)) == -1 ||
	    fcntl(fd, F_GETFL) & O_APPEND)
		open_spool(e);
	else /* until the end, the file shows itself to be cut */
		write_header(e->out,
		    (struct sbbt_header){ SBBT_MAGIC, UINT64_MAX, UINT64_MAX });
}

static bool
fits(uint64_t address)
{
	return sbbt_address(address << SBBT_ADDRESS_SHIFT) == address;
}

static void
refuse(struct batch *batch, const struct branch *b)
{
	struct place at = { .file = batch->file };

	if (!type_is_known(b->type))
		failure(
		    &at, "SBBT cannot hold the type %s", type_name(b->type));
	else
		failure(&at,
		    "the address %#" PRIx64 " is beyond the 52 bits of SBBT",
		    fits(b->pc) ? b->target : b->pc);
	batch->ends_run = true;
}

static struct sbbt_record
encode(struct encoder *e, const struct branch *b)
{
	uint64_t gap = b->gap > 0 ? b->gap : 1;

	e->gaps += gap;
	e->surplus += gap;
	gap = take_gap(&e->surplus, SBBT_GAP_MAX);
	return (struct sbbt_record){ b->pc << SBBT_ADDRESS_SHIFT |
		    (uint64_t)b->taken << SBBT_TAKEN_SHIFT | kinds[b->type],
		b->target << SBBT_ADDRESS_SHIFT | gap };
}

static void
take(struct run *run, struct batch *batch)
{
	struct encoder *e = run->state;
	const struct branch *b = batch->records;
	struct sbbt_record records[BATCH_MAX];
	size_t count = 0;

	for (; count < batch->count; b++) {
		if (!type_is_known(b->type) || !fits(b->pc) ||
		    !fits(b->target)) {
			refuse(batch, b);
			break;
		}
		records[count++] = encode(e, b);
	}
	e->header.branches += count;
	if (e->spool == NULL)
		output_write(e->out,
		    (struct span){ (char *)records, count * sizeof(*records) });
	else if (fwrite(records, sizeof(*records), count, e->spool) != count)
		spool_failed(e);
}

void
encode_sbbt_ends_input(void *state, uint64_t instructions)
{
	struct encoder *e = state;

	e->header.instructions += instructions > 0 ? instructions : e->gaps;
	e->gaps = 0;
}

static void
copy_spool(struct encoder *e)
{
	char bytes[1 << 16];
	size_t len;

	if (fseeko(e->spool, 0, SEEK_SET) == -1)
		spool_failed(e);
	write_header(e->out, e->header);
	while ((len = fread(bytes, 1, sizeof(bytes), e->spool)) > 0)
		output_write(e->out, (struct span){ bytes, len });
	if (ferror(e->spool) || fclose(e->spool) == EOF)
		spool_failed(e);
}

static void
rewrite_header(struct encoder *e)
{
	output_flush(e->out);
	if (pwrite(e->out->fd, &e->header, sizeof(e->header), e->start) !=
	    sizeof(e->header))
		fatal(&(struct place){ .file = e->out->name },
		    "cannot write: %s", strerror(errno));
}

static void
close_encoder(struct run *run)
{
	struct encoder *e = run->state;

	encode_sbbt_ends_input(e, 0); /* in case refuse() cut one short */
	if (e->spool != NULL)
		copy_spool(e);
	else
		rewrite_header(e);
}

const struct mode encode_sbbt_mode = { .traits = SELECTS | IGNORES_INDEXES |
	    NEEDS_ORDER,
	.lacks = TABLE_TRAIT | DIGITS_TRAIT,
	.state_size = sizeof(struct encoder),
	.open = open_encoder,
	.take = take,
	.close = close_encoder };
