/* The trainer's log: five lines of "name : value" for each episode. */
#include <inttypes.h>

#include "base/alloc.h"
#include "python.h"
#include "reader.h"

enum { STRAY_START_MAX = 20 }; /* more lines before any field: another format */

/* The lines of an episode, in their order. */
enum field { REWARDS, CYCLES, ACTIONS, ITERATION, SIMILAR, FIELDS };

static const char *const field_names[] = { "rewards", "cycles", "actions",
	"iteration", "similarity" };

struct log {
	struct reader reader;
	enum field due; /* FIELDS between episodes */
	bool spoilt;	/* the episode has had its message */
	bool has_fields;
	uint64_t last_line;
	struct writer block_writer; /* a fork's */
	struct numbers numbers;
	struct buffer rewards, actions;
	/* Held back until the input proves to be a reward log at all. */
	uint64_t strays, first_stray, unfinished, first_unfinished;
	bool has_similarity;
};

static bool
take_name(struct span *line, const char *name)
{
	struct span rest = *line;

	if (!span_take(&rest, name))
		return false;
	rest = span_trim_left(rest);
	if (!span_take(&rest, ":"))
		return false;
	*line = span_trim_left(rest);
	return true;
}

/* Leaves the value in line; FIELDS if it is no field. */
static enum field
take_field(struct span *line)
{
	*line = span_trim_left(*line);
#pragma GCC unroll 5
	for (enum field field = REWARDS; field < FIELDS; field++)
		if (take_name(line, field_names[field]))
			return field;
	return FIELDS;
}

static bool
bad_list(struct log *log, enum field field, struct span bad)
{
	if (bad.len == 0)
		damage(&log->reader.in->place, "%s: the list is cut",
		    field_names[field]);
	else
		damage(&log->reader.in->place, "%s: cannot read %s",
		    field_names[field], quote(bad));
	return false;
}

static bool
read_rewards(struct log *log, struct span value, double *figures)
{
	const struct request *request = log->reader.request;
	struct numbers *rewards = &log->numbers;
	struct span bad;
	double total = 0;

	/* A mode that counts actions has no use for the return. */
	if (!(request->needs_actions ?
		    python_ends(value, false, rewards, &bad) :
		    python_numbers(value, rewards, &bad)))
		return bad_list(log, REWARDS, bad);
	for (size_t i = rewards->count; i > 0; i--)
		total = total * request->gamma + rewards->at[i - 1];
	figures[RETURN] = total;
	figures[FAILED] = rewards->count > 0 &&
	    rewards->at[rewards->count - 1] == request->fail_value;
	return true;
}

static bool
read_cycles(struct log *log, struct span value, double *slowdown)
{
	struct numbers *cycles = &log->numbers;
	struct span bad;

	if (!python_ends(value, true, cycles, &bad))
		return bad_list(log, CYCLES, bad);
	if (cycles->count < 2 || cycles->at[0] == 0) {
		damage(&log->reader.in->place,
		    "cycles: %s, so there is no slowdown: %s",
		    cycles->count < 2 ? "fewer than two counts" :
					"the first count is zero",
		    quote(value));
		return false;
	}
	*slowdown = cycles->at[cycles->count - 1] / cycles->at[0];
	return true;
}

static bool
read_value(struct log *log, enum field field, struct span value)
{
	double *figures = log->reader.episode.figures;
	struct span bad;

	if (field == REWARDS)
		return read_rewards(log, value, figures);
	if (field == CYCLES)
		return read_cycles(log, value, &figures[SLOWDOWN]);
	if (field == ACTIONS)
		return python_words(
			   value, &log->actions, &figures[STEPS], &bad) ||
		    bad_list(log, field, bad);
	/* The iteration is only checked; the similarity then replaces it. */
	if ((field == ITERATION && scan_uint(value, &(uint64_t){})) ||
	    python_number(value, &figures[SIMILARITY]))
		return true;
	damage(&log->reader.in->place, "%s: %s is not a number",
	    field_names[field], quote(value));
	return false;
}

static void
report_missing(struct log *log, uint64_t line, enum field field)
{
	struct place at = input_place(log->reader.in, line);

	damage(&at, "%s: the field is missing from episode %" PRIu64,
	    field_names[field], log->reader.writer->episodes);
	log->spoilt = true;
}

static void
abandon_episode(struct log *log, bool at_end)
{
	if (log->due == FIELDS || log->spoilt)
		return;
	if (log->due == SIMILAR && !log->has_similarity) {
		if (log->unfinished++ == 0)
			log->first_unfinished = log->last_line;
	} else if (at_end)
		damage(&log->reader.in->place,
		    "%s: the field is missing; the last episode, %" PRIu64
		    ", is cut",
		    field_names[log->due], log->reader.writer->episodes);
	else
		report_missing(log, log->last_line, log->due);
}

static void
report_held_back(struct log *log, enum field field)
{
	struct place at = input_place(log->reader.in, log->first_stray);

	if (log->strays > 0)
		damage(&at, "%" PRIu64 " line%s before the first field",
		    log->strays, log->strays == 1 ? "" : "s");
	log->strays = 0;
	if (field != SIMILAR)
		return;
	at.line = log->first_unfinished;
	if (log->unfinished > 0)
		damage(&at,
		    "similarity: the field is missing from %" PRIu64
		    " episode%s",
		    log->unfinished, log->unfinished == 1 ? "" : "s");
	log->unfinished = 0;
	log->has_similarity = true;
}

