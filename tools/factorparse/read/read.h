/* The readers, and the records that they feed to the modes. */
#ifndef READ_H
#define READ_H

#include "cli/run.h"
#include "find/find.h"
#include "simgrid/factor.h"

static constexpr uint64_t NO_BOUND = UINT64_MAX;

/* The chunks of a string follow each other. */
struct chunk_row {
	bool is_first; /* of its string */
	uint64_t line;
	struct span host, key;
	uint64_t above, upto;
	size_t count; /* of the values */
	double values[2];
	struct span more; /* any further ones, joined by colons */
};

struct finding {
	uint64_t line;
	struct span key, message;
	bool is_error;
};

/* A string as it was meant. */
struct repair {
	const char *key; /* NULL if it has none */
	struct span text, host;
	bool is_of_host;
};

struct size {
	uint64_t bytes;
	union {
		const char *cells; /* the row, encoded */
		char digits[8];	   /* or, if it is lone, all of it */
	};
	uint32_t length;
	bool is_lone, is_missing;
};

struct timing {
	uint64_t bytes, n;
	double seconds;
};

void read_chunks(struct input *, struct feed *, struct finder, int digits);
void read_findings(struct input *, struct feed *, struct finder);
void read_repairs(struct input *, struct feed *, struct finder);

/* The first input sets the columns, as parts; the others must have the same. */
void read_sizes(
    struct input *, struct feed *, struct buffer *columns, char separator);

/* All tables must hold the same series; the first sets its name. */
void read_timings(struct input *, struct feed *, struct buffer *series);

/* Reads the argument of --eval.  It ends the run unless that is one string. */
void choose_factor(
    struct factor *, struct run *, const char *argument, struct finder);

#endif
