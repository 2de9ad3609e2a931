/* What is done with the samples. */
#ifndef MODE_H
#define MODE_H

#include "series.h"

struct mode {
	void (*begin)(
	    struct request *); /* opens the table, and says what it takes */
	void (*end)(void);
};

extern struct table table;
extern const struct mode summary_mode, samples_mode, wide_mode;

/* The argument of --wide. */
void wide_add_picks(const char *list);

#endif
