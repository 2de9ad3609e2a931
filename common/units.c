#include "units.h"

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

const char *
unit_names(void)
{
	static char names[8 * COUNT(units)];

	names[0] = '\0';
	for (size_t i = 0; i < COUNT(units); i++) {
		strlcat(names, i > 0 ? " " : "", sizeof(names));
		strlcat(names, units[i].name, sizeof(names));
	}
	return names;
}
