/* What the options say, and what the modes share while they run. */
#ifndef DRIFT_H
#define DRIFT_H

#include "archive.h"
#include "student.h"
#include "tolerance.h"

enum {
	COMPARES = FIRST_TRAIT,
	TAKES_ERRORS = FIRST_TRAIT << 1,
	BRIEFS = FIRST_TRAIT << 2
};

/* In the order of --only's choices. */
enum only { ONLY_UP, ONLY_DOWN, ONLY_WORSE, ONLY_BETTER, EVERY_MOVE };

struct drift {
	/* The options. */
	struct tolerance tolerance;
	bool by_errors;
	struct student student;
	enum only only;
	const char *keys, *figures, *peers; /* lists of names, or NULL */
	const char *job, *accepted, *night;

	struct table *table;
	struct archive archive;
	struct sheet **nights; /* of a history, oldest first; else NULL */
	size_t night_count;
	size_t compared; /* pairs of figures, or of rows that have none */
	struct finding *findings;
	size_t finding_count, finding_capacity;
	bool reported;
};

extern const struct mode tables_mode, history_mode, brief_mode, peers_mode,
    stamp_mode;

void drift_free(struct drift *);

/* Fails the run, for that reason, if it has nothing else to show. */
void drift_require_comparison(const struct drift *, const char *reason);

#endif
