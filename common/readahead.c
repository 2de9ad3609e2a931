#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

#include "readahead.h"
#include "simd.h"

enum {
	BLOCK_SIZE = 256 << 10,
	BLOCKS = 16,
	STACK_SIZE = 256 << 10,
};

struct block {
	char bytes[READAHEAD_HEADROOM + BLOCK_SIZE + SIMD_PAD];
	ssize_t len;
	int error;
} __attribute__((aligned(64)));

struct readahead {
	struct block blocks[BLOCKS];
	pthread_t thread;
	sem_t empty, full;
	atomic_bool stopping;
	int fd;
	off_t offset;
	unsigned taken;
};

static void
wait_for(sem_t *semaphore)
{
	while (sem_wait(semaphore) != 0)
		continue;
}

static void *
fill_blocks(void *argument)
{
	struct readahead *ahead = argument;
	ssize_t len = 1;

	for (unsigned turn = 0; len > 0; turn++) {
		struct block *block = &ahead->blocks[turn % BLOCKS];

		if (turn % (BLOCKS / 2) == 0)
			wait_for(&ahead->empty);
		if (ahead->stopping)
			break;
		len = pread(ahead->fd, block->bytes + READAHEAD_HEADROOM,
		    BLOCK_SIZE, ahead->offset);
		block->len = len;
		block->error = errno;
		ahead->offset += len;
		sem_post(&ahead->full);
	}
	return NULL;
}

/* Signals stay with the main thread, which knows when to hold them. */
static bool
start_thread(struct readahead *ahead)
{
	pthread_attr_t attributes;
	sigset_t all, before;
	int error;

	sigfillset(&all);
	pthread_sigmask(SIG_BLOCK, &all, &before);
	pthread_attr_init(&attributes);
	pthread_attr_setstacksize(&attributes, STACK_SIZE);
	error = pthread_create(&ahead->thread, &attributes, fill_blocks, ahead);
	pthread_attr_destroy(&attributes);
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	return error == 0;
}

struct readahead *
readahead_start(int fd, off_t offset)
{
	struct readahead *ahead;
	cpu_set_t cpus;

	if (sched_getaffinity(0, sizeof(cpus), &cpus) == 0 &&
	    CPU_COUNT(&cpus) < 2)
		return NULL;
	if ((ahead = aligned_alloc(
		 _Alignof(struct readahead), sizeof(*ahead))) == NULL)
		return NULL;
	sem_init(&ahead->empty, 0, 2);
	sem_init(&ahead->full, 0, 0);
	ahead->stopping = false;
	ahead->fd = fd;
	ahead->offset = offset;
	ahead->taken = 0;
	if (start_thread(ahead))
		return ahead;
	free(ahead);
	return NULL;
}

ssize_t
readahead_next(struct readahead *ahead, char **bytes)
{
	struct block *block = &ahead->blocks[ahead->taken++ % BLOCKS];

	wait_for(&ahead->full);
	*bytes = block->bytes + READAHEAD_HEADROOM;
	errno = block->error;
	return block->len;
}

void
readahead_release(struct readahead *ahead)
{
	/* Waking the thread is dear, so half a ring goes back at a time. */
	if (ahead->taken > 1 && (ahead->taken - 1) % (BLOCKS / 2) == 0)
		sem_post(&ahead->empty);
}

void
readahead_stop(struct readahead *ahead)
{
	ahead->stopping = true;
	sem_post(&ahead->empty);
	pthread_join(ahead->thread, NULL);
	free(ahead);
}
