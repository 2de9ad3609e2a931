/* Tells the forms of input apart. */
#include "lines.h"
#include "setting.h"

static bool
is_simgrid_xml(struct span line)
{
	static const char *const starts[] = { "<?xml", "<!DOCTYPE platform",
		"<platform", "<config", "<prop" };

	for (size_t i = 0; i < COUNT(starts); i++)
		if (span_starts(line, starts[i]))
			return true;
	return false;
}

/* A malformed string deserves its own message; prose and scripts do not. */
static bool
could_be_setting(struct span line)
{
	while (span_take(&line, "\"") || span_take(&line, "'"))
		continue;
	if (span_starts(line, "--cfg=") || key_find(key_word(line)) != NULL)
		return true;
	if (span_has(line, '<'))
		return false;
	return (!span_has(line, ' ') && !span_has(line, '\t')) ||
	    ((is_digit(span_first(line)) || is_blank(span_first(line))) &&
		(span_has(line, ':') || span_has(line, '#')));
}

void
read_settings(struct input *in, const struct request *request)
{
	struct span line;
	bool has_setting = false;

	if (!input_first_line(in, &line))
		return;
	if (request->scan && !is_simgrid_xml(span_trim_left(line))) {
		scan_text(in, request, line);
		return;
	}
	do {
		line = span_trim_left(line);
		if (line.p[0] == '#')
			continue;
		if (line.p[0] == '<') {
			read_xml(in, request, line);
			return;
		}
		if (!has_setting && !could_be_setting(line)) {
			input_reject(in,
			    "neither XML nor factor strings: %s; --scan picks "
			    "them out of other text",
			    quote(line));
			return;
		}
		has_setting = true;
		read_line_of_settings(&in->place, request, line);
	} while (input_line(in, &line));
	if (!has_setting)
		input_reject(in, "nothing but comments");
}
