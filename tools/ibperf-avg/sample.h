/* The record that goes from the readers to the modes. */
#ifndef SAMPLE_H
#define SAMPLE_H

#include "base/buffer.h"
#include "number/stats.h"
#include "table/layouts.h"

static constexpr uint64_t NO_SIZE = UINT64_MAX;

/* What was measured.  Only --hosts fills in the first two. */
struct label {
	struct span host, device, test, series, metric, unit;
};

/* The samples of one input, label and size share this, until the input ends. */
struct series {
	const struct label *label;
	uint64_t bytes;
	/* For the mode, and zeros at first. */
	struct stats *stats;
	struct span cells;
};

struct sample {
	struct series *series; /* NULL only says that the input exists */
	uint64_t number;       /* from 1 in its series */
	double value;
	const void *digest; /* or a summary's struct digest, unaligned */
};

/* Adds the label to a key, and takes it from the start of one. */
void label_encode(struct buffer *, const struct label *);
struct label label_decode(struct span key);

/* The layout behind the columns of --hosts. */
enum { HOST_COLUMN, DEVICE_COLUMN, HOSTS_WIDTH };
struct layout layout_with_hosts(const struct layout *);

#endif
