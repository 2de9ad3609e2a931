#include "reader.h"
#include "lines.h"

void
read_samples(struct input *in, const struct request *request)
{
	struct registry registry = { .in = in, .request = request };
	struct span line;

	if (input_first_line(in, &line) && !read_table(&registry, line) &&
	    !in->rejected)
		read_log(&registry, line);
	if (!registry.has_sample)
		input_reject(in,
		    "no sample of lst stat, perftest, OSU, mpiGraph or "
		    "mpiBench, nor a table that starts on the first line");
	registry_free(&registry);
}
