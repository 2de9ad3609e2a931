#include "number/units.h"
#include "base/buffer.h"

static const struct unit units[] = {
	{ "B/s", QUANTITY_RATE, 1 },
	{ "kB/s", QUANTITY_RATE, 1e3 },
	{ "MB/s", QUANTITY_RATE, 1e6 },
	{ "GB/s", QUANTITY_RATE, 1e9 },
	{ "KiB/s", QUANTITY_RATE, 0x1p10 },
	{ "MiB/s", QUANTITY_RATE, 0x1p20 },
	{ "GiB/s", QUANTITY_RATE, 0x1p30 },
	{ "Mb/s", QUANTITY_RATE, 1e6 / 8 },
	{ "Gb/s", QUANTITY_RATE, 1e9 / 8 },
	{ "s", QUANTITY_TIME, 1e9 },
	{ "ms", QUANTITY_TIME, 1e6 },
	{ "us", QUANTITY_TIME, 1e3 },
	{ "ns", QUANTITY_TIME, 1 },
};

const struct unit *
unit_find(struct span name)
{
	for (size_t i = 0; i < COUNT(units); i++)
		if (span_is(name, units[i].name))
			return &units[i];
	return NULL;
}

double
unit_convert(double value, const struct unit *from, const struct unit *to)
{
	/* Most ratios are exact one way round, which saves a rounding. */
	if (from->size >= to->size)
		return value * (from->size / to->size);
	return value / (to->size / from->size);
}

char *
unit_names(void)
{
	struct buffer names = {};

	for (size_t i = 0; i < COUNT(units); i++) {
		buffer_add(&names, span_of(units[i].name));
		buffer_add_char(&names, i + 1 < COUNT(units) ? ' ' : '\0');
	}
	return names.data;
}
