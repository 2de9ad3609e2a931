/* Replays the nights, for --history and --brief. */
#ifndef HISTORY_H
#define HISTORY_H

#include "detector.h"
#include "findings.h"

/* One figure of one track, over the nights on which it was a number. */
struct course {
	size_t figure;
	struct point *points;
	const struct row **rows;
	size_t count;
	struct change *changes;
	size_t change_count;
};

/* It sees each course that has changes. */
typedef void reviewer(void *context, const struct course *);

/* A date with the year first, or a number. */
bool is_night(struct span);
int night_order(const char *, const char *);

/* A mode's take, which makes a sheet of each night. */
void history_take(struct run *, struct batch *);

/* Sorts the nights and adds their findings.  The reviewer may be NULL. */
void history_replay(struct drift *, reviewer *, void *context);

/* The finding that a change would be.  False if --only leaves it out. */
bool course_finding(const struct drift *, const struct course *,
    const struct change *, struct finding *);

#endif
