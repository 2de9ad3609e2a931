/* --report: the Python list and dict that RLOBF's analysis prints. */
#include <inttypes.h>

#include "counts.h"

static void
write_string(struct output *out, struct span text)
{
	output_printf(out, "'");
	for (size_t i = 0; i < text.len; i++)
		output_printf(out,
		    (unsigned char)text.p[i] < ' '  ? "\\x%02x" :
			is_one_of(text.p[i], "'\\") ? "\\%c" :
						      "%c",
		    text.p[i]);
	output_printf(out, "'");
}

static void
write_report(struct run *run)
{
	struct counts *c = run->state;
	struct output *out = c->groups.table->out;
	const uint64_t *group = counts_first(c);
	const void *class;

	if (keymap_count(&c->groups.all) > 1)
		fatal(NULL,
		    "--report cannot keep different tags apart; use --actions, "
		    "or pool them with --by all");
	for (size_t i = 0; i < keymap_count(&c->map.actions); i++)
		output_printf(out, "%s%" PRIu64, i > 0 ? ", " : "[", group[i]);
	output_printf(out, "]\n{");
	KEYMAP_FOREACH (class, &c->map.classes) {
		write_string(out, keymap_key(class));
		output_printf(out, ": %" PRIu64 "%s",
		    counts_sum(c, group, class),
		    keymap_next(class) != NULL ? ", " : "}\n");
	}
	counts_free(c);
}

const struct mode report_mode = { NULL, SUMMARISES | COUNTS_ACTIONS,
	TABLE_TRAIT | DIGITS_TRAIT, COUNTS, .close = write_report };
