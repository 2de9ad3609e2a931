/* The default: a row for each branch. */
#include "mode.h"

enum { THOUSAND = 1000 };

/* What follows the target, ready made for each known type and direction. */
static struct ending {
	char text[15];
	uint8_t len;
} endings[TYPE_CODES][2];

/* Indexes count, so the next is mostly these digits and three more. */
struct stem {
	uint64_t base, width;
	char text[16];
	size_t len;
};

static char last_digits[THOUSAND][4]; /* with a separator */

static char *
format_ending(char *p, bool taken, uint32_t type)
{
	p = cell_end(&table, p);
	*p++ = taken ? '1' : '0';
	p = stpcpy(cell_end(&table, p), type_name(type));
	*p++ = '\n';
	return p;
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
	for (uint32_t i = 0; i < THOUSAND; i++) {
		uint64_t digits = eight_digits(i) >> 40 | 0x303030;

		memcpy(last_digits[i], &digits, sizeof(last_digits[i]));
		last_digits[i][3] = table.separator;
	}
}

static __attribute__((noinline)) char *
cell_new_stem(char *p, struct stem *stem, uint64_t index)
{
	char *end = format_uint(p, index);

	if (index >= THOUSAND && index < INT64_MAX) {
		*stem = (struct stem){ index - index % THOUSAND, THOUSAND,
			.len = (size_t)(end - p) - 3 };
		memcpy(stem->text, p, sizeof(stem->text));
	}
	return cell_end(&table, end);
}

/* A whole row fits the room of one cell. */
static inline __attribute__((always_inline)) char *
format_row(char *p, const struct branch *b, struct stem *stem,
    enum address_style style, char separator)
{
	const struct branch branch = *b;
	const struct ending *e =
	    &endings[branch.type % TYPE_CODES][branch.taken != 0];
	uint64_t step = branch.index - stem->base;

	if (__builtin_expect(step < stem->width, 1)) {
		p = (char *)memcpy(p, stem->text, sizeof(stem->text)) +
		    stem->len;
		p = mempcpy(p, last_digits[step], sizeof(last_digits[step]));
	} else
		p = cell_new_stem(p, stem, branch.index);
	p = format_address(p, branch.pc, style);
	*p++ = separator;
	p = format_address(p, branch.target, style);
	if (__builtin_expect(branch.type < TYPE_CODES && e->len > 0, 1))
		return (char *)memcpy(p, e, sizeof(*e)) + e->len;
	return format_ending(p, branch.taken != 0, branch.type);
}

static HOT_LOOP void
take(const struct batch *batch)
{
	static struct stem stem;
	const struct branch *b = batch->branches, *end = b + batch->count;
	const char separator = table.separator;
	char *p;

	/* The usual case keeps its cursor in a register from row to row. */
	if (settings.addresses == ADDRESS_HEX && table.plain_start &&
	    batch->tags.len == 0) {
		for (p = standard_output.next; b < end; b++)
			p = format_row(output_room(&standard_output, p), b,
			    &stem, ADDRESS_HEX, separator);
		row_end(&table, p);
	}
	for (; b < end; b++) {
		p = cell_begin(&table, row_begin(&table, batch->tags));
		row_end(&table,
		    format_row(p, b, &stem, settings.addresses, separator));
	}
}

const struct mode rows_mode = { "index pc target taken type", begin, take,
	NULL };
