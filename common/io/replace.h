/*
 * Files that are written under a temporary name and take their own only
 * when the whole run has succeeded.
 */
#ifndef REPLACE_H
#define REPLACE_H

#include <sys/stat.h>

/* Creates the temporary file for path and returns its name. */
const char *replace_begin(const char *path);

bool replace_is_pending(void);

/* Whether this file is among those that would be replaced. */
bool replace_targets(const struct stat *);

/* Without this call, exit and fatal signals remove the temporary files. */
void replace_commit(void);

#endif
