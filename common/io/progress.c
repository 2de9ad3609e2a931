#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "io/descriptor.h"
#include "io/progress.h"

static constexpr double MIB = 1024.0 * 1024.0;

static double
now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* 0 unless every operand is a regular file. */
static uint64_t
total_size(char *const *operands, size_t count)
{
	uint64_t total = 0;
	struct stat st;

	for (size_t i = 0; i < count; i++) {
		if (!input_stat(operands[i], &st) || !S_ISREG(st.st_mode))
			return 0;
		total += (uint64_t)st.st_size;
	}
	return total;
}

static void
draw(struct progress *progress)
{
	double elapsed = now() - progress->start;
	double mib = (double)progress->bytes / MIB;

	if (progress->operands != NULL)
		progress->total =
		    total_size(progress->operands, progress->count);
	progress->operands = NULL;
	progress_erase(progress);
	fprintf(stderr, "%s: %.1f MiB, %.1f MiB/s", getprogname(), mib,
	    mib / elapsed);
	if (progress->stored > 0 && progress->total >= progress->stored)
		fprintf(stderr, ", %.0f s left",
		    elapsed * (double)(progress->total - progress->stored) /
			(double)progress->stored);
	if (!progress->terminal)
		fputc('\n', stderr);
	fflush(stderr);
	progress->drawn = progress->terminal;
	progress->due = now() + (progress->terminal ? 0.25 : 2);
}

void
progress_start(
    struct progress *progress, bool asked, char *const *operands, size_t count)
{
	progress->asked = asked;
	progress->terminal = isatty(STDERR_FILENO);
	progress->on = asked || (progress->terminal && !isatty(STDOUT_FILENO));
	progress->start = now();
	progress->due = progress->start + (asked ? 0.25 : 2);
	progress->operands = operands;
	progress->count = count;
}

void
progress_advance(struct progress *progress, uint64_t bytes, uint64_t stored)
{
	if (!progress->on)
		return;
	flockfile(stderr); /* any thread may be reading */
	progress->bytes += bytes;
	progress->stored += stored;
	if (now() >= progress->due)
		draw(progress);
	funlockfile(stderr);
}

void
progress_erase(struct progress *progress)
{
	if (progress->drawn)
		fputs("\r\033[K", stderr);
	progress->drawn = false;
}

void
progress_finish(struct progress *progress)
{
	progress_erase(progress);
	if (progress->asked) {
		progress->terminal = false;
		draw(progress);
	}
	fflush(stderr);
}
