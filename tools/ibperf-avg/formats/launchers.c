/* What pdsh and srun say of a command that failed. */
#include "log/lane.h"

static bool
read_line(struct lane *lane, void *, struct span *line)
{
	if (span_find(*line, ": task") == NULL &&
	    span_find(*line, "xited with exit code") == NULL &&
	    span_find(*line, "killed by signal") == NULL &&
	    span_find(*line, "timeout") == NULL)
		return false;
	lane_damage(lane, "a failed run", *line);
	line->len = 0;
	return true;
}

const struct producer launchers_producer = {
	.markers = { "pdsh@", "srun: error:" },
	.state_size = 1,
	.read = read_line,
};
