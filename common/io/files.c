#include "io/files.h"
#include "io/blocks.h"
#include "io/output.h"

enum { OPENING_COST = 16 << 10 }; /* in bytes that take as long to read */

struct shift {
	struct turns turns;
	atomic_size_t tickets;
	size_t first; /* the operand of ticket 0 */
	const struct files *files;
	struct consumer *consumer;
};

/* What a thread keeps from file to file. */
struct lane {
	struct feed feed;
	struct input in;
};

static void
read_operand(const struct shift *s, struct lane *lane, size_t operand)
{
	const char *path = s->files->paths[operand];
	struct input *in = &lane->in;

	*in = (struct input){ .place = { path, .gate = &lane->feed.gate },
		.buffer = in->buffer,
		.pending = s->consumer->out,
		.progress = s->files->progress };
	feed_open(&lane->feed, s->consumer, path, operand);
	if (s->files->reader_opens || input_open(in))
		s->files->read(s->consumer->context, in, &lane->feed);
	if (!s->files->reader_opens)
		input_close(in);
}

/* With both turns: hands on what is left, to the consumer's own output. */
static void
finish_operand(const struct shift *s, struct lane *lane)
{
	if (input_sync(&lane->in) && s->consumer->finish != NULL)
		s->consumer->finish(s->consumer->context, &lane->in);
	diag_report_repeats();
}

static void
free_lane(struct lane *lane)
{
	feed_free(&lane->feed);
	buffer_free(&lane->in.buffer);
}

static void
work(void *context, unsigned number)
{
	struct shift *s = context;
	struct consumer *consumer = s->consumer;
	struct lane lane = { .feed = { .turns = &s->turns, .lane = number } };
	struct feed *feed = &lane.feed;
	struct output out;

	output_open_share(&out, consumer->out, &s->turns.write);
	while (!consumer->ended &&
	    s->first + (out.ticket = s->tickets++) < s->files->count) {
		feed->state = FEED_WAITING;
		feed->ticket = out.ticket;
		read_operand(s, &lane, s->first + out.ticket);
		if (feed->state == FEED_OPEN || consumer->finish != NULL)
			finish_operand(s, &lane);
		else {
			turn_wait(&s->turns.take, out.ticket);
			feed_take(feed, 0, 0);
			diag_report_repeats();
		}
		feed_work(feed, &s->turns, &out);
		output_pass_turn(&out);
	}
	output_close(&out);
	free_lane(&lane);
}

void
files_read(const struct files *files, struct consumer *consumer)
{
	struct shift s = { .turns = { FIRST_TURN, FIRST_TURN },
		.files = files,
		.consumer = consumer };
	struct lane lane = {};
	uint64_t cost = 0;
	size_t left = files->count;

	while (left > 0 && !consumer->ended &&
	    (cost < WORTH_THREADS || consumer->jobs == 1 || left == 1)) {
		read_operand(&s, &lane, s.first++);
		finish_operand(&s, &lane);
		cost += lane.in.rejected ? 0 : OPENING_COST + lane.in.offset;
		left--;
	}
	free_lane(&lane);
	if (left > 0)
		crew_run(
		    left < consumer->jobs ? left : consumer->jobs, work, &s);
}
