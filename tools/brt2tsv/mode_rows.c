/* The default: a row for each branch. */
#include "mode.h"

enum { THOUSAND = 1000 };

/* The last two cells, ready made for each known type and direction. */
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
	*p++ = taken ? '1' : '0';
	return cell_end(&table, stpcpy(cell_end(&table, p), type_name(type)));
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

/* Inlined for each style.  A whole row fits the room of one cell. */
static inline __attribute__((always_inline)) void
write_rows(const struct batch *batch, enum address_style style)
{
	static struct stem stem;
	const struct branch *end = batch->branches + batch->count;
	const struct span tags = batch->tags;
	const char separator = table.separator;

	for (const struct branch *b = batch->branches; b < end; b++) {
		const struct branch branch = *b;
		const struct ending *e =
		    &endings[branch.type % TYPE_CODES][branch.taken != 0];
		uint64_t step = branch.index - stem.base;
		char *p = cell_begin(&table, row_begin(&table, tags));

		if (__builtin_expect(step < stem.width, 1)) {
			p = (char *)memcpy(p, stem.text, sizeof(stem.text)) +
			    stem.len;
			p = mempcpy(
			    p, last_digits[step], sizeof(last_digits[step]));
		} else
			p = cell_new_stem(p, &stem, branch.index);
		p = format_address(p, branch.pc, style);
		*p++ = separator;
		p = format_address(p, branch.target, style);
		*p++ = separator;
		if (__builtin_expect(branch.type < TYPE_CODES && e->len > 0, 1))
			p = (char *)memcpy(p, e, sizeof(*e)) + e->len;
		else
			p = format_ending(p, branch.taken != 0, branch.type);
		row_end(&table, p);
	}
}

static HOT_LOOP void
take(const struct batch *batch)
{
	if (settings.addresses == ADDRESS_HEX)
		write_rows(batch, ADDRESS_HEX);
	else
		write_rows(batch, settings.addresses);
}

const struct mode rows_mode = { "index pc target taken type", begin, take,
	NULL };
