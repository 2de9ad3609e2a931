/* The line on stderr that says how far the reading is. */
#ifndef PROGRESS_H
#define PROGRESS_H

#include <stddef.h>
#include <stdint.h>

struct progress {
	bool on, asked, terminal, drawn;
	double start, due;
	uint64_t bytes, stored, total;
	char *const *operands; /* until they have been measured */
	size_t count;
};

void progress_start(
    struct progress *, bool asked, char *const *operands, size_t count);

/* Bytes came in, and for them the operands were read further by stored. */
void progress_advance(struct progress *, uint64_t bytes, uint64_t stored);

void progress_erase(struct progress *);
void progress_finish(struct progress *);

#endif
