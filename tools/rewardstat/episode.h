/* One episode of training, and the readers that give them. */
#ifndef EPISODE_H
#define EPISODE_H

#include "input.h"
#include "origin.h"

/* The lines of an episode in a log, in their order. */
enum field { REWARDS, CYCLES, ACTIONS, ITERATION, SIMILARITY, FIELDS };

struct episode {
	const struct origin *origin;
	const char *file;
	uint64_t lines[FIELDS];
	uint64_t number, steps;
	bool failed;
	double total_return, slowdown, similarity;
	struct span actions; /* joined by commas */
};

struct request {
	double gamma, fail_value;
	bool needs_return;
	const char *reward_option; /* given, and of no use on rows */
	void (*take)(const struct episode *);
};

extern const char *const field_names[FIELDS];

void read_episodes(struct input *, const struct request *);

/* These start from the input's first line; false if that starts no table. */
bool read_table(struct input *, const struct request *, struct span line);
void read_log(struct input *, const struct request *, struct span line);

static inline struct place
place_of(const struct episode *episode, enum field field)
{
	return (struct place){ .file = episode->file,
		.line = episode->lines[field] };
}

#endif
