/* What is known of each function name. */
#ifndef FUNCTION_H
#define FUNCTION_H

#include "buffer.h"
#include "sample.h"

enum { ONE_HOT_MAX = 4096 };

struct one_hot {
	int64_t base;
	uint32_t count; /* 0: the parameter is a plain number */
};

struct function {
	struct buffer cell; /* the name, encoded */
	bool selected;
	struct one_hot one_hot[PARAMS_MAX];
	/* The types of its first training row. */
	bool has_signature;
	uint32_t param_count;
	const char *types[PARAMS_MAX];
	void *state; /* the mode's */
};

/* The arguments of --function and --one-hot. */
void functions_select(const char *list);
void functions_add_one_hot(const char *rule);
void functions_drop_built_in_one_hot(void);

/* Valid until the next call if the function is not remembered. */
struct function *function_of(const struct sample *, bool remember);

struct span function_name(const struct function *);

#endif
