/* The readers, which each give one episode at a time. */
#ifndef READER_H
#define READER_H

#include "episode.h"
#include "io/blocks.h"
#include "logs.h"
#include "table/rows.h"

struct request {
	double gamma, fail_value;
	const char *reward_option; /* one was given that needs the rewards */
	unsigned figures;	   /* that each episode must have */
	bool needs_actions;
	bool needs_order; /* of a whole run */
	struct tags *tags;
};

/* What is known of one file.  tail(1) interleaves several in one input. */
struct writer {
	uint64_t episodes;
	/* The rest is for monitor.c. */
	bool has_begun;
	double start, seconds; /* start is nan if the log does not say */
	uint64_t resumptions, order;
};

/* The start of each format's own state. */
struct reader {
	const struct format *format;
	const struct request *request;
	struct input *in;
	struct span waiting; /* the first line, until it is taken */
	struct episode episode;
	struct origin origin; /* without its key */
	bool has_moved;	      /* to another origin, perhaps */
	bool follows_header;
	struct keymap writers; /* by name */
	struct writer *writer;
};

struct format {
	/* Fills in the episode.  False at the end of the input or block. */
	bool (*next)(struct reader *);
	void (*close)(struct reader *); /* may be NULL */
	struct scanner scanner; /* without fork, the format has no threads */
};

/* NULL, with a message, if the input has no format that serves the request. */
struct reader *reader_open(
    struct input *, const struct log_file *, const struct request *);
void reader_add_episode(struct reader *, struct feed *);
void reader_close(struct reader *);

/* Opens a reader, adds all its episodes and closes it. */
void read_episodes(struct input *, const struct log_file *,
    const struct request *, struct feed *);

/* The same for all the logs of a run.  The input is not open. */
void read_run(struct input *, const struct logs *, size_t run,
    const struct request *, struct feed *);

/* For the formats. */

/* These go by the line that waits; NULL if the input is not theirs. */
struct reader *open_monitor(const struct reader *);
struct reader *open_episode_rows(const struct reader *);
struct reader *open_reward_log(const struct reader *);
struct reader *open_error_log(const struct reader *);

/* A format's state of this size: a copy of the reader, and zeros. */
void *reader_extend(const struct reader *, const struct format *, size_t size);

bool is_monitor_start(struct span line);

/* Turns to the file that a line of tail(1) names. */
void reader_follow(struct reader *, struct span line);

/* The step of a scanner. */
bool reader_step(void *reader, struct input *, struct feed *);

/* Reports a count that is too large to be summed exactly. */
bool read_steps(struct rows *, unsigned column, double *);

[[gnu::always_inline]] static inline bool
reader_line(struct reader *r, struct span *line)
{
	if (r->waiting.len == 0)
		return input_line(r->in, line);
	*line = r->waiting;
	r->waiting.len = 0;
	return true;
}

static inline bool
is_tail_line(struct span line)
{
	return span_starts(line, "==> ") && span_ends(line, " <==") &&
	    line.len > strlen("==>  <==");
}

static inline void
episode_set_line(struct episode *e, uint64_t line)
{
	for (size_t i = 0; i < COUNT(e->lines); i++)
		e->lines[i] = line;
}

#endif
