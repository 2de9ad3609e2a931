/* --split: a training file for each function, and the summary, in one pass. */
#include <errno.h>
#include <stdio.h>
#include <strings.h>

#include "alloc.h"
#include "keymap.h"
#include "runs.h"
#include "training.h"

#define SUMMARY "summary"

/* The first files get buffers that make writes rare; a flood of names not. */
enum { ROOMY_FILES = 512, ROOMY_BUFFER = 64 << 10, SMALL_BUFFER = 2 << 10 };

struct file {
	struct output out;
	struct table table;
};

const char *split_directory;
static struct keymap files; /* by path */

static struct file *
open_file(const char *stem)
{
	char *path = xasprintf("%s/%s.%s", split_directory, stem,
	    table_style.separator == ',' ? "csv" : "tsv");
	struct file *file =
	    keymap_get(&files, span_of(path), sizeof(*file), NULL);

	output_open_file(&file->out, keymap_key(file).p,
	    keymap_count(&files) <= ROOMY_FILES ? ROOMY_BUFFER : SMALL_BUFFER);
	free(path);
	return file;
}

/* Percent-encoding, which no two names share and which cannot be a path. */
static struct file *
open_function_file(const struct function *function)
{
	struct span name = function_name(function);
	bool reserved = strcasecmp(name.p, SUMMARY) == 0;
	char *stem = xcalloc(name.len + 1, 3), *p = stem;
	struct file *file;

	for (size_t i = 0; i < name.len; i++) {
		char c = name.p[i];

		if ((is_letter(c) || is_digit(c) || c == '_') &&
		    !(reserved && i == 0))
			*p++ = c;
		else
			p += snprintf(p, 4, "%%%02X", (unsigned char)c);
	}
	file = open_file(stem);
	table_open(&file->table, &file->out, "power");
	training_columns(&file->table, function);
	free(stem);
	return file;
}

static void
begin(void)
{
	if (mkdir(split_directory, 0777) != 0 && errno != EEXIST)
		fatal(&(struct place){ .file = split_directory },
		    "cannot create: %s", strerror(errno));
	runs_open(&open_file(SUMMARY)->out);
}

static void
take(struct function *function, const struct sample *sample)
{
	size_t width = training_width(function, sample);

	if (width == 0 || !training_keeps_signature(function, sample))
		return;
	if (function->state == NULL)
		function->state = open_function_file(function);
	training_write(
	    &((struct file *)function->state)->table, function, sample);
	runs_add(function, width);
}

static void
end(void)
{
	struct file *file;

	runs_close();
	KEYMAP_FOREACH (file, &files) {
		table_close(&file->table);
		output_close(&file->out);
	}
}

const struct mode split_mode = { true, begin, take, end };
