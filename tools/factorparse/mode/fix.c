/* --fix: each string as it was meant. */
#include "mode/mode.h"

void
write_setting(
    struct output *out, const char *key, struct span text, bool as_property)
{
	if (key != NULL) {
		output_write(
		    out, span_of(as_property ? "<prop id=\"" : "--cfg="));
		output_write(out, span_of(key));
		output_write(out, span_of(as_property ? "\" value=\"" : ":"));
	}
	output_write(out, text);
	output_write(out, span_of(as_property ? "\"/>\n" : "\n"));
}

/* A name must not be able to end the comment. */
static void
write_host_comment(struct output *out, struct span host)
{
	output_printf(out, "<!-- host: ");
	for (size_t i = 0; i < host.len; i++) {
		bool unsafe = (unsigned char)host.p[i] < ' ' ||
		    (i > 0 && host.p[i] == '-' && host.p[i - 1] == '-');

		output_write(out,
		    unsafe ? span_of("?") : (struct span){ &host.p[i], 1 });
	}
	output_printf(out, " -->\n");
}

static void
print(const struct run *, const struct batch *batch, struct table *t)
{
	const struct repair *repair = batch->records;

	for (size_t i = 0; i < batch->count; i++, repair++) {
		if (repair->is_of_host)
			write_host_comment(t->out, repair->host);
		write_setting(
		    t->out, repair->key, repair->text, repair->is_of_host);
	}
}

const struct mode fix_mode = {
	.traits = FINDS, .lacks = TABLE_TRAIT | DIGITS_TRAIT, .print = print
};
