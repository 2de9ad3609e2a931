/* --report: the Python list and dict that RLOBF's analysis prints. */
#include <inttypes.h>

#include "counts.h"

static void
write_string(struct span text)
{
	output_printf(&standard_output, "'");
	for (size_t i = 0; i < text.len; i++)
		output_printf(&standard_output,
		    (unsigned char)text.p[i] < ' '  ? "\\x%02x" :
			is_one_of(text.p[i], "'\\") ? "\\%c" :
						      "%c",
		    text.p[i]);
	output_printf(&standard_output, "'");
}

static void
end(void)
{
	const uint64_t *counts = counts_first();
	const void *class;

	if (keymap_count(&groups) > 1)
		fatal(NULL,
		    "--report cannot keep different tags apart; use --actions, "
		    "or pool them with --by all");
	output_printf(&standard_output, "[");
	for (size_t i = 0; i < keymap_count(&actions); i++)
		output_printf(&standard_output, "%s%" PRIu64, i > 0 ? ", " : "",
		    counts[i]);
	output_printf(&standard_output, "]\n{");
	KEYMAP_FOREACH (class, &classes) {
		write_string(keymap_key(class));
		output_printf(&standard_output, ": %" PRIu64 "%s",
		    counts_sum(counts, class),
		    keymap_next(class) != NULL ? ", " : "");
	}
	output_printf(&standard_output, "}\n");
}

const struct mode report_mode = {
	.counts_actions = true, .take = counts_take, .end = end
};
