/* What the trainer's file names say. */
#ifndef LOGNAME_H
#define LOGNAME_H

#include "span.h"

bool is_error_log(struct span path);

/* The <program> of reward_records_<program>_train_env_<N>.txt, or empty. */
struct span program_of(struct span path);

/* Calls each with path or, for a directory, with its logs in numeric order. */
void for_each_log(const char *path, void (*each)(const char *));

#endif
