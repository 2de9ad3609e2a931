/* The lines of one writer: the run that it is in, and its open table. */
#ifndef LANE_H
#define LANE_H

#include "formats/producer.h"
#include "log/words.h"
#include "series.h"

/* All the text that tells one run's series from another's. */
struct experiment {
	const struct producer *producer;
	struct buffer host; /* if the log names one other than the writer */
	struct buffer test, device, settings[SETTINGS_MAX];
};

struct lane {
	struct reader *reader;
	struct lane *parent;	/* the lane of the tags before this one's */
	struct lane *home;	/* the first of those that share its series */
	struct keymap children; /* of struct lane, by tag */
	struct span name;	/* its host, or else its rank or tag */
	bool has_host;
	void *states[PRODUCERS];

	struct experiment experiment;
	void *owner_state; /* of the experiment's producer */
	bool is_named;	   /* the producer sets this; a new setting clears it */
	bool table_is_open;
	bool table_is_new; /* for log.c, which then notes the prefix */
	bool interrupted;  /* another line came after the header or last row */
	struct buffer prefix; /* of the header */
	size_t row_width;     /* if its rows are bare numbers */

	/* What has started and printed no result yet. */
	const char *due;
	uint64_t due_line;
};

/* A producer's state, by its PRODUCER_ number. */
void *lane_state(struct lane *, unsigned producer);

/* Ends the run before, and starts one of which nothing is known. */
void lane_begin_run(struct lane *, unsigned producer);

/* The same, unless the lane is in a run of this producer. */
void lane_join_run(struct lane *, unsigned producer);

/* The same for a header.  One that follows rows unannounced starts a run. */
void lane_join_table(struct lane *, unsigned producer);

/* Names the test by its title: "RDMA_Write BW" is rdma_write_bw. */
void lane_add_title(struct lane *, struct span title);

/* By the setting's position in its producer. */
void lane_set(struct lane *, unsigned setting, struct span value);

void lane_open_table(struct lane *);

/* Unless a result follows, the run failed, and this is the message. */
void lane_expect(struct lane *, const char *message);
void lane_check_due(struct lane *);

/* NULL if the figure is no default, and nobody asks for it. */
struct figure *lane_figure_of(struct lane *, const struct experiment *,
    const char *metric, const char *unit, bool is_default);

void experiment_free(struct experiment *);

/* These name the writer.  lane_bad_line() says that it is cut or unreadable. */
void lane_damage(struct lane *, const char *message, struct span line);
void lane_damage_at(struct lane *, uint64_t line, const char *message);
void lane_bad_line(struct lane *, const char *what, struct span line);
void lane_not_finite(struct lane *, struct span line);

/* Ends and frees the lane and its children. */
void lane_end(struct lane *);

/* A figure of the lane's own run. */
static inline struct figure *
lane_figure(
    struct lane *lane, const char *metric, const char *unit, bool is_default)
{
	return lane_figure_of(
	    lane, &lane->experiment, metric, unit, is_default);
}

static inline uint64_t
lane_line(const struct lane *lane)
{
	return lane->reader->in->place.line;
}

/* Whether rest reaches the end of an input that lacks its last newline. */
static inline bool
lane_is_cut(const struct lane *lane, struct span rest)
{
	return lane->reader->in->unterminated && rest.len == 0;
}

/* Only the figures that are wanted are converted. */
[[gnu::always_inline]] static inline void
lane_report(struct lane *lane, struct figure *figure, uint64_t bytes,
    struct decimal printed)
{
	if (figure != NULL && is_finite(printed))
		report_sample(
		    lane->reader, figure, bytes, 0, decimal_value(printed));
}

#endif
