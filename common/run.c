#include <signal.h>
#include <stdio.h>

#include "descriptor.h"
#include "output.h"
#include "progress.h"
#include "replace.h"
#include "run.h"

static struct arguments arguments;

unsigned
run_options(const struct tool *tool, int argc, char **argv)
{
	static char message_buffer[BUFSIZ];

	reserve_standard_descriptors();
	/* One write a message, so that parallel jobs do not mix theirs. */
	setvbuf(stderr, message_buffer, _IOLBF, sizeof(message_buffer));
	signal(SIGXFSZ, SIG_IGN); /* the write fails instead, and says why */
	arguments = options_parse(tool, argc, argv);
	return arguments.mode;
}

static void
protect_operands(void)
{
	struct stat st;

	for (int i = 0; i < arguments.count && output_writes_files(); i++)
		input_stat(arguments.operands[i], &st);
}

void
run_start(void)
{
	output_open_standard(arguments.output);
	protect_operands();
	progress_start(arguments.progress, arguments.operands, arguments.count);
}

void
run_operands(void (*each)(const char *))
{
	for (int i = 0; i < arguments.count; i++)
		each(arguments.operands[i]);
}

void
run_inputs(input_reader *reader)
{
	for (int i = 0; i < arguments.count; i++)
		input_read(arguments.operands[i], reader);
}

int
run_finish(void)
{
	diag_report_repeats();
	output_close(&standard_output);
	progress_finish();
	if (diag_status() == 0) {
		/* The data may have named more files since the start. */
		protect_operands();
		replace_commit();
	}
	return diag_status();
}
