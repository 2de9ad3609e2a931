/* runfilters-plot: draw a table with gnuplot. */
#include <locale.h>

#include "draw.h"
#include "number/parse.h"

enum { SIZE_MIN = 10, SIZE_LIMIT = 9999 };

/* By enum format.  The rest name pictures that are refused. */
static const char *const suffixes[] = { "txt", "svg", "png", "pdf", "eps", "ps",
	"jpg", "jpeg", "gif", "tif", "tiff", "webp" };

static const struct tool tool = {
	.purpose =
	    "Draw a table with gnuplot; the suite's own tables need no option.",
	.examples = { "rewardstat --curve --by program runs/*/ | "
		      "runfilters-plot -o curve.pdf",
	    "runfilters-plot history/*/link.tsv" },
	.mode = &draw_mode,
	.lacks = TABLE_TRAIT | DIGITS_TRAIT,
	.read = draw_read,
};

static void
parse_log(void *wish, const char *value)
{
	option_choice("--log", value, "x|y|xy|none");
	*(const char **)wish = value;
}

static bool
parse_length(struct span text, double *length)
{
	uint64_t number;

	if (!parse_uint(text, &number) || number < SIZE_MIN ||
	    number > SIZE_LIMIT)
		return false;
	*length = (double)number;
	return true;
}

static void
parse_size(void *into, const char *value)
{
	struct span height = span_of(value), width;
	struct page *page = into;

	span_split(&height, 'x', &width);
	if (height.p == NULL || !parse_length(width, &page->width) ||
	    !parse_length(height, &page->height))
		usage_error("--size: %s is not a size such as 800x400",
		    quote(span_of(value)));
}

static enum format
format_by_name(const char *path)
{
	const struct compression *compression = compression_by_name(path);
	size_t len = strlen(path) -
	    (compression != NULL ? strlen(compression->suffix) : 0);
	const char *dot = memrchr(path, '.', len);
	struct span suffix =
	    dot != NULL ? span_between(dot + 1, path + len) : NO_SPAN;

	for (size_t i = 0; i < COUNT(suffixes); i++) {
		if (!span_is_any_case(suffix, suffixes[i]))
			continue;
		if (i > PDF)
			usage_error("%s: the pictures are SVG, PNG and PDF",
			    quote(span_of(path)));
		return (enum format)i;
	}
	return TEXT;
}

int
main(int argc, char **argv)
{
	struct settings s = {};
	struct run run = { .tool = &tool, .settings = &s };
	bool svg = false, png = false, pdf = false;
	const struct option_spec options[] = {
		{ "x-axis", 'x', "COLUMN", "the horizontal axis",
		    .text = &s.wishes.x },
		{ "y-axis", 'y', "LIST", "the columns to draw",
		    .text = &s.wishes.y },
		{ "by", 'b', "LIST", "the columns that tell the series apart",
		    .text = &s.wishes.by },
		{ "changes", 0, "FILE",
		    "mark the changes that runfilters-drift found",
		    .text = &s.changes },
		{ "log", 0, "x|y|xy|none", "the logarithmic axes",
		    .parse = parse_log, .into = &s.wishes.log },
		{ "title", 0, "TEXT", "a title above the chart",
		    .text = &s.page.title },
		{ "xlabel", 0, "TEXT", "the label of -x's axis",
		    .text = &s.wishes.x_label },
		{ "ylabel", 0, "TEXT", "the label of -y's axis",
		    .text = &s.wishes.y_label },
		{ "size", 0, "WxH", "in characters, or in pixels",
		    .parse = parse_size, .into = &s.page },
		{ "svg", .help = "write SVG, as for -o NAME.svg",
		    .flag = &svg },
		{ "png", .help = "write PNG, as for -o NAME.png",
		    .flag = &png },
		{ "pdf", .help = "write PDF, as for -o NAME.pdf",
		    .flag = &pdf },
		{ "script",
		    .help = "write the gnuplot script instead of running it",
		    .flag = &s.only_script },
		{},
	};

	setlocale(LC_CTYPE, "C.UTF-8"); /* for labels */
	run_options(&run, options, argc, argv);
	if (svg + png + pdf > 1)
		usage_error("--svg, --png and --pdf exclude each other");
	s.page.format = svg    ? SVG :
	    png		       ? PNG :
	    pdf		       ? PDF :
	    run.output != NULL ? format_by_name(run.output) :
				 TEXT;
	run.consumer.jobs = 1; /* the rows go into one sheet, in order */
	return run_mode(&run);
}
