/* A header of column names over rows of bare numbers: perftest and OSU. */
#ifndef COLUMNS_H
#define COLUMNS_H

#include "series.h"
#include "shapes.h"

enum { COLUMNS_MAX = SHAPE_FIGURES, UNIT_SIZE = 16 };

enum role {
	ROLE_FIGURE,   /* printed under --all */
	ROLE_MAIN,     /* printed by default */
	ROLE_STAND_IN, /* the latency, if no column is the main one */
	ROLE_PEAK,     /* a figure, but 0 is unmeasured */
	ROLE_SIZE,
	ROLE_COUNT,   /* a whole number of no interest */
	ROLE_VERDICT, /* Pass or Fail */
};

struct column_name {
	const char *text; /* less any unit in brackets */
	enum role role;
	const char *metric;
	unsigned decimals; /* at least so many are printed */
	const char *unit;  /* if none is printed */
};

struct lane;

struct dialect {
	const char *test;			  /* where no banner names it */
	const struct column_name *names;	  /* up to one without text */
	const char *(*unit)(struct span printed); /* NULL: as printed */
};

struct column {
	const struct column_name *name;
	char unit[UNIT_SIZE];
	struct figure figure;
};

struct columns {
	struct column at[COLUMNS_MAX];
	size_t count;
	const struct dialect *dialect; /* NULL while no table is open */
	struct buffer header;
	struct shapes shapes;  /* of rows under this header */
	uint64_t rowless_line; /* of the header, until a row comes */
	bool is_new;	       /* for the log's reader, which clears it */
	bool may_wrap, ruled_off, named;
	const struct dialect *banner_dialect;
	struct buffer test, series;
	/* Whether a row is a second copy; NULL if none can be. */
	bool (*is_copy)(void *context, const struct decimal *row, size_t count);
	void *context;
};

/* Ends the run before, and names the next tables' test by the title. */
void columns_banner(struct lane *, const struct dialect *, struct span title);

void columns_set_series(struct columns *, struct span);
void columns_open(struct lane *, const struct dialect *, struct span header);

/* A header that never had a row is a failed run. */
void columns_close(struct lane *);

/* False if the line is no row; else it leaves the unread rest. */
bool columns_read(struct lane *, struct span *line);

bool columns_ends_in_row(const struct columns *, struct span line);
void columns_free(struct columns *);

/* From header.c: fills at and count, and returns how many it knew. */
size_t header_parse(struct columns *, struct span header);

#endif
