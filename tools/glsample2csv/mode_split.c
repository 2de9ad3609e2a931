/* --split: a training file for each function, and the summary, in one pass. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <unistd.h>

#include "base/alloc.h"
#include "runs.h"
#include "training.h"

#define SUMMARY "summary"

/* Only the first files get large buffers, to bound the memory. */
enum { ROOMY_FILES = 512, ROOMY_BUFFER = 64 << 10, SMALL_BUFFER = 2 << 10 };

struct file {
	char *path;
	struct output out;
	struct table table;
	struct signature signature;
};

struct split {
	const char *directory;
	struct table_style *style;
	struct keymap files; /* by function; the summary has no name */
	struct table *summary;
	struct runs runs;
};

static void
open_file(struct split *split, struct file *file, const char *stem,
    const struct layout *layout)
{
	file->path = xasprintf("%s/%s.%s", split->directory, stem,
	    split->style->tags.separator == ',' ? "csv" : "tsv");
	output_open_file(&file->out, file->path,
	    keymap_count(&split->files) <= ROOMY_FILES ? ROOMY_BUFFER :
							 SMALL_BUFFER);
	table_open(&file->table, &file->out, split->style, layout);
}

/* Percent-encoding, which no two names share and which cannot be a path. */
static const char *
stem_of(char *stem, struct span name)
{
	bool reserved = span_is_any_case(name, SUMMARY);
	char *p = stem;

	for (size_t i = 0; i < name.len; i++) {
		char c = name.p[i];

		if ((is_letter(c) || is_digit(c) || c == '_') &&
		    !(reserved && i == 0))
			*p++ = c;
		else
			p += snprintf(p, 4, "%%%02X", (unsigned char)c);
	}
	*p = '\0';
	return stem;
}

static void
open_split(struct run *run)
{
	struct split *split = run->state;
	struct file *summary =
	    keymap_get(&split->files, NO_SPAN, sizeof(*summary), NULL);

	split->directory = ((struct settings *)run->settings)->directory;
	split->style = &run->style;
	if (mkdir(split->directory, 0777) != 0 && errno != EEXIST)
		fatal(&(struct place){ .file = split->directory },
		    "cannot create: %s", strerror(errno));
	open_file(split, summary, SUMMARY, &gl_runs_layout);
	split->summary = &summary->table;
}

static void
take(struct run *run, struct batch *batch)
{
	const struct sample *s = batch->records, *end = s + batch->count;
	struct split *split = run->state;
	char stem[3 * NAME_SIZE];

	for (; s < end; s++) {
		size_t width = training_width(batch, s);
		struct file *file;

		if (width == 0)
			continue;
		file = keymap_get(
		    &split->files, function_of(s), sizeof(*file), NULL);
		if (file->path == NULL) {
			open_file(split, file, stem_of(stem, function_of(s)),
			    &gl_training_layout);
			training_columns(&file->table, &file->signature, s);
		}
		if (training_keeps_signature(&file->signature, batch, s)) {
			training_write(&file->table, s);
			runs_add(&split->runs, split->summary, s, width);
		}
	}
}

/* A split's file is known by its name or, for an odd function, its header. */
static bool
is_from_a_split(DIR *dir, const char *name)
{
	char start[sizeof("power")] = "";
	bool is_training;
	int fd;

	if (fnmatch("@(?([ew])gl[A-Z]*([A-Za-z0-9_])|NULL%2F0|" SUMMARY
		    ").[ct]sv",
		name, FNM_EXTMATCH) == 0)
		return true;
	if (fnmatch("+([A-Za-z0-9_%]).[ct]sv", name, FNM_EXTMATCH) != 0 ||
	    /* NOLINTNEXTLINE(*StdCLibraryFunctions): dir is open */
	    (fd = openat(dirfd(dir), name, O_RDONLY | O_NONBLOCK)) == -1)
		return false;
	is_training = read(fd, start, sizeof(start) - 1) > 0 &&
	    strcmp(start, "power") == 0;
	close(fd);
	return is_training;
}

/* Files of two dumps side by side would be taken for one's. */
static void
refuse_mixture(const struct split *split, const struct keymap *written)
{
	DIR *dir = opendir(split->directory);
	const struct dirent *entry;

	while (dir != NULL && (entry = readdir(dir)) != NULL)
		if (keymap_find(written, span_of(entry->d_name)) == NULL &&
		    is_from_a_split(dir, entry->d_name)) {
			failure(&(struct place){ .file = split->directory },
			    "%s is from another split, and this one would not "
			    "replace it; nothing was changed: empty the "
			    "directory, or name a new one",
			    quote(span_of(entry->d_name)));
			break;
		}
	if (dir != NULL)
		closedir(dir);
}

static void
close_split(struct run *run)
{
	struct split *split = run->state;
	struct keymap written = {};
	struct file *file;

	runs_end(&split->runs, split->summary);
	KEYMAP_FOREACH (file, &split->files) {
		table_close(&file->table);
		output_close(&file->out);
		keymap_get(&written, span_of(basename(file->path)), 0, NULL);
		free(file->path);
	}
	if (diag_status() == 0)
		refuse_mixture(split, &written);
	keymap_free(&written);
	keymap_free(&split->files);
}

const struct mode split_mode = { .traits = TRAINS,
	.lacks = OUTPUT_TRAIT,
	.state_size = sizeof(struct split),
	.open = open_split,
	.take = take,
	.close = close_split };
