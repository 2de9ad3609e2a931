/*
 * The columns in front of a tool's own: first the constants of --tag, then
 * those carried over from tables read back.  Their values travel as one
 * span of encoded cells, which serves as a key and is copied into rows.
 */
#ifndef TAGS_H
#define TAGS_H

#include "buffer.h"

/* The argument of --tag. */
void tags_add_constant(const char *assignment);

/* Tables read back lose their tags, so that summaries pool across them. */
void tags_drop_carried(void);
bool tags_are_carried(void);

/*
 * The first input settles which tags are carried.  Until tags_settle() a
 * name is added; afterwards an unknown one has position -1.
 */
int tags_position(struct span name);
size_t tags_settle(void);

/* The carried cells for an input that has none: all missing. */
struct span tags_absent(void);

/* A usage error if a tag has this name. */
void tags_check_column(struct span name);

void tags_encode_names(struct buffer *);
void tags_encode_constants(struct buffer *);

/* Forgets the carried tags. */
void tags_free(void);

#endif
