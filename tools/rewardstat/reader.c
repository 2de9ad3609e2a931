#include "episode.h"
#include "lines.h"
#include "logname.h"

void
read_episodes(struct input *in, const struct request *request)
{
	struct span line;

	if (is_error_log(span_of(in->place.file)))
		input_reject(in,
		    "an error_log, not a reward log; read the "
		    "reward_records_*.txt beside it");
	else if (input_first_line(in, &line) &&
	    !read_table(in, request, line) && !in->rejected)
		read_log(in, request, line);
}
