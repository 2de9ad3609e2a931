/* The training row: power, the inputs and two clocks, all of them numbers. */
#ifndef TRAINING_H
#define TRAINING_H

#include "mode.h"

/* The columns after power, or 0 with a message if the sample has no row. */
size_t training_width(const struct function *, const struct sample *);

/* The first sample sets the signature, and others must have it too. */
bool training_keeps_signature(struct function *, const struct sample *);

/* Adds the columns after power, from the function's signature if any. */
void training_columns(struct table *, const struct function *);

void training_write(
    struct table *, const struct function *, const struct sample *);

#endif
