#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "base/alloc.h"
#include "io/descriptor.h"
#include "io/input.h"
#include "io/output.h"
#include "io/progress.h"

enum { READ_SIZE = 128 << 10, CODER_PATIENCE_MS = 50 };

void
input_reject(struct input *in, const char *format, ...)
{
	struct place at = input_place(in, 0);
	char text[1024];
	va_list args;

	va_start(args, format);
	vsnprintf(text, sizeof(text), format, args);
	va_end(args);
	if (!in->failed)
		failure(&at, "%s", text);
	in->failed = in->rejected = in->ended = true;
	in->next = in->end;
	in->window = NULL;
}

/* Unlike a rejection, this leaves what was read to be used. */
static void
read_failed(struct input *in, const char *what, const char *why)
{
	struct place at = input_place(in, 0);

	failure(&at, "%s: %s", what, why);
	in->failed = true;
}

static void
check_end(struct input *in)
{
	struct stat st;
	char *why;

	if (in->coder.pid != 0 &&
	    (why = coder_wait(&in->coder, "could not decompress it")) != NULL) {
		read_failed(in, in->coder.compression->program, why);
		free(why);
	}
	if (in->offset < input_size(in) && fstat(in->fd, &st) == 0 &&
	    st.st_size < in->size)
		read_failed(in, "cannot read", "the file shrank meanwhile");
}

/* Whatever has been read so far must not wait along with us. */
static void
prepare_to_wait(const struct input *in)
{
	if (input_sync(in) && in->pending != NULL)
		output_flush(in->pending);
}

/* Moves the unread bytes to the front of the buffer, with room for a read. */
static void
make_room(struct input *in)
{
	size_t len = input_unread(in).len;
	size_t at = (size_t)(in->next - in->buffer.data);

	in->buffer.len = len;
	buffer_room(&in->buffer, CACHE_LINE + READ_SIZE);
	in->next = input_aligned(in, in->offset - len, in->buffer.data);
	if (in->next != in->buffer.data + at)
		memmove(in->next, in->buffer.data + at, len);
	in->end = in->next + len;
}

void
input_reach(struct input *in, uint64_t offset)
{
	uint64_t before = in->stored;
	off_t position;

	if ((in->offset = offset) <= in->furthest)
		return;
	if (in->furthest < READ_SIZE && offset >= READ_SIZE && !in->regular)
		widen_pipe(in->fd);
	if (in->coder.compression == NULL)
		in->stored = offset;
	else if ((position = lseek(in->file, 0, SEEK_CUR)) != -1)
		in->stored = (uint64_t)position;
	if (in->progress != NULL)
		progress_advance(
		    in->progress, offset - in->furthest, in->stored - before);
	in->furthest = offset;
}

bool
input_more(struct input *in)
{
	ssize_t got;

	if (in->ended)
		return false;
	make_room(in);
	if (!in->regular &&
	    !is_readable(in->fd, in->coder.pid != 0 ? CODER_PATIENCE_MS : 0))
		prepare_to_wait(in);
	if ((got = read_some(in->fd, in->end, READ_SIZE)) > 0) {
		in->end += got;
		input_reach(in, in->offset + (uint64_t)got);
	} else if (got == 0)
		check_end(in);
	else
		read_failed(in, "cannot read", strerror(errno));
	memset(in->end, 0, SIMD_PAD);
	in->ended = got <= 0;
	return !in->ended;
}

void
input_put_back(struct input *in, struct span bytes)
{
	buffer_set(&in->buffer, bytes);
	in->next = in->buffer.data;
	in->end = memset(in->next + bytes.len, 0, SIMD_PAD);
	in->window = NULL;
	in->ended = false;
}

uint64_t
input_size(const struct input *in)
{
	return in->regular && in->size > in->origin ?
	    (uint64_t)(in->size - in->origin) :
	    0;
}

bool
input_peek_at(const struct input *in, uint64_t offset, void *bytes, size_t len)
{
	return offset < input_size(in) &&
	    pread(in->fd, bytes, len, in->origin + (off_t)offset) ==
	    (ssize_t)len;
}

void
input_seek(struct input *in, uint64_t offset)
{
	lseek(in->fd, in->origin + (off_t)offset, SEEK_SET);
	input_put_back(in, NO_SPAN);
	in->offset = offset;
}

static bool
open_file(struct input *in, const char *path)
{
	bool standard = strcmp(path, "-") == 0;
	struct stat st;

	if (!input_stat(path, &st))
		return false;
	if (S_ISDIR(st.st_mode)) {
		errno = EISDIR;
		return false;
	}
	/* Opening a FIFO can block, and a stream can be named twice. */
	if (standard || !S_ISREG(st.st_mode))
		prepare_to_wait(in);
	in->fd = in->file =
	    standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
	in->coder.compression = compression_by_name(path);
	in->regular = S_ISREG(st.st_mode) && in->coder.compression == NULL;
	in->size = st.st_size;
	if (standard && in->regular)
		in->origin = lseek(in->fd, 0, SEEK_CUR);
	return in->fd != -1;
}

/* Waits for more only while the bytes could still become a magic number. */
static void
check_start(struct input *in)
{
	const struct compression *packed;

	if (!input_want(in, 1)) {
		if (!in->may_be_empty)
			input_reject(in, "empty input");
		return;
	}
	while ((packed = compression_by_start(input_unread(in))) != NULL &&
	    input_unread(in).len < packed->magic.len)
		if (!input_more(in))
			return;
	if (packed != NULL)
		input_reject(in,
		    "compressed with %s; pipe it through '%s -dc' or name the "
		    "file *%s",
		    packed->program, packed->program, packed->suffix);
}

bool
input_open(struct input *in)
{
	in->fd = in->file = -1;
	input_put_back(in, NO_SPAN);
	if (!open_file(in, in->place.file))
		input_reject(in, "cannot read: %s", strerror(errno));
	else if (in->coder.compression != NULL &&
	    (in->fd = coder_start(&in->coder, DECOMPRESS, in->file)) == -1)
		input_reject(in, "cannot run %s: %s; it is in the package %s",
		    in->coder.compression->program, strerror(errno),
		    in->coder.compression->package);
	else
		check_start(in);
	return input_unread(in).len > 0;
}

void
input_close(struct input *in)
{
	if (in->coder.pid != 0) {
		kill(in->coder.pid, SIGKILL);
		free(coder_wait(&in->coder, ""));
	}
	if (in->fd != in->file && in->fd != -1)
		close(in->fd);
	if (in->file > STDIN_FILENO)
		close(in->file);
}
