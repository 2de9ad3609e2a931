#include <stdlib.h>

#include "drift.h"

void
drift_free(struct drift *drift)
{
	archive_free(&drift->archive);
	free(drift->nights);
	free(drift->findings);
}

void
drift_require_comparison(const struct drift *drift, const char *reason)
{
	if (drift->compared == 0 && !drift->reported && diag_status() == 0)
		failure(NULL, "nothing was compared: %s", reason);
}
