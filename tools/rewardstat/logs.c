#include <errno.h>
#include <fts.h>

#include "base/alloc.h"
#include "base/keymap.h"
#include "io/input.h"
#include "logs.h"

#define REWARD_LOG "reward_records_"
#define ERROR_LOG "error_log_"
#define AFTER_PROGRAM "_train_env_"

static struct span
base_name(struct span path)
{
	const char *slash = memrchr(path.p, '/', path.len);

	return slash != NULL ? span_between(slash + 1, span_end(path)) : path;
}

/* The path less any suffix of compression. */
static struct span
plain_name(const char *path)
{
	const struct compression *compression = compression_by_name(path);

	return (struct span){ path,
		strlen(path) -
		    (compression != NULL ? strlen(compression->suffix) : 0) };
}

bool
is_monitor(const char *path)
{
	return span_ends(plain_name(path), "monitor.csv");
}

bool
is_error_log(struct span path)
{
	return span_starts(base_name(path), ERROR_LOG);
}

/* Whether the two lie side by side, and are the same worker's. */
static bool
is_error_log_of(const char *error_log, const char *reward_log)
{
	struct span a = base_name(plain_name(error_log));
	struct span b = base_name(plain_name(reward_log));

	return span_equal(span_between(error_log, a.p),
		   span_between(reward_log, b.p)) &&
	    span_take(&a, ERROR_LOG) && span_take(&b, REWARD_LOG) &&
	    span_equal(a, b);
}

struct span
program_of(struct span path)
{
	struct span name = base_name(path);

	if (span_take(&name, REWARD_LOG) || span_take(&name, ERROR_LOG))
		for (; name.len > 0; name.len--)
			if (span_ends(name, AFTER_PROGRAM))
				return (struct span){ name.p,
					name.len - strlen(AFTER_PROGRAM) };
	return NO_SPAN;
}

static void
add_file(struct logs *logs, const char *path, bool counts_aborted)
{
	char *copy = span_dup(span_of(path));

	logs->files = grow(
	    logs->files, logs->count, &logs->capacity, sizeof(*logs->files));
	logs->files[logs->count++] =
	    (struct log_file){ copy, copy, logs->run_count, counts_aborted };
}

static int
compare_names(const FTSENT **a, const FTSENT **b)
{
	return strverscmp((*a)->fts_name, (*b)->fts_name);
}

static bool
is_wanted(const FTSENT *entry, bool with_error_logs)
{
	struct span name = plain_name(entry->fts_path);

	if (entry->fts_info != FTS_F && entry->fts_info != FTS_SLNONE)
		return false;
	if (is_error_log(name))
		return with_error_logs && span_ends(name, ".txt") &&
		    entry->fts_statp->st_size > 0;
	return is_monitor(entry->fts_path) ||
	    (span_ends(name, ".txt") && program_of(name).len > 0);
}

/* A link such as "latest", or a compressed copy, repeats a log. */
static bool
is_first_visit(struct keymap *visited, const FTSENT *entry)
{
	uint64_t key[] = { entry->fts_statp->st_dev, entry->fts_statp->st_ino };
	bool fresh;

	keymap_get(visited, plain_name(entry->fts_path), 0, &fresh);
	if (fresh)
		keymap_get(visited,
		    (struct span){ (const char *)key, sizeof(key) }, 0, &fresh);
	return fresh;
}

static void
walk(struct logs *logs, const char *directory, bool with_error_logs)
{
	char *roots[] = { (char *)directory, NULL };
	FTS *tree = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, compare_names);
	struct keymap visited = {};
	FTSENT *entry;

	if (tree == NULL)
		out_of_memory();
	while ((entry = fts_read(tree)) != NULL)
		if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR ||
		    entry->fts_info == FTS_NS)
			failure(&(struct place){ .file = entry->fts_path },
			    "cannot read: %s", strerror(entry->fts_errno));
		else if (is_wanted(entry, with_error_logs) &&
		    is_first_visit(&visited, entry))
			add_file(logs, entry->fts_path, with_error_logs);
	if (errno != 0)
		failure(&(struct place){ .file = directory }, "cannot read: %s",
		    strerror(errno));
	else if (keymap_count(&visited) == 0)
		failure(&(struct place){ .file = directory },
		    "the directory holds no reward_records_*_train_env_*.txt "
		    "and no *monitor.csv");
	keymap_free(&visited);
	fts_close(tree);
}

/* An error_log's episodes belong to the reward log that sorts after it. */
static void
pair_error_logs(struct log_file *files, size_t count)
{
	for (size_t i = 0; i < count; i++)
		for (size_t j = i + 1;
		    j < count && is_error_log(span_of(files[i].source)); j++)
			if (is_error_log_of(files[i].path, files[j].path))
				files[i].source = files[j].path;
}

static void
add_run(struct logs *logs, const char *operand, bool with_error_logs)
{
	struct span name = span_of(operand);
	size_t first = logs->count;
	struct stat st;

	if (strcmp(operand, "-") != 0 && stat(operand, &st) == 0 &&
	    S_ISDIR(st.st_mode))
		walk(logs, operand, with_error_logs);
	else
		add_file(logs, operand, false);
	if (logs->count > first)
		pair_error_logs(logs->files + first, logs->count - first);
	while (name.len > 1 && span_last(name) == '/')
		name.len--;
	logs->runs[logs->run_count++] =
	    (struct logged_run){ span_dup(name), first, logs->count - first };
}

struct logs
logs_find(char *const *operands, size_t count, bool with_error_logs)
{
	struct logs logs = { .runs = xcalloc(count, sizeof(*logs.runs)) };

	for (size_t i = 0; i < count; i++)
		add_run(&logs, operands[i], with_error_logs);
	logs.paths = xcalloc(logs.count + 1, sizeof(*logs.paths));
	for (size_t i = 0; i < logs.count; i++)
		logs.paths[i] = logs.files[i].path;
	return logs;
}

void
logs_free(struct logs *logs)
{
	while (logs->count > 0)
		free(logs->paths[--logs->count]);
	while (logs->run_count > 0)
		free(logs->runs[--logs->run_count].name);
	free(logs->files);
	free(logs->paths);
	free(logs->runs);
}
