/* What is done with the selected samples. */
#ifndef MODE_H
#define MODE_H

#include "function.h"
#include "table.h"

struct mode {
	bool remembers_functions; /* else they may be forgotten between calls */
	void (*begin)(void);
	void (*take)(struct function *, const struct sample *);
	void (*end)(void);
};

extern const char *split_directory;
extern const struct mode rows_mode, train_mode, ragged_mode, summary_mode,
    stats_mode, split_mode;

static inline char *
cell_param(struct table *t, char *cursor, const struct param *param)
{
	switch (param->kind) {
	case VALUE_SIGNED:
		return cell_int(t, cursor, param->as_signed);
	case VALUE_UNSIGNED:
		return cell_uint(t, cursor, param->as_unsigned);
	case VALUE_FLOAT:
		return cell_float(t, cursor, param->as_float);
	case VALUE_DOUBLE:
		return cell_double(t, cursor, param->as_double);
	default:
		return cell_missing(t, cursor);
	}
}

#endif
