/* Branches as rows, and addresses as cells. */
#ifndef PRINT_H
#define PRINT_H

#include "io/feed.h"
#include "table/table.h"
#include "trace/branch.h"

enum address_style { ADDRESS_HEX, ADDRESS_WIDE, ADDRESS_DECIMAL };

/* Pieces of rows, made once. */
struct branch_printer {
	enum address_style addresses;
	/* What follows the target, for each known type and direction. */
	struct ending {
		char text[15];
		uint8_t len;
	} endings[TYPE_CODES][2];
};

/* For an option_spec, into an enum address_style. */
void parse_address_style(void *style, const char *value);

void branch_printer_init(
    struct branch_printer *, enum address_style, char separator);
void print_branches(
    const struct branch_printer *, const struct batch *, struct table *);

static inline char *
format_address(char *out, uint64_t address, enum address_style style)
{
	if (style == ADDRESS_DECIMAL)
		return format_uint(out, address);
	return format_hex(out, address, style == ADDRESS_WIDE);
}

static inline char *
cell_address(
    struct table *t, char *cursor, uint64_t address, enum address_style style)
{
	return cell_end(
	    t, format_address(cell_begin(t, cursor), address, style));
}

#endif
