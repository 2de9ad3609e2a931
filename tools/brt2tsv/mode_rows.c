/* The default: a row for each branch. */
#include "mode.h"

/* The last two cells, ready made for each known type and direction. */
static struct ending {
	char text[15];
	uint8_t len;
} endings[TYPE_CODES][2];

static char *
format_ending(char *p, bool taken, uint32_t type)
{
	p = cell_end(&table, format_uint(p, taken));
	return cell_end(&table, stpcpy(p, type_name(type)));
}

static void
begin(void)
{
	for (uint32_t type = 0; type < TYPE_CODES; type++)
		for (int taken = 0; taken < 2 && type_is_known(type); taken++) {
			struct ending *e = &endings[type][taken];

			e->len = (uint8_t)(format_ending(e->text, taken, type) -
			    e->text);
		}
}

/* Inlined for each style.  A whole row fits the room of one cell. */
static inline __attribute__((always_inline)) void
write_rows(const struct batch *batch, enum address_style style)
{
	const struct branch *end = batch->branches + batch->count;
	const struct span tags = batch->tags;

	for (const struct branch *b = batch->branches; b < end; b++) {
		const struct ending *e =
		    &endings[b->type % TYPE_CODES][b->taken != 0];
		char *p = cell_uint(&table, row_begin(&table, tags), b->index);

		p = cell_end(&table, format_address(p, b->pc, style));
		p = cell_end(&table, format_address(p, b->target, style));
		if (b->type < TYPE_CODES && e->len > 0)
			p = (char *)memcpy(p, e, sizeof(*e)) + e->len;
		else
			p = format_ending(p, b->taken != 0, b->type);
		row_end(&table, p);
	}
}

static void
take(const struct batch *batch)
{
	if (settings.addresses == ADDRESS_HEX)
		write_rows(batch, ADDRESS_HEX);
	else
		write_rows(batch, settings.addresses);
}

const struct mode rows_mode = { "index pc target taken type", begin, take,
	NULL };
