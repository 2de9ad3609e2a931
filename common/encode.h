/* How tables are written, and text made safe for one of their cells. */
#ifndef ENCODE_H
#define ENCODE_H

#include "buffer.h"

struct table_style {
	char separator; /* a tab, or the comma of CSV */
	bool no_header;
	int digits;
};

extern struct table_style table_style;

/* Whether the text can stand in a cell as it is. */
bool is_plain_cell(struct span);

/* Adds the cell and a separator.  Empty text is a missing value. */
void encode_cell(struct buffer *, struct span);

/* Whether a spreadsheet would run this text. */
bool looks_like_formula(struct span);

#endif
