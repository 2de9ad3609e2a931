/* A second thread that reads a large regular file while the first parses. */
#ifndef READAHEAD_H
#define READAHEAD_H

#include <sys/types.h>

enum { READAHEAD_HEADROOM = 16 << 10 };

struct readahead;

/* NULL where it cannot pay or cannot be had; plain reads then serve. */
struct readahead *readahead_start(int fd, off_t offset);

/*
 * The next block, with READAHEAD_HEADROOM free bytes before it and SIMD_PAD
 * after, and its length as from read(2).  It stays valid through the next
 * call, until readahead_release() gives it back.
 */
ssize_t readahead_next(struct readahead *, char **block);
void readahead_release(struct readahead *);

void readahead_stop(struct readahead *);

#endif
