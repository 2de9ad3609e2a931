#include "panel.h"
#include "base/alloc.h"
#include "io/crew.h"

/* Starting threads takes longer than predicting fewer branches than this. */
enum { WORTH_A_CREW = 8192 };

struct task {
	struct panel *panel;
	const struct branch *branches;
	size_t count;
	atomic_size_t begun;
};

void
panel_open(
    struct panel *panel, const struct predictors *predictors, size_t room)
{
	panel->count = predictors->count;
	panel->seats = xcalloc(panel->count, sizeof(*panel->seats));
	for (size_t i = 0; i < panel->count; i++) {
		const struct predictor *p = &predictors->at[i];

		panel->seats[i] = (struct seat){ p, p->design->create(p->sizes),
			.missed = xreallocarray(NULL, room, sizeof(uint32_t)) };
	}
}

static void
run_seat(struct seat *seat, const struct branch *branches, size_t count)
{
	seat->latest = seat->predictor->design->run(
	    seat->tables, branches, count, seat->missed);
}

/* From the end of the list, where the large and slow ones tend to be. */
static void
work(void *context, unsigned)
{
	struct task *task = context;
	size_t count = task->panel->count, i;

	while ((i = task->begun++) < count)
		run_seat(&task->panel->seats[count - 1 - i], task->branches,
		    task->count);
}

void
panel_run(struct panel *panel, const struct branch *branches, size_t count,
    unsigned jobs)
{
	if (count >= WORTH_A_CREW)
		crew_run(panel->count < jobs ? (unsigned)panel->count : jobs,
		    work, &(struct task){ panel, branches, count, 0 });
	else
		for (size_t i = 0; i < panel->count; i++)
			run_seat(&panel->seats[i], branches, count);
}

void
panel_close(struct panel *panel)
{
	for (size_t i = 0; i < panel->count; i++) {
		free(panel->seats[i].tables);
		free(panel->seats[i].missed);
		free(panel->seats[i].site_misses);
	}
	free(panel->seats);
}
