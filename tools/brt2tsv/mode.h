/* What is done with the selected branches. */
#ifndef MODE_H
#define MODE_H

#include "branch.h"
#include "table.h"

enum address_style { ADDRESS_HEX, ADDRESS_WIDE, ADDRESS_DECIMAL };

struct settings {
	enum address_style addresses;
	bool strict;
};

struct mode {
	const char *columns; /* NULL if it writes no table */
	void (*begin)(void);
	void (*take)(const struct batch *);
	void (*end)(void);
};

extern struct settings settings;
extern struct table table;
extern const struct mode rows_mode, stats_mode, by_pc_mode, report_mode,
    check_mode, encode_mode;

static inline char *
format_address(char *out, uint64_t address, enum address_style style)
{
	if (style == ADDRESS_DECIMAL)
		return format_uint(out, address);
	return format_hex(out, address, style == ADDRESS_WIDE);
}

static inline char *
cell_address(char *cursor, uint64_t address)
{
	return cell_end(&table,
	    format_address(
		cell_begin(&table, cursor), address, settings.addresses));
}

#endif
