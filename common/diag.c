#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <vis.h>

#include "diag.h"
#include "output.h"
#include "progress.h"

enum {
	QUOTE_MAX = 60,
	TEXT_MAX = 1024,
	KINDS_MAX = 64,
	SHOWN_MAX = 5, /* different messages of one kind, for each input */
};

/* Damage with one format string is of one kind. */
static struct kind {
	const char *format;
	const char *file;
	char last[TEXT_MAX];
	unsigned shown;
	uint64_t hidden;
} kinds[KINDS_MAX];
static size_t kind_count;
static bool damaged, failed, keep_going;

/* vis(3) would mangle UTF-8, so only a name's control bytes go through it. */
static void
print_file_name(const char *name)
{
	char escaped[8];

	for (; *name != '\0'; name++) {
		if ((unsigned char)*name >= ' ' && *name != 0x7f) {
			fputc(*name, stderr);
			continue;
		}
		vis(escaped, *name, VIS_OCTAL | VIS_TAB | VIS_NL, 0);
		fputs(escaped, stderr);
	}
}

static void
print_message(const struct place *at, const char *text)
{
	output_flush_standard();
	progress_erase();
	fprintf(stderr, "%s: ", getprogname());
	if (at != NULL && at->file != NULL) {
		print_file_name(at->file);
		if (at->record != 0)
			fprintf(stderr,
			    ": record %" PRIu64 " (byte %" PRIu64 ")",
			    at->record, at->byte);
		else if (at->line != 0)
			fprintf(stderr, ":%" PRIu64, at->line);
		fputs(": ", stderr);
	}
	fprintf(stderr, "%s\n", text);
}

static void __attribute__((format(printf, 2, 0)))
print_formatted(const struct place *at, const char *format, va_list args)
{
	char text[TEXT_MAX];

	vsnprintf(text, sizeof(text), format, args);
	print_message(at, text);
}

static struct kind *
kind_of(const char *format, const char *file)
{
	for (size_t i = 0; i < kind_count; i++)
		if (kinds[i].format == format && kinds[i].file == file)
			return &kinds[i];
	if (kind_count == KINDS_MAX)
		diag_report_repeats();
	kinds[kind_count] = (struct kind){ .format = format, .file = file };
	return &kinds[kind_count++];
}

static void __attribute__((format(printf, 3, 0))) report_damage(
    const char *name, const struct place *at, const char *format, va_list args)
{
	struct kind *kind = kind_of(name, at != NULL ? at->file : NULL);
	char text[TEXT_MAX];

	damaged = true;
	if (kind->shown == SHOWN_MAX) {
		kind->hidden++;
		return;
	}
	vsnprintf(text, sizeof(text), format, args);
	if (strcmp(text, kind->last) == 0) {
		kind->hidden++;
		return;
	}
	strlcpy(kind->last, text, sizeof(kind->last));
	kind->shown++;
	print_message(at, text);
}

void
damage(const struct place *at, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	report_damage(format, at, format, args);
	va_end(args);
}

void
damage_of_kind(
    const char *kind, const struct place *at, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	report_damage(kind, at, format, args);
	va_end(args);
}

void
diag_report_repeats(void)
{
	char text[TEXT_MAX + 64];

	for (size_t i = 0; i < kind_count; i++) {
		if (kinds[i].hidden == 0)
			continue;
		snprintf(text, sizeof(text), "%" PRIu64 " more like this: %s",
		    kinds[i].hidden, kinds[i].last);
		print_message(&(struct place){ .file = kinds[i].file }, text);
	}
	kind_count = 0;
}

void
failure(const struct place *at, const char *format, ...)
{
	va_list args;

	failed = true;
	va_start(args, format);
	print_formatted(at, format, args);
	va_end(args);
}

void
fatal(const struct place *at, const char *format, ...)
{
	va_list args;

	diag_report_repeats();
	va_start(args, format);
	print_formatted(at, format, args);
	va_end(args);
	exit(1);
}

void
usage_error(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	print_formatted(NULL, format, args);
	va_end(args);
	exit(2);
}

const char *
quote(struct span value)
{
	static char ring[8][4 * QUOTE_MAX + 8];
	static unsigned turn;
	char *text = ring[turn++ % COUNT(ring)], *p = text;

	*p++ = '\'';
	for (size_t i = 0; i < value.len && i < QUOTE_MAX; i++)
		p = vis(p, (unsigned char)value.p[i],
		    VIS_OCTAL | VIS_TAB | VIS_NL, 0);
	strlcpy(p, value.len > QUOTE_MAX ? "'..." : "'", 5);
	return text;
}

void
diag_keep_going(void)
{
	keep_going = true;
}

int
diag_status(void)
{
	return failed || (damaged && !keep_going);
}
