/* What is done with the selected episodes. */
#ifndef MODE_H
#define MODE_H

#include "episode.h"
#include "table.h"

struct mode {
	const char *columns; /* NULL if it writes no table */
	bool has_stats;	     /* their columns follow */
	bool counts_actions; /* and has no use for returns */
	void (*take)(const struct episode *);
	void (*end)(void);
};

extern struct table table;
extern bool with_failed;
extern const struct mode rows_mode, summary_mode, actions_mode, classes_mode,
    curve_mode, report_mode;

static inline bool
is_summarised(const struct episode *episode)
{
	return with_failed || !episode->failed;
}

#endif
