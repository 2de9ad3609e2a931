#include <sys/queue.h>

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/diag.h"
#include "io/replace.h"

enum { LINKS_MAX = 40 };

struct replacement {
	SLIST_ENTRY(replacement) next;
	char *path, *temporary;
	bool exists;
	struct stat old;
};

/* Signal handlers can be given no state. */
static SLIST_HEAD(, replacement) pending;
static const int fatal_signals[] = { SIGHUP, SIGINT, SIGQUIT, SIGTERM,
	SIGPIPE };

[[noreturn]] static void
cannot_write(const char *path)
{
	fatal(&(struct place){ .file = path }, "cannot write: %s",
	    strerror(errno));
}

static void
remove_pending(void)
{
	for (struct replacement *r = SLIST_FIRST(&pending); r != NULL;
	    r = SLIST_NEXT(r, next))
		unlink(r->temporary);
}

static void
remove_and_die(int number)
{
	remove_pending();
	signal(number, SIG_DFL);
	raise(number);
}

static void
arrange_removal(void)
{
	atexit(remove_pending);
	for (size_t i = 0; i < COUNT(fatal_signals); i++)
		if (signal(fatal_signals[i], remove_and_die) == SIG_IGN)
			signal(fatal_signals[i], SIG_IGN);
}

static void
hold_signals(sigset_t *before)
{
	sigset_t all;

	sigfillset(&all);
	pthread_sigmask(SIG_BLOCK, &all, before);
}

static int
directory_length(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash == NULL ? 0 : (int)(slash + 1 - path);
}

/* A symbolic link stays, and the file that it names is replaced. */
static char *
follow_links(const char *start)
{
	char *path = span_dup(span_of(start)), *next, target[PATH_MAX];
	ssize_t len;

	for (int i = 0;
	    i < LINKS_MAX && (len = readlink(path, target, sizeof(target))) > 0;
	    i++) {
		next = xasprintf("%.*s%.*s",
		    target[0] == '/' ? 0 : directory_length(path), path,
		    (int)len, target);
		free(path);
		path = next;
	}
	return path;
}

static mode_t
new_file_mode(void)
{
	mode_t mask = umask(0);

	umask(mask);
	return 0666 & ~mask;
}

const char *
replace_begin(const char *path)
{
	struct replacement *r = xcalloc(1, sizeof(*r));
	sigset_t before;
	int fd;

	r->path = follow_links(path);
	r->temporary = xasprintf("%.*s.%s.XXXXXX", directory_length(r->path),
	    r->path, getprogname());
	r->exists = stat(r->path, &r->old) == 0;
	if (r->exists ? access(r->path, W_OK) != 0 : errno != ENOENT)
		cannot_write(path);
	if (r->exists && !S_ISREG(r->old.st_mode))
		fatal(&(struct place){ .file = path },
		    "cannot write: not a regular file");
	if (SLIST_EMPTY(&pending))
		arrange_removal();
	hold_signals(&before);
	if ((fd = mkstemp(r->temporary)) == -1)
		cannot_write(path);
	SLIST_INSERT_HEAD(&pending, r, next);
	pthread_sigmask(SIG_SETMASK, &before, NULL);

	/* Where the old owner cannot be kept, the group may still be. */
	bool same_group = !r->exists ||
	    fchown(fd, r->old.st_uid, r->old.st_gid) == 0 ||
	    fchown(fd, (uid_t)-1, r->old.st_gid) == 0;

	fchmod(fd,
	    r->exists ? r->old.st_mode & (same_group ? 0777 : 0707) :
			new_file_mode());
	close(fd);
	return r->temporary;
}

bool
replace_is_pending(void)
{
	return !SLIST_EMPTY(&pending);
}

bool
replace_targets(const struct stat *st)
{
	for (struct replacement *r = SLIST_FIRST(&pending); r != NULL;
	    r = SLIST_NEXT(r, next))
		if (r->exists && r->old.st_dev == st->st_dev &&
		    r->old.st_ino == st->st_ino)
			return true;
	return false;
}

/* A crash must not trade the old contents for an empty file. */
static void
make_durable(const struct replacement *r)
{
	int fd = open(r->temporary, O_WRONLY);

	if (fd == -1 || fsync(fd) != 0 || close(fd) != 0)
		cannot_write(r->path);
}

void
replace_commit(void)
{
	struct replacement *r;
	sigset_t before;

	for (r = SLIST_FIRST(&pending); r != NULL; r = SLIST_NEXT(r, next))
		if (r->exists)
			make_durable(r);
	hold_signals(&before);
	while ((r = SLIST_FIRST(&pending)) != NULL) {
		if (rename(r->temporary, r->path) != 0)
			cannot_write(r->path);
		SLIST_REMOVE_HEAD(&pending, next);
		free(r->path);
		free(r->temporary);
		free(r);
	}
	pthread_sigmask(SIG_SETMASK, &before, NULL);
}
