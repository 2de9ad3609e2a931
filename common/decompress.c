#include <sys/wait.h>

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <unistd.h>

#include "decompress.h"

static const struct compression compressions[] = {
	{ ".gz", "gzip", "gzip", { "\x1f\x8b", 2 } },
	{ ".xz", "xz", "xz-utils", { "\xfd\x37\x7a\x58\x5a", 5 } },
	{ ".zst", "zstd", "zstd", { "\x28\xb5\x2f\xfd", 4 } },
	{ ".bz2", "bzip2", "bzip2", { "BZh", 3 } },
};

const struct compression *
compression_by_name(const char *path)
{
	for (size_t i = 0; i < COUNT(compressions); i++)
		if (span_ends(span_of(path), compressions[i].suffix))
			return &compressions[i];
	return NULL;
}

const struct compression *
compression_by_start(struct span start)
{
	for (size_t i = 0; i < COUNT(compressions); i++) {
		struct span magic = compressions[i].magic;

		if (memcmp(start.p, magic.p,
			start.len < magic.len ? start.len : magic.len) == 0)
			return &compressions[i];
	}
	return NULL;
}

int
decompress_start(const struct compression *compression, int file, pid_t *pid)
{
	char *const argv[] = { (char *)compression->program, "-dc", NULL };
	posix_spawn_file_actions_t actions;
	int ends[2], error;

	if (pipe2(ends, O_CLOEXEC) != 0)
		return -1;
	signal(SIGCHLD, SIG_DFL); /* if ignored, the exit status is lost */
	posix_spawn_file_actions_init(&actions);
	if ((error = posix_spawn_file_actions_adddup2(
		 &actions, file, STDIN_FILENO)) == 0 &&
	    (error = posix_spawn_file_actions_adddup2(
		 &actions, ends[1], STDOUT_FILENO)) == 0)
		error =
		    posix_spawnp(pid, argv[0], &actions, NULL, argv, environ);
	posix_spawn_file_actions_destroy(&actions);
	close(ends[1]);
	if (error == 0)
		return ends[0];
	close(ends[0]);
	errno = error;
	return -1;
}

bool
decompress_wait(pid_t pid)
{
	int status;

	return waitpid(pid, &status, 0) == pid && status == 0;
}
