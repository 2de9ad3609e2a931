/* Messages, and the exit status that follows from them. */
#ifndef DIAG_H
#define DIAG_H

#include <stdint.h>

#include "span.h"

#define PRINTF_LIKE(n) __attribute__((cold, format(printf, n, (n) + 1)))

/* Lines and records count from 1; 0 leaves them out of the message. */
struct place {
	const char *file;
	uint64_t line;
	uint64_t record, byte;
};

/* A record is bad and the rest is usable: --keep-going forgives this. */
void damage(const struct place *, const char *, ...) PRINTF_LIKE(2);

/* The same for a message made earlier, whose format is its kind. */
void damage_of_kind(const char *kind, const struct place *, const char *, ...)
    PRINTF_LIKE(3);

/* An input or a request is lost; the run goes on and ends with status 1. */
void failure(const struct place *, const char *, ...) PRINTF_LIKE(2);

_Noreturn void fatal(const struct place *, const char *, ...) PRINTF_LIKE(2);
_Noreturn void usage_error(const char *, ...) PRINTF_LIKE(1);

/* A value made safe and short for a message; the last eight stay valid. */
const char *quote(struct span);

/* Says how much damage was counted but not printed, and starts afresh. */
void diag_report_repeats(void);

void diag_keep_going(void);
int diag_status(void);

#endif
