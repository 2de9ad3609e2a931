/* One OpenGL call with the GPU's state, and the reader of the tracer's dump. */
#ifndef SAMPLE_H
#define SAMPLE_H

#include "input.h"

enum { PARAMS_MAX = 10 };

enum value_kind {
	VALUE_UNSET,   /* the type NULL */
	VALUE_UNKNOWN, /* reported as damage */
	VALUE_SIGNED,
	VALUE_UNSIGNED,
	VALUE_FLOAT,
	VALUE_DOUBLE,
};

struct param {
	enum value_kind kind;
	const char *type;
	union {
		int64_t as_signed;
		uint64_t as_unsigned;
		float as_float;
		double as_double;
	};
};

struct sample {
	const struct place *place;
	struct span function; /* NUL-terminated */
	uint32_t power, graphic_clock, mem_clock, sm_clock, system_time;
	int32_t func_time;
	uint32_t param_count;
	struct param params[PARAMS_MAX];
};

struct request {
	uint64_t skip, count; /* records of each input */
	void (*take)(const struct sample *);
};

void read_samples(struct input *, struct request);

#endif
