#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "alloc.h"
#include "descriptor.h"
#include "diag.h"
#include "output.h"
#include "replace.h"

enum { STANDARD_BUFFER_SIZE = 128 << 10 };

struct output standard_output;
static struct stat standard_stat;

static _Noreturn void
write_failed(struct output *out)
{
	out->next = out->start; /* or the message would flush it again */
	if (errno == EPIPE) {
		signal(SIGPIPE, SIG_DFL);
		raise(SIGPIPE);
		exit(1);
	}
	fatal(&(struct place){ .file = out->name }, "cannot write: %s",
	    strerror(errno));
}

static void
allocate(struct output *out, size_t size)
{
	out->start = out->next = xreallocarray(NULL, size + OUTPUT_ROOM, 1);
	out->limit = out->start + size;
}

/* A device, a FIFO or a descriptor of ours cannot be renamed over. */
static bool
is_written_directly(const char *path)
{
	struct stat st;

	return (stat(path, &st) == 0 && !S_ISREG(st.st_mode)) ||
	    span_starts(span_of(path), "/dev/std") ||
	    span_starts(span_of(path), "/dev/fd/") ||
	    span_starts(span_of(path), "/proc/self/fd/");
}

void
output_open_standard(const char *path)
{
	struct output *out = &standard_output;

	allocate(out, STANDARD_BUFFER_SIZE);
	out->name = "standard output";
	out->fd = STDOUT_FILENO;
	if (path != NULL && strcmp(path, "-") != 0) {
		out->name = path;
		out->fd =
		    open(is_written_directly(path) ? path : replace_begin(path),
			O_WRONLY | O_APPEND | O_CLOEXEC);
	}
	if (out->fd == -1 || fstat(out->fd, &standard_stat) != 0)
		write_failed(out);
}

void
output_open_file(struct output *out, const char *path, size_t buffer_size)
{
	allocate(out, buffer_size);
	out->fd = -1;
	out->name = path;
	out->temporary = replace_begin(path);
}

char *
output_spill(struct output *out, char *cursor)
{
	struct span bytes = span_between(out->start, cursor);
	int fd = out->fd;

	out->next = out->start;
	if (bytes.len == 0)
		return out->start;
	if (fd == -1 && (fd = open(out->temporary, O_WRONLY | O_APPEND)) == -1)
		write_failed(out);
	if (out == &standard_output && cursor >= out->limit &&
	    S_ISFIFO(standard_stat.st_mode)) {
		widen_pipe(fd);
		standard_stat.st_mode = 0; /* once is enough */
	}
	if (!write_all(fd, bytes) || (out->fd == -1 && close(fd) != 0))
		write_failed(out);
	return out->start;
}

/* Ends with room for one more byte, such as a separator. */
char *
output_copy(struct output *out, char *cursor, struct span bytes)
{
	size_t room;

	while (cursor = output_room(out, cursor),
	    bytes.len >= (room = (size_t)(out->limit + OUTPUT_ROOM - cursor))) {
		cursor = mempcpy(cursor, bytes.p, room);
		bytes = span_from(bytes, room);
	}
	return mempcpy(cursor, bytes.p, bytes.len);
}

void
output_write(struct output *out, struct span bytes)
{
	out->next = output_copy(out, out->next, bytes);
}

void
output_printf(struct output *out, const char *format, ...)
{
	va_list args;
	char *text;
	int len;

	va_start(args, format);
	len = vasprintf(&text, format, args);
	va_end(args);
	if (len < 0)
		out_of_memory();
	output_write(out, (struct span){ text, (size_t)len });
	free(text);
}

void
output_flush_standard(void)
{
	if (standard_output.next != standard_output.start)
		output_spill(&standard_output, standard_output.next);
}

void
output_close(struct output *out)
{
	output_spill(out, out->next);
	if (out->fd != -1 && close(out->fd) != 0)
		write_failed(out);
	free(out->start);
	*out = (struct output){ .fd = -1 };
}

bool
output_writes_files(void)
{
	return S_ISREG(standard_stat.st_mode) || replace_is_pending();
}

bool
output_overwrites(const struct stat *st)
{
	return S_ISREG(st->st_mode) &&
	    (replace_targets(st) ||
		(st->st_dev == standard_stat.st_dev &&
		    st->st_ino == standard_stat.st_ino));
}
