/* Gnuplot reports no failed write, so its picture passes through us. */
#include <sys/mman.h>
#include <sys/wait.h>

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/diag.h"
#include "io/child.h"
#include "io/descriptor.h"
#include "script.h"

enum { READ_SIZE = 1 << 16 };

static pid_t
start(int script, int picture)
{
	char *const argv[] = { "gnuplot", "--default-settings", "/dev/stdin",
		NULL };
	pid_t pid;
	int error;

	setenv("LC_ALL", "C.UTF-8", 1);
	error = spawn(&pid, argv, (int[]){ script, picture, STDERR_FILENO });
	if (error == ENOENT)
		fatal(NULL,
		    "gnuplot is missing: install the package gnuplot-nox");
	if (error != 0)
		fatal(NULL, "cannot run gnuplot: %s", strerror(error));
	return pid;
}

/* Gnuplot pads text with a form feed and blanks. */
static void
write_trimmed(struct output *out, struct span text)
{
	struct span line;

	while (text.len > 0 && is_one_of(span_last(text), " \n\f"))
		text.len--;
	while (span_split(&text, '\n', &line)) {
		span_take(&line, "\f");
		while (span_last(line) == ' ')
			line.len--;
		output_write(out, line);
		output_write(out, span_of("\n"));
	}
}

void
gnuplot_draw(struct span script, bool is_text, struct output *out)
{
	int file = memfd_create("script", MFD_CLOEXEC), ends[2], status = -1;
	struct buffer picture = {};
	ssize_t got;
	pid_t pid;

	if (file == -1 || !write_all(file, script) ||
	    lseek(file, 0, SEEK_SET) != 0 || pipe2(ends, O_CLOEXEC) != 0)
		fatal(NULL, "cannot pass the script to gnuplot: %s",
		    strerror(errno));
	pid = start(file, ends[1]);
	close(file);
	close(ends[1]);
	while ((got = read_some(
		    ends[0], buffer_room(&picture, READ_SIZE), READ_SIZE)) > 0)
		picture.len += (size_t)got;
	close(ends[0]);
	waitpid(pid, &status, 0);
	if (status != 0 || got < 0 || picture.len == 0)
		fatal(NULL, "gnuplot failed");
	if (is_text)
		write_trimmed(out, buffer_span(&picture));
	else
		output_write(out, buffer_span(&picture));
	buffer_free(&picture);
}
