#include <sched.h>

#include "base/alloc.h"
#include "io/crew.h"

/* A turn mostly comes sooner than a thread could sleep and be woken. */
enum { YIELDS = 2000, STACK_SIZE = 1 << 20 };

struct member {
	pthread_t thread;
	void (*work)(void *, unsigned);
	void *context;
	unsigned lane;
	const cpu_set_t *cpus;
};

unsigned
crew_default_size(void)
{
	cpu_set_t cpus;

	if (sched_getaffinity(0, sizeof(cpus), &cpus) != 0)
		return 1;
	return CPU_COUNT(&cpus) < JOBS_MAX ? CPU_COUNT(&cpus) : JOBS_MAX;
}

static void *
start_member(void *argument)
{
	const struct member *member = argument;

	sched_setaffinity(0, sizeof(*member->cpus), member->cpus);
	member->work(member->context, member->lane);
	return NULL;
}

void
crew_run(unsigned size, void (*work)(void *, unsigned), void *context)
{
	struct member *members = xcalloc(size, sizeof(*members));
	pthread_attr_t attributes;
	unsigned started = 1;
	cpu_set_t cpus = {}, others;

	pthread_attr_init(&attributes);
	pthread_attr_setstacksize(&attributes, STACK_SIZE);
	/* Linux may leave a new thread beside its parent for most of a run. */
	sched_getaffinity(0, sizeof(cpus), &cpus);
	others = cpus;
	CPU_CLR(sched_getcpu(), &others);
	if (CPU_COUNT(&others) > 0)
		pthread_attr_setaffinity_np(
		    &attributes, sizeof(others), &others);
	for (; started < size; started++) {
		members[started] =
		    (struct member){ 0, work, context, started, &cpus };
		if (pthread_create(&members[started].thread, &attributes,
			start_member, &members[started]) != 0)
			break;
	}
	pthread_attr_destroy(&attributes);
	work(context, 0);
	while (--started > 0)
		pthread_join(members[started].thread, NULL);
	free(members);
}

void
turn_wait(struct turn *turn, uint64_t ticket)
{
	for (int i = 0; i < YIELDS; i++) {
		if (turn->ticket == ticket)
			return;
		sched_yield();
	}
	pthread_mutex_lock(&turn->lock);
	turn->sleepers++;
	while (turn->ticket != ticket)
		pthread_cond_wait(&turn->changed, &turn->lock);
	turn->sleepers--;
	pthread_mutex_unlock(&turn->lock);
}

void
turn_pass(struct turn *turn)
{
	turn->ticket++;
	if (turn->sleepers == 0)
		return;
	pthread_mutex_lock(&turn->lock);
	pthread_cond_broadcast(&turn->changed);
	pthread_mutex_unlock(&turn->lock);
}
