/*
 * A row of NCCL's tests is a lead (size, count, type, op, root) and a block of
 * figures for each placement.  It is written in those pieces, so the library's
 * own lines can land between them.
 */
#ifndef NCCL_ROW_H
#define NCCL_ROW_H

#include <stdint.h>

#include "base/span.h"

enum field { TIME, ALGBW, BUSBW, WRONG, IGNORED };
enum { FIGURES = WRONG };
enum { OUT_OF_PLACE, IN_PLACE, PLACEMENTS };
enum { BLOCK_MAX = 12 };

/* What the header says. */
struct nccl_shape {
	bool has_op, has_root, in_ms;
	bool has_tail; /* columns after the last block */
	enum field block[BLOCK_MAX];
	size_t width;	     /* of a block */
	unsigned first, end; /* placements */
};

struct nccl_lead {
	struct span text; /* from the type on; empty if there is no lead */
	struct span type, op, root;
};

struct nccl_row {
	uint64_t bytes;
	unsigned first, next; /* the placements that values holds */
	bool is_wrong;
	double values[PLACEMENTS][FIGURES]; /* times are in microseconds */
};

/* The header, less its '#'. */
bool nccl_parse_header(struct nccl_shape *, struct span line);

/* The line up to where the library's text starts. */
struct span nccl_own_text(struct span line);

/* Starts the row afresh if there is a lead, and adds any blocks. */
bool nccl_parse_piece(const struct nccl_shape *, struct span piece,
    struct nccl_lead *, struct nccl_row *);

bool nccl_is_type(struct span word);

#endif
