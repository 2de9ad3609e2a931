#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <vis.h>

#include "base/diag.h"

enum {
	TEXT_MAX = 1024,
	KINDS_MAX = 64,
	SHOWN_MAX = 5, /* different messages of one kind, for each input */
};

/* Damage with one format string is of one kind. */
struct kind {
	const char *format;
	const char *file;
	char last[TEXT_MAX];
	unsigned shown;
	uint64_t hidden;
};

/* Like standard error and the exit status, this belongs to the process. */
static struct {
	struct diag_policy policy;
	struct kind kinds[KINDS_MAX];
	size_t kind_count;
	bool damaged, failed;
} diag;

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
	flockfile(stderr);
	if (diag.policy.before_message != NULL)
		diag.policy.before_message(diag.policy.context);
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
	funlockfile(stderr);
}

[[gnu::format(printf, 2, 0)]] static void
print_formatted(const struct place *at, const char *format, va_list args)
{
	char text[TEXT_MAX];

	vsnprintf(text, sizeof(text), format, args);
	print_message(at, text);
}

static struct kind *
kind_of(const char *format, const char *file)
{
	for (size_t i = 0; i < diag.kind_count; i++)
		if (diag.kinds[i].format == format &&
		    diag.kinds[i].file == file)
			return &diag.kinds[i];
	if (diag.kind_count == KINDS_MAX)
		diag_report_repeats();
	diag.kinds[diag.kind_count] =
	    (struct kind){ .format = format, .file = file };
	return &diag.kinds[diag.kind_count++];
}

[[gnu::format(printf, 3, 0)]] static void
report_damage(
    const char *name, const struct place *at, const char *format, va_list args)
{
	struct kind *kind;
	char text[TEXT_MAX];

	if (!gate_opens(at))
		return;
	kind = kind_of(name, at != NULL ? at->file : NULL);
	diag.damaged = true;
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

	for (size_t i = 0; i < diag.kind_count; i++) {
		if (diag.kinds[i].hidden == 0)
			continue;
		snprintf(text, sizeof(text), "%" PRIu64 " more like this: %s",
		    diag.kinds[i].hidden, diag.kinds[i].last);
		print_message(
		    &(struct place){ .file = diag.kinds[i].file }, text);
	}
	diag.kind_count = 0;
}

void
failure(const struct place *at, const char *format, ...)
{
	va_list args;

	if (!gate_opens(at))
		return;
	diag.failed = true;
	va_start(args, format);
	print_formatted(at, format, args);
	va_end(args);
}

void
fatal(const struct place *at, const char *format, ...)
{
	va_list args;

	gate_opens(at);
	diag_report_repeats();
	diag.failed = true;
	va_start(args, format);
	print_formatted(at, format, args);
	va_end(args);
	exit(diag_status());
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
quote_into(char *text, struct span value)
{
	char *p = text;

	*p++ = '\'';
	for (size_t i = 0; i < value.len && i < QUOTE_MAX; i++)
		p = vis(p, (unsigned char)value.p[i],
		    VIS_OCTAL | VIS_TAB | VIS_NL, 0);
	strlcpy(p, value.len > QUOTE_MAX ? "'..." : "'", 5);
	return text;
}

void
diag_set_policy(struct diag_policy policy)
{
	diag.policy = policy;
}

int
diag_status(void)
{
	if (!diag.failed && (!diag.damaged || diag.policy.keep_going))
		return 0;
	return diag.policy.failure_status > 0 ? diag.policy.failure_status : 1;
}