/* Whether a field that has been passed belongs to the next episode. */
static bool
starts_episode(const struct log *log, enum field field, struct span value)
{
	bool after_gap = log->reader.in->place.line > log->last_line + 1;

	/* A trainer that is killed and started again leaves no gap. */
	if (field + 1 == log->due)
		return after_gap ||
		    (field == REWARDS &&
			(log->spoilt ||
			    !span_equal(value, buffer_span(&log->rewards))));
	return after_gap || field == REWARDS || log->due == FIELDS;
}

static void
begin_episode(struct log *log)
{
	abandon_episode(log, false);
	log->reader.writer->episodes++;
	log->has_fields = true;
	log->spoilt = false;
	log->due = REWARDS;
}

/* True if the field completes a sound episode. */
static bool
read_field(struct log *log, enum field field, struct span value)
{
	static const enum metric given[] = { RETURN, SLOWDOWN, STEPS,
		SIMILARITY, SIMILARITY };

	if (!log->has_similarity)
		report_held_back(log, field);
	if (!log->has_fields ||
	    (field < log->due && starts_episode(log, field, value)))
		begin_episode(log);
	if (field == REWARDS)
		buffer_set(&log->rewards, value);
	if (field < log->due && !log->spoilt) {
		damage(&log->reader.in->place,
		    "%s: the field is repeated in episode %" PRIu64,
		    field_names[field], log->reader.writer->episodes);
		log->spoilt = true;
	} else if (field > log->due && !log->spoilt)
		report_missing(log, log->reader.in->place.line, log->due);
	log->spoilt = log->spoilt || !read_value(log, field, value);
	log->due = field + 1;
	log->last_line = log->reader.episode.lines[given[field]] =
	    log->reader.in->place.line;
	return field == SIMILAR && !log->spoilt;
}

static void
read_stray(struct log *log, struct span line)
{
	if (log->has_fields) {
		damage(&log->reader.in->place, "%s where %s is due: %s",
		    log->reader.in->unterminated ? "a cut line" :
						   "another line",
		    field_names[log->due % FIELDS], quote(line));
		log->spoilt |= log->reader.in->unterminated;
		if (log->due == FIELDS &&
		    span_is_start_of(line, field_names[REWARDS])) {
			begin_episode(log);
			log->spoilt = true;
			log->due = CYCLES;
		}
		log->last_line = log->reader.in->place.line;
	} else if (log->strays++ == 0)
		log->first_stray = log->reader.in->place.line;
}

static bool
read_line(struct log *log, struct span line)
{
	enum field field = take_field(&line);

	if (field < FIELDS)
		return read_field(log, field, line);
	if (!is_tail_line(line))
		read_stray(log, line);
	else {
		abandon_episode(log, false);
		log->due = FIELDS;
		reader_follow(&log->reader, line);
	}
	return false;
}

HOT_LOOP static bool
next(struct reader *reader)
{
	struct log *log = (struct log *)reader;
	struct span line;

	do {
		if (log->strays > STRAY_START_MAX ||
		    !reader_line(reader, &line))
			return false;
	} while (!read_line(log, line));
	reader->episode.number = log->reader.writer->episodes;
	reader->episode.actions = buffer_span(&log->actions);
	return true;
}

static void
free_lists(struct log *log)
{
	free(log->numbers.at);
	buffer_free(&log->rewards);
	buffer_free(&log->actions);
}

static void
free_fork(void *copy)
{
	free_lists(copy);
	free(copy);
}

static void
close_log(struct reader *reader)
{
	struct log *log = (struct log *)reader;

	abandon_episode(log, true);
	if (!log->has_fields)
		input_reject(log->reader.in,
		    "neither a reward log, with lines such as 'rewards : "
		    "[...]', nor a monitor.csv, nor a table with a 'return' "
		    "column");
	else if (log->unfinished > 0)
		input_reject(log->reader.in,
		    "no episode has a similarity line: %san error_log, not a "
		    "reward log",
		    log->unfinished == 1 ? "the log is cut, or it is " : "");
	free_lists(log);
}

/* A step ends with a sound episode, so a block starts after one. */
static void *
fork_log(const void *state, struct input *block)
{
	const struct log *log = state;
	struct log *copy;

	if (log->reader.episode.is_loose)
		return NULL;
	copy = xcalloc(1, sizeof(*copy));
	*copy = (struct log){ log->reader, FIELDS, .has_fields = true,
		.has_similarity = true };
	copy->reader.in = block;
	copy->reader.writer = &copy->block_writer;
	copy->reader.episode.is_numbered = false;
	return copy;
}

static bool
join_log(void *state, void *block_state)
{
	struct log *log = state, *copy = block_state;

	if (copy->due != FIELDS)
		return false;
	if (copy->block_writer.episodes > 0)
		log->last_line = log->reader.in->place.line + copy->last_line;
	log->reader.writer->episodes += copy->block_writer.episodes;
	copy->block_writer.episodes = 0;
	return true;
}

static const struct format format = { next, close_log,
	{ reader_step, .boundary = "\nrewards", .fork = fork_log,
	    .free = free_fork, .join = join_log } };

struct reader *
open_reward_log(const struct reader *start)
{
	struct log *log = reader_extend(start, &format, sizeof(*log));

	log->due = FIELDS;
	log->reader.episode.is_numbered = true;
	log->reader.episode.has |= HAS(ABORTED) - 1;
	return &log->reader;
}
