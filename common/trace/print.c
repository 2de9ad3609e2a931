#include "trace/print.h"
#include "cli/options.h"

void
parse_address_style(void *style, const char *value)
{
	*(enum address_style *)style =
	    option_choice("--addr", value, "hex|wide|dec");
}

static char *
format_ending(char *p, bool taken, uint32_t type, char separator)
{
	*p++ = separator;
	*p++ = taken ? '1' : '0';
	*p++ = separator;
	p = stpcpy(p, type_name(type));
	*p++ = '\n';
	return p;
}

void
branch_printer_init(
    struct branch_printer *printer, enum address_style style, char separator)
{
	*printer = (struct branch_printer){ .addresses = style };
	for (uint32_t type = 0; type < TYPE_CODES; type++)
		for (int taken = 0; taken < 2 && type_is_known(type); taken++) {
			struct ending *e = &printer->endings[type][taken];

			e->len = (uint8_t)(format_ending(e->text, taken, type,
					       separator) -
			    e->text);
		}
}

/* A whole row fits the room of one cell. */
[[gnu::always_inline]] static inline char *
format_row(char *p, const struct branch_printer *printer,
    const struct branch *b, enum address_style style, char separator)
{
	const struct branch branch = *b;
	const struct ending *e =
	    &printer->endings[branch.type % TYPE_CODES][branch.taken];

	p = format_uint(p, branch.index);
	*p++ = separator;
	p = format_address(p, branch.pc, style);
	*p++ = separator;
	p = format_address(p, branch.target, style);
	if (__builtin_expect(branch.type < TYPE_CODES && e->len > 0, 1))
		return (char *)memcpy(p, e, sizeof(*e)) + e->len;
	return format_ending(p, branch.taken, branch.type, separator);
}

HOT_LOOP void
print_branches(const struct branch_printer *printer, const struct batch *batch,
    struct table *t)
{
	const struct branch *b = batch->records, *end = b + batch->count;
	const struct span tags = batch->origin.tags;
	const char separator = t->separator;
	struct output *out = t->out;
	char *p;

	/* The usual case keeps its cursor in a register from row to row. */
	if (printer->addresses == ADDRESS_HEX && t->plain_start &&
	    tags.len == 0) {
		for (p = out->next; b < end; b++)
			p = format_row(output_room(out, p), printer, b,
			    ADDRESS_HEX, separator);
		out->next = p;
	}
	for (; b < end; b++)
		out->next = format_row(cell_begin(t, row_begin(t, tags)),
		    printer, b, printer->addresses, separator);
}
