/* Samples from a benchmark log, or from this tool's own tables. */
#ifndef READER_H
#define READER_H

#include "series.h"

void read_samples(struct input *, const struct request *);

/* These start from the input's first line; false if that starts no table. */
bool read_table(struct registry *, struct span line);
void read_log(struct registry *, struct span line);

#endif
