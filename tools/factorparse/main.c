/* factorparse: shows, checks and fits SimGrid's piecewise factor strings. */
#include "mode/mode.h"

static void
parse_key(void *key, const char *name)
{
	if (key_find(*(struct span *)key = span_of(name)) == NULL)
		usage_error("--key: %s is not a key that takes a factor "
			    "string, such as smpi/os",
		    quote(span_of(name)));
}

static void
read_input(struct run *run, struct input *in, struct feed *feed)
{
	struct settings *s = run->settings;

	if (run->mode == &eval_mode)
		read_sizes(in, feed, &s->agreed, run->style.tags.separator);
	else if (run->mode == &fit_mode)
		read_timings(in, feed, &s->agreed);
	else if (run->mode == &check_mode)
		read_findings(in, feed, s->finder);
	else if (run->mode == &fix_mode)
		read_repairs(in, feed, s->finder);
	else
		read_chunks(in, feed, s->finder, run->style.digits);
}

static void
finish_input(struct run *run, const struct input *in)
{
	if (run->mode == &fit_mode)
		fit_finish_input(run, in->rejected);
}

static const struct tool tool = {
	.purpose = "Print the chunks of SimGrid factor strings, from XML or "
		   "one a line.",
	.examples = { "factorparse --check platform.xml",
	    "ibperf-avg osu.log | factorparse -f network --bandwidth 10Gbps "
	    "--latency 1us" },
	.mode = &rows_mode,
	.read = read_input,
	.finish_input = finish_input,
};

int
main(int argc, char **argv)
{
	struct settings s = { .finder.bare_key = NO_SPAN };
	struct run run = { .tool = &tool, .settings = &s };
	const struct option_spec options[] = {
		{ "eval", 'e', "STRING",
		    "add STRING's (or @FILE's) result to rows of sizes",
		    .selects = &eval_mode, .text = &s.eval },
		{ "check", 'c', NULL,
		    "list what SimGrid would reject or misread",
		    .selects = &check_mode },
		{ "fix", 0, NULL, "write each string as it was meant",
		    .selects = &fix_mode },
		{ "fit", 'f', "MODEL",
		    "fit smpi/os, smpi/or, smpi/ois or network to times",
		    .selects = &fit_mode, .text = &s.fit },
		{ "scan", 's', NULL,
		    "pick the strings out of scripts, logs or source",
		    .needs = FINDS, .flag = &s.finder.scan },
		{ "key", 0, "KEY",
		    "the key of bare strings; chooses from @FILE",
		    .needs = FINDS, .parse = parse_key,
		    .into = &s.finder.bare_key },
		{ "host", 0, "NAME", "chooses a host's string from @FILE",
		    .needs = EVALUATES, .text = &s.finder.host },
		{ "default", 0, "V", "the result below the first chunk",
		    .needs = EVALUATES, .text = &s.fallback },
		{ "bandwidth", 0, "B",
		    "of the route for --fit network, as 10Gbps", .needs = FITS,
		    .text = &s.bandwidth },
		{ "latency", 0, "L", "the sum over that route's links, as 24us",
		    .needs = FITS, .text = &s.latency },
		{ "chunks", 0, "N", "fit so many chunks (chosen from the data)",
		    .needs = FITS, .count = &s.chunks, .flag = &s.has_chunks },
		{ "breaks", 0, "LIST", "end the chunks at these message sizes",
		    .needs = FITS, .text = &s.breaks },
		{ "xml", 0, NULL, "write the fit as <prop> lines",
		    .needs = FITS, .flag = &s.xml },
		{ "residuals", 0, NULL,
		    "write measured and fitted times instead", .needs = FITS,
		    .flag = &s.residuals },
		{},
	};
	int status;

	run_options(&run, options, argc, argv);
	if (s.finder.scan && s.finder.bare_key.len > 0 &&
	    run.mode != &eval_mode)
		usage_error("--key has no meaning with --scan, which finds no "
			    "bare strings");
	status = run_mode(&run);
	buffer_free(&s.agreed);
	return status;
}
