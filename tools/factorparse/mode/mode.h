/* What is done with the strings, the sizes or the timings. */
#ifndef FACTORPARSE_MODE_H
#define FACTORPARSE_MODE_H

#include "read/read.h"

enum {
	FINDS = FIRST_TRAIT,
	EVALUATES = FIRST_TRAIT << 1,
	FITS = FIRST_TRAIT << 2,
};

struct settings {
	struct finder finder;
	const char *eval, *fallback;
	const char *fit, *bandwidth, *latency, *breaks;
	uint64_t chunks;
	bool has_chunks, xml, residuals;
	struct buffer agreed; /* the columns or series of the first input */
};

extern const struct mode rows_mode, check_mode, fix_mode, eval_mode, fit_mode;

void fit_finish_input(struct run *, bool rejected);

/* Writes --cfg=KEY:STRING or a <prop> line; the string alone without a key. */
void write_setting(
    struct output *, const char *key, struct span text, bool as_property);

#endif
