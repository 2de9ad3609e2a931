/* --last: holds each input's episodes from its Nth-last that did not fail. */
#ifndef LAST_H
#define LAST_H

#include "episode.h"

void last_hold(const struct episode *, uint64_t wanted);

/* Hands on what is held, when a file has ended. */
void last_release(uint64_t wanted, void (*take)(const struct episode *));

#endif
