/* The one place that starts threads, and the turns that keep them in order. */
#ifndef CREW_H
#define CREW_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>

enum { JOBS_MAX = 256 };

/* The cores that this process may use. */
unsigned crew_default_size(void);

/*
 * Calls work on up to so many threads, the caller's included, each with its
 * own lane from 0, and waits for them.  Since fewer may start, work must share
 * itself out.
 */
void crew_run(
    unsigned size, void (*work)(void *context, unsigned lane), void *context);

/* Admits tickets 0, 1, 2... one at a time. */
struct turn {
	alignas(64) atomic_uint_fast64_t ticket;
	atomic_uint sleepers;
	pthread_mutex_t lock;
	pthread_cond_t changed;
};

#define FIRST_TURN { 0, 0, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER }

/* Returns at once if the ticket has the turn already. */
void turn_wait(struct turn *, uint64_t ticket);
void turn_pass(struct turn *);

#endif
