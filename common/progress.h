/* The line on stderr that says how far the reading is. */
#ifndef PROGRESS_H
#define PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

void progress_start(bool asked, char *const *operands, int count);

/* Bytes came in, and for them the operands were read further by stored. */
void progress_advance(uint64_t bytes, uint64_t stored);

void progress_erase(void);
void progress_finish(void);

#endif
