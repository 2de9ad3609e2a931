/* The list of what is wrong with a factor string. */
#include <stdarg.h>
#include <stdio.h>

#include "factor.h"

void
factor_finds(struct factor *f, enum severity severity, const char *format, ...)
{
	char text[1024] = { (char)('0' + severity) };
	va_list args;

	f->has_error |= severity >= ERROR;
	f->aborts |= severity == ABORT;
	if (severity == WARNING && f->reading != AS_CHECKED)
		return;
	va_start(args, format);
	vsnprintf(text + 1, sizeof(text) - 1, format, args);
	va_end(args);
	buffer_add_part(&f->findings, span_of(text));
}

bool
factor_next_finding(
    struct span *findings, enum severity *severity, struct span *message)
{
	if (findings->len == 0)
		return false;
	*message = take_part(findings);
	*severity = (enum severity)(message->p[0] - '0');
	*message = span_from(*message, 1);
	return true;
}

void
factor_report(const struct factor *f, const struct setting *setting)
{
	struct span findings = buffer_span(&f->findings), message;
	enum severity severity;

	while (factor_next_finding(&findings, &severity, &message))
		damage(&setting->place, "%.*s%s%.*s", SPAN_ARGS(setting->key),
		    setting->key.len > 0 ? ": " : "", SPAN_ARGS(message));
}
