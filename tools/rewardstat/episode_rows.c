/* This tool's own rows read back, or any table with some of their columns. */
#include "base/alloc.h"
#include "reader.h"

struct episode_rows {
	struct reader reader;
	struct rows *rows, opened; /* a fork has rows of its own */
	bool began_with_header;	   /* else sort(1) may have moved it */
};

static const unsigned columns[] = { [RETURN] = EPISODE_RETURN,
	[SLOWDOWN] = EPISODE_SLOWDOWN,
	[STEPS] = EPISODE_STEPS,
	[SIMILARITY] = EPISODE_SIMILARITY,
	[FAILED] = EPISODE_FAILED };

static bool
is_plausible(const struct rows *r)
{
	struct span failed = rows_text(r, EPISODE_FAILED);
	struct span steps = rows_text(r, EPISODE_STEPS);
	uint64_t number;

	return parse_uint(rows_cell(r, EPISODE_NUMBER), &number) &&
	    (failed.len == 0 || (parse_uint(failed, &number) && number <= 1)) &&
	    leading_digits(steps) == steps.len;
}

/* The steps show a list that a cut or a spreadsheet has shortened. */
static inline bool
has_its_steps(struct span actions, uint64_t steps)
{
	uint64_t count = actions.len > 0;

	for (size_t i = 0; i < actions.len; i += 16)
		count += (unsigned)__builtin_popcountll(
		    bits16(load16(actions.p + i) == ',') &
		    low_bits(actions.len - i));
	return count == steps && span_last(actions) != ',';
}

/* A missing value is damage only in a figure that is needed. */
[[gnu::always_inline]] static inline bool
read_figure(
    struct rows *r, enum metric metric, unsigned needed, struct episode *e)
{
	bool flag;

	e->figures[metric] = 0;
	if (!(needed & HAS(metric)) && rows_text(r, columns[metric]).len == 0)
		return true;
	e->has |= HAS(metric);
	if (metric == STEPS)
		return read_steps(r, columns[metric], &e->figures[metric]);
	if (metric != FAILED)
		return rows_double(r, columns[metric], &e->figures[metric]);
	if (!rows_flag(r, columns[metric], &flag))
		return false;
	e->figures[metric] = flag;
	return true;
}

/* The rows of a monitor.csv have steps, but no actions and no similarity. */
static inline bool
read_actions(struct rows *r, const struct request *request, struct episode *e)
{
	e->actions = rows_text(r, EPISODE_ACTIONS);
	if (!rows_has(r, EPISODE_ACTIONS) || !(e->has & HAS(STEPS)) ||
	    (e->actions.len == 0 && !(e->has & HAS(SIMILARITY)) &&
		!request->needs_actions) ||
	    has_its_steps(e->actions, (uint64_t)e->figures[STEPS]))
		return true;
	damage(&r->in->place, "actions %s are not as many as steps says",
	    quote(e->actions));
	return false;
}

[[gnu::always_inline]] static inline bool
read_row(struct rows *r, const struct request *request, struct episode *e)
{
	e->has = 0;
	e->is_numbered = rows_has(r, EPISODE_NUMBER);
	e->is_loose |= e->is_numbered || rows_has(r, EPISODE_SOURCE);
	if (e->is_numbered && !rows_uint(r, EPISODE_NUMBER, &e->number))
		return false;
#pragma GCC unroll 5
	for (enum metric m = RETURN; m <= FAILED; m++)
		if (!read_figure(r, m, request->figures, e))
			return false;
	episode_set_line(e, r->in->place.line);
	return read_actions(r, request, e);
}

[[gnu::always_inline]] static inline bool
next_row(struct episode_rows *t)
{
	struct reader *reader = &t->reader;
	struct rows *r = t->rows;
	bool found = r->row_waits;
	struct span line;

	r->row_waits = false;
	while (!found && input_line(r->in, &line))
		if (is_tail_line(line))
			reader_follow(reader, line);
		else {
			r->follows_header = false;
			found = rows_split(r, line);
			reader->follows_header |=
			    r->follows_header && t->began_with_header;
		}
	/* The row that follows this header would be another thread's. */
	if (!found && reader->follows_header && r->in->tentative)
		input_sync(r->in);
	return found;
}

HOT_LOOP static bool
next(struct reader *reader)
{
	struct rows *r = ((struct episode_rows *)reader)->rows;

	do {
		if (!next_row((struct episode_rows *)reader))
			return false;
	} while (!read_row(r, reader->request, &reader->episode));
	if (r->head.tag_count > 0)
		rows_encode_tags(r);
	reader->origin = (struct origin){ NO_SPAN, rows_tags(r, false),
		rows_has(r, EPISODE_SOURCE) ? rows_text(r, EPISODE_SOURCE) :
					      keymap_key(reader->writer),
		rows_tags(r, true) };
	reader->has_moved = true;
	return true;
}

static void
close_rows(struct reader *reader)
{
	rows_close(((struct episode_rows *)reader)->rows);
}

static void *
fork_rows(const void *state, struct input *block)
{
	const struct episode_rows *t = state;
	struct episode_rows *copy = xcalloc(1, sizeof(*copy));

	*copy = *t;
	copy->rows = rows_fork(t->rows, block);
	copy->reader.in = block;
	return copy;
}

static void
free_fork(void *copy)
{
	rows_free_fork(((struct episode_rows *)copy)->rows);
	free(copy);
}

static const struct format format = { next, close_rows,
	{ reader_step, .fork = fork_rows, .free = free_fork } };

static unsigned
required_columns(const struct request *request)
{
	unsigned required =
	    request->needs_actions ? COLUMN(EPISODE_ACTIONS) : 0;

	for (enum metric m = RETURN; m <= FAILED; m++)
		required |= request->figures & HAS(m) ? COLUMN(columns[m]) : 0;
	return required;
}

struct reader *
open_episode_rows(const struct reader *start)
{
	const struct request *request = start->request;
	const struct schema schema = {
		.forms = { { &episodes_layout, required_columns(request) } },
		.plausible = is_plausible,
		.tags = request->tags
	};
	struct episode_rows *t;
	struct rows r;

	if (span_starts(start->waiting, "rewards ") ||
	    !rows_open(&r, start->in, &schema, start->waiting))
		return NULL;
	if (request->reward_option != NULL) {
		input_reject(start->in,
		    "%s needs the rewards, which rows no longer hold; give it "
		    "where the log is read",
		    request->reward_option);
		rows_close(&r);
		return NULL;
	}
	t = reader_extend(start, &format, sizeof(*t));
	t->opened = r;
	t->rows = &t->opened;
	t->began_with_header = !r.row_waits;
	return &t->reader;
}
