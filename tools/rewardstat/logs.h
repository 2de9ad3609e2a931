/* The logs that the operands stand for.  Each operand is one run. */
#ifndef LOGS_H
#define LOGS_H

#include "base/span.h"

struct log_file {
	char *path;
	const char *source; /* of its episodes */
	size_t run;
	bool counts_aborted; /* the error_logs of its run are read too */
};

struct logs {
	struct log_file *files;
	char **paths; /* theirs again, to serve as operands */
	size_t count, capacity;
	struct logged_run {
		char *name;
		size_t first, count; /* of its files */
	} *runs;
	size_t run_count;
};

/* A directory gives its logs in numeric order. */
struct logs logs_find(
    char *const *operands, size_t count, bool with_error_logs);
void logs_free(struct logs *);

/* By their names. */
bool is_monitor(const char *path);
bool is_error_log(struct span path);

/* The <program> of an RLOBF log's *_<program>_train_env_<N>.txt, or empty. */
struct span program_of(struct span path);

#endif
