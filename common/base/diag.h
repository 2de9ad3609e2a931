/* Messages, and the exit status that follows from them. */
#ifndef DIAG_H
#define DIAG_H

#include <stdint.h>

#include "base/span.h"

#define PRINTF_LIKE(n) [[gnu::cold, gnu::format(printf, n, (n) + 1)]]

enum { QUOTE_MAX = 60, QUOTE_SIZE = 4 * QUOTE_MAX + 8 };

/*
 * A reader may run ahead of the rest, on another thread.  Its messages pass a
 * gate, which lets the rest catch up, or else stays shut and drops them.
 */
struct gate {
	bool (*opens)(struct gate *);
};

/* Lines and records count from 1; 0 leaves them out of the message. */
struct place {
	const char *file;
	uint64_t line;
	uint64_t record, byte;
	struct gate *gate; /* may be NULL */
};

/* A record is bad and the rest is usable: --keep-going forgives this. */
PRINTF_LIKE(2) void damage(const struct place *, const char *, ...);

/* The same for a message made earlier, whose format is its kind. */
PRINTF_LIKE(3) void damage_of_kind(
    const char *kind, const struct place *, const char *, ...);

/* An input or a request is lost; the run goes on, and fails in the end. */
PRINTF_LIKE(2) void failure(const struct place *, const char *, ...);

PRINTF_LIKE(2) [[noreturn]] void fatal(const struct place *, const char *, ...);
PRINTF_LIKE(1) [[noreturn]] void usage_error(const char *, ...);

/* A value made safe and short for a message, valid in the caller's block. */
#define quote(value) quote_into((char[QUOTE_SIZE]){ "" }, value)
const char *quote_into(char *text, struct span);

/* Says how much damage was counted but not printed, and starts afresh. */
void diag_report_repeats(void);

struct diag_policy {
	bool keep_going;
	int failure_status;
	void (*before_message)(void *context); /* may be NULL */
	void *context;
};

void diag_set_policy(struct diag_policy);
int diag_status(void);

static inline bool
gate_opens(const struct place *at)
{
	return at == NULL || at->gate == NULL || at->gate->opens(at->gate);
}

#endif
