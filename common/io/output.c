#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/diag.h"
#include "io/crew.h"
#include "io/descriptor.h"
#include "io/output.h"
#include "io/replace.h"

enum { BUFFER_SIZE = 128 << 10, SHARE_SIZE = 1 << 20 };

[[noreturn]] static void
write_failed(struct output *out, const char *why)
{
	out->next = out->start; /* or the message would flush it again */
	fatal(&(struct place){ .file = out->name }, "cannot write: %s", why);
}

static void
wait_for_compressor(struct output *out)
{
	char *why = coder_wait(&out->coder, "the compressor failed");

	if (why != NULL)
		write_failed(out, why);
}

[[noreturn]] static void
call_failed(struct output *out)
{
	int error = errno;

	if (error == EPIPE && out->coder.pid != 0)
		wait_for_compressor(out);
	else if (error == EPIPE) {
		signal(SIGPIPE, SIG_DFL);
		raise(SIGPIPE);
		exit(1);
	}
	write_failed(out, strerror(error));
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

static void
start_compressor(struct output *out)
{
	const struct compression *compression = out->coder.compression;
	int file = out->fd;

	if ((out->fd = coder_start(&out->coder, COMPRESS, file)) == -1)
		write_failed(out,
		    xasprintf("cannot run %s: %s; it is in the package %s",
			compression->program, strerror(errno),
			compression->package));
	close(file);
	signal(SIGPIPE, SIG_IGN); /* its end is a failure, and must be told */
}

void
output_open(struct output *out, const char *path)
{
	*out =
	    (struct output){ .name = "standard output", .fd = STDOUT_FILENO };
	allocate(out, BUFFER_SIZE);
	if (path != NULL && strcmp(path, "-") != 0) {
		out->name = path;
		out->coder.compression = compression_by_name(path);
		out->fd =
		    open(is_written_directly(path) ? path : replace_begin(path),
			O_WRONLY | O_APPEND | O_CLOEXEC);
	}
	if (out->fd == -1 || fstat(out->fd, &out->file) != 0)
		call_failed(out);
	if (out->coder.compression != NULL)
		start_compressor(out);
}

void
output_open_share(
    struct output *out, const struct output *whole, struct turn *turn)
{
	*out = (struct output){ .fd = whole->fd,
		.name = whole->name,
		.coder = whole->coder,
		.turn = turn };
	allocate(out, SHARE_SIZE);
}

void
output_open_file(struct output *out, const char *path, size_t buffer_size)
{
	*out = (struct output){
		.fd = -1, .name = path, .temporary = replace_begin(path)
	};
	allocate(out, buffer_size);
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
		call_failed(out);
	if (out->turn != NULL)
		turn_wait(out->turn, out->ticket);
	if (!out->widened && bytes.len >= BUFFER_SIZE / 2) {
		widen_pipe(fd);
		out->widened = true;
	}
	if (!write_all(fd, bytes) || (out->fd == -1 && close(fd) != 0))
		call_failed(out);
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
output_flush(struct output *out)
{
	if (out->next != out->start)
		output_spill(out, out->next);
}

void
output_pass_turn(struct output *share)
{
	turn_wait(share->turn, share->ticket);
	output_flush(share);
	turn_pass(share->turn);
}

void
output_close(struct output *out)
{
	output_flush(out);
	if (out->turn == NULL && out->fd != -1 && close(out->fd) != 0)
		call_failed(out);
	if (out->turn == NULL && out->coder.pid != 0)
		wait_for_compressor(out);
	free(out->start);
	out->start = out->next = NULL;
}

bool
output_overwrites(const struct output *out, const struct stat *st)
{
	return S_ISREG(st->st_mode) &&
	    (replace_targets(st) ||
		(st->st_dev == out->file.st_dev &&
		    st->st_ino == out->file.st_ino));
}
