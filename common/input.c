#include <sys/stat.h>

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "alloc.h"
#include "decompress.h"
#include "descriptor.h"
#include "input.h"
#include "output.h"
#include "progress.h"
#include "readahead.h"
#include "simd.h"

enum {
	BLOCK_SIZE = 256 << 10,
	READAHEAD_AFTER = 1 << 20, /* a short read never pays for a thread */
	READAHEAD_LEFT = 12 << 20,
};

/* The last input's buffer, which many small files need not fault in anew. */
static char *spare_buffer;

void
input_reject(struct input *in, const char *format, ...)
{
	char text[1024];
	va_list args;

	va_start(args, format);
	vsnprintf(text, sizeof(text), format, args);
	va_end(args);
	if (!in->failed)
		failure(&(struct place){ .file = in->place.file }, "%s", text);
	in->failed = in->rejected = in->ended = true;
	in->next = in->end;
	in->window = NULL;
	in->marks = 0;
}

/* Unlike a rejection, this leaves what was read to be used. */
static void
read_failed(struct input *in, const char *what, const char *why)
{
	failure(&(struct place){ .file = in->place.file }, "%s: %s", what, why);
	in->failed = true;
}

static void
check_end(struct input *in)
{
	struct stat st;

	if (in->decompressor != 0 && !decompress_wait(in->decompressor))
		read_failed(
		    in, in->compression->program, "could not decompress it");
	in->decompressor = 0;
	if (in->offset < input_size(in) && fstat(in->fd, &st) == 0 &&
	    st.st_size < in->size)
		read_failed(in, "cannot read", "the file shrank meanwhile");
}

static void
stop_reading_ahead(struct input *in)
{
	if (in->ahead == NULL)
		return;
	readahead_stop(in->ahead);
	in->ahead = NULL;
	lseek(in->fd, in->origin + (off_t)in->offset, SEEK_SET);
}

/* Moves the unread bytes to the front of our own buffer, leaving room. */
static void
make_room(struct input *in)
{
	size_t len = input_unread(in).len;
	char *old = NULL;

	if (len > in->capacity - BLOCK_SIZE / 2) {
		old = in->buffer;
		in->capacity = 2 * len + BLOCK_SIZE;
		in->buffer = xreallocarray(NULL, in->capacity + SIMD_PAD, 1);
	}
	if (in->next != in->buffer)
		memmove(in->buffer, in->next, len);
	in->next = in->buffer;
	in->end = in->buffer + len;
	free(old);
}

static ssize_t
read_block(struct input *in)
{
	size_t room;

	make_room(in);
	stop_reading_ahead(in);
	if (!in->regular && read_would_block(in->fd)) {
		if (in->before_waiting != NULL)
			in->before_waiting(in->context);
		output_flush_standard();
	}
	room = in->capacity - input_unread(in).len;
	return read_some(
	    in->fd, in->end, room < BLOCK_SIZE ? room : BLOCK_SIZE);
}

static ssize_t
take_block(struct input *in)
{
	struct span unread = input_unread(in);
	ssize_t len = readahead_next(in->ahead, &in->end);

	in->next = memcpy(in->end - unread.len, unread.p, unread.len);
	readahead_release(in->ahead);
	return len;
}

static void
count_bytes(struct input *in, uint64_t bytes)
{
	uint64_t before = in->stored;
	off_t position;

	if (in->offset < BLOCK_SIZE && in->offset + bytes >= BLOCK_SIZE &&
	    !in->regular)
		widen_pipe(in->fd);
	in->offset += bytes;
	if (in->compression == NULL)
		in->stored = in->offset;
	else if ((position = lseek(in->file, 0, SEEK_CUR)) != -1)
		in->stored = (uint64_t)position;
	progress_advance(bytes, in->stored - before);
}

bool
input_more(struct input *in)
{
	bool fits = input_unread(in).len <= READAHEAD_HEADROOM;
	ssize_t got;

	if (in->ended)
		return false;
	if (in->ahead == NULL && fits && in->offset >= READAHEAD_AFTER &&
	    in->offset + READAHEAD_LEFT < input_size(in))
		in->ahead =
		    readahead_start(in->fd, in->origin + (off_t)in->offset);
	got = in->ahead != NULL && fits ? take_block(in) : read_block(in);
	if (got > 0) {
		in->end += got;
		count_bytes(in, (uint64_t)got);
	} else if (got == 0)
		check_end(in);
	else
		read_failed(in, "cannot read", strerror(errno));
	memset(in->end, 0, SIMD_PAD);
	in->ended = got <= 0;
	return !in->ended;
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
	stop_reading_ahead(in);
	lseek(in->fd, in->origin + (off_t)offset, SEEK_SET);
	in->next = in->end = in->buffer;
	in->offset = offset;
	in->ended = false;
}

bool
input_stat(const char *path, struct stat *st)
{
	if ((strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, st) :
				      stat(path, st)) != 0)
		return false;
	if (output_overwrites(st))
		usage_error(
		    "%s is both an input and the output", quote(span_of(path)));
	return true;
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
	if (S_ISFIFO(st.st_mode))
		output_flush_standard(); /* opening it can block */
	in->fd = in->file =
	    standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
	in->compression = compression_by_name(path);
	in->regular = S_ISREG(st.st_mode) && in->compression == NULL;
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

static void
close_input(struct input *in)
{
	stop_reading_ahead(in);
	if (in->decompressor != 0) {
		kill(in->decompressor, SIGKILL);
		decompress_wait(in->decompressor);
	}
	if (in->fd != in->file && in->fd != -1)
		close(in->fd);
	if (in->file > STDIN_FILENO)
		close(in->file);
	if (spare_buffer == NULL && in->capacity == BLOCK_SIZE)
		spare_buffer = in->buffer;
	else
		free(in->buffer);
	diag_report_repeats();
}

void
input_read(const char *path, input_reader *reader)
{
	struct input in = {
		.place.file = path, .fd = -1, .file = -1, .capacity = BLOCK_SIZE
	};

	in.buffer = spare_buffer != NULL ?
	    spare_buffer :
	    xreallocarray(NULL, BLOCK_SIZE + SIMD_PAD, 1);
	spare_buffer = NULL;
	in.next = in.end = in.buffer;
	if (!open_file(&in, path))
		input_reject(&in, "cannot read: %s", strerror(errno));
	else if (in.compression != NULL &&
	    (in.fd = decompress_start(
		 in.compression, in.file, &in.decompressor)) == -1)
		input_reject(&in, "cannot run %s: %s; it is in the package %s",
		    in.compression->program, strerror(errno),
		    in.compression->package);
	else
		check_start(&in);
	if (input_unread(&in).len > 0)
		reader(&in);
	close_input(&in);
}
