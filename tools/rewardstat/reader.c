#include "reader.h"
#include "base/alloc.h"

/* Far more than any episode takes, and few enough for a run's sum to fit. */
static constexpr uint64_t STEPS_MAX = 1'000'000'000'000;

const char *const metric_names[] = { "return", "slowdown", "steps",
	"similarity", "failed", "aborted" };

static void
turn_to(struct reader *r, struct span name)
{
	r->writer = keymap_get(&r->writers, name, sizeof(*r->writer), NULL);
	r->origin.source = keymap_key(r->writer);
	r->has_moved = true;
}

void
reader_follow(struct reader *r, struct span line)
{
	if (r->in->tentative && !input_sync(r->in))
		return;
	turn_to(r,
	    span_between(
		line.p + strlen("==> "), span_end(line) - strlen(" <==")));
	r->episode.is_loose = true;
}

bool
read_steps(struct rows *r, unsigned column, double *steps)
{
	uint64_t count;

	if (!rows_uint(r, column, &count))
		return false;
	*steps = (double)count;
	return count <= STEPS_MAX || rows_bad_cell(r, column, "at most 10^12");
}

void *
reader_extend(
    const struct reader *start, const struct format *format, size_t size)
{
	struct reader *r = xcalloc(1, size);

	*r = *start;
	r->format = format;
	r->origin.tags = tags_absent(r->request->tags);
	return r;
}

static struct reader *
open_format(struct reader *start)
{
	struct input *in = start->in;
	struct reader *r;

	for (;;) {
		if (!input_first_line(in, &start->waiting))
			return NULL;
		if (!is_tail_line(start->waiting))
			break;
		reader_follow(start, start->waiting);
	}
	if (is_monitor_start(span_trim_left(start->waiting)))
		return open_monitor(start);
	if ((r = open_episode_rows(start)) != NULL || in->rejected)
		return r;
	if (is_monitor(in->place.file) || is_monitor(start->origin.source.p))
		return open_monitor(start);
	return open_reward_log(start);
}

struct reader *
reader_open(struct input *in, const struct log_file *file,
    const struct request *request)
{
	struct reader start = { .request = request,
		.in = in,
		.episode = { .actions = NO_SPAN, .file = in->place.file },
		.origin = { NO_SPAN, NO_SPAN, NO_SPAN, NO_SPAN } };
	struct reader *r = NULL;

	if (file->counts_aborted)
		start.episode.has = HAS(ABORTED);
	turn_to(&start, span_of(file->source));
	if (!is_error_log(span_of(in->place.file)))
		r = open_format(&start);
	else if (file->counts_aborted)
		r = open_error_log(&start);
	else
		input_reject(in,
		    "an error_log, not a reward log; read the "
		    "reward_records_*.txt beside it");
	if (r == NULL)
		keymap_free(&start.writers);
	return r;
}

void
reader_add_episode(struct reader *r, struct feed *feed)
{
	struct episode *e;

	if (r->has_moved)
		feed_set_origin(
		    feed, r->origin.tags, r->origin.source, r->origin.dropped);
	if (r->follows_header)
		feed_restart(feed);
	r->has_moved = r->follows_header = false;
	e = feed_add(feed, sizeof(*e));
	*e = r->episode;
	e->actions = feed_keep(feed, e->actions);
}

void
reader_close(struct reader *r)
{
	if (r->format->close != NULL)
		r->format->close(r);
	keymap_free(&r->writers);
	free(r);
}

bool
reader_step(void *reader, struct input *, struct feed *feed)
{
	struct reader *r = reader;

	if (!r->format->next(r))
		return false;
	reader_add_episode(r, feed);
	return true;
}

void
read_episodes(struct input *in, const struct log_file *file,
    const struct request *request, struct feed *feed)
{
	struct reader *r = reader_open(in, file, request);

	if (r == NULL)
		return;
	if (r->format->scanner.fork != NULL)
		blocks_scan(in, feed, &r->format->scanner, r);
	else
		while (reader_step(r, in, feed))
			continue;
	reader_close(r);
}
