/* --encode: the branches as one binary trace. */
#include <unistd.h>

#include "diag.h"
#include "mode.h"

static void
write_magic(int byte)
{
	char magic[MAGIC_SIZE];

	memset(magic, byte, sizeof(magic));
	output_write(&standard_output, (struct span){ magic, sizeof(magic) });
}

static void
begin(void)
{
	if (isatty(standard_output.fd))
		usage_error("--encode writes binary data, not to a terminal; "
			    "use -o FILE");
	write_magic(HEAD_BYTE);
}

static void
take(const struct batch *batch)
{
	output_write(&standard_output,
	    (struct span){ (const char *)batch->branches,
		batch->count * sizeof(struct branch) });
}

static void
end(void)
{
	write_magic(TAIL_BYTE);
}

const struct mode encode_mode = { NULL, begin, take, end };
