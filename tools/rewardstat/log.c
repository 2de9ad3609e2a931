/* The trainer's log: five lines of "name : value" for each episode. */
#include <inttypes.h>
#include <stdlib.h>

#include "episode.h"
#include "lines.h"
#include "python.h"
#include "tags.h"

enum { STRAY_START_MAX = 20 }; /* more lines before any field: another format */

const char *const field_names[] = { "rewards", "cycles", "actions", "iteration",
	"similarity" };

struct log {
	struct input *in;
	const struct request *request;
	struct episode episode;
	enum field due; /* the one after the last seen */
	bool open,
	    spoilt; /* of the episode; a spoilt one has had its message */
	uint64_t last_line;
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
		damage(
		    &log->in->place, "%s: the list is cut", field_names[field]);
	else
		damage(&log->in->place, "%s: cannot read %s",
		    field_names[field], quote(bad));
	return false;
}

static bool
read_rewards(struct log *log, struct span value)
{
	const struct request *request = log->request;
	struct numbers *rewards = &log->numbers;
	struct span bad;
	double total = 0;

	if (!(request->needs_return ? python_numbers : python_last)(
		value, rewards, &bad))
		return bad_list(log, REWARDS, bad);
	for (size_t i = rewards->count; i > 0; i--)
		total = total * request->gamma + rewards->at[i - 1];
	log->episode.total_return = total;
	log->episode.failed = rewards->count > 0 &&
	    rewards->at[rewards->count - 1] == request->fail_value;
	return true;
}

static bool
read_cycles(struct log *log, struct span value)
{
	struct numbers *cycles = &log->numbers;
	struct span bad;

	if (!python_ends(value, cycles, &bad))
		return bad_list(log, CYCLES, bad);
	if (cycles->count < 2 || cycles->at[0] == 0) {
		damage(&log->in->place,
		    "cycles: %s, so there is no slowdown: %s",
		    cycles->count < 2 ? "fewer than two counts" :
					"the first count is zero",
		    quote(value));
		return false;
	}
	log->episode.slowdown = cycles->at[cycles->count - 1] / cycles->at[0];
	return true;
}

static bool
read_value(struct log *log, enum field field, struct span value)
{
	struct span bad;
	double iteration;

	if (field == REWARDS)
		return read_rewards(log, value);
	if (field == CYCLES)
		return read_cycles(log, value);
	if (field == ACTIONS)
		return python_words(
			   value, &log->actions, &log->episode.steps, &bad) ||
		    bad_list(log, field, bad);
	if (python_number(value,
		field == SIMILARITY ? &log->episode.similarity : &iteration))
		return true;
	damage(&log->in->place, "%s: %s is not a number", field_names[field],
	    quote(value));
	return false;
}

static void
report_missing(struct log *log, uint64_t line, enum field field)
{
	damage(&(struct place){ .file = log->in->place.file, .line = line },
	    "%s: the field is missing from episode %" PRIu64,
	    field_names[field], log->episode.number);
	log->spoilt = true;
}

static void
abandon_episode(struct log *log, bool at_end)
{
	if (!log->open || log->spoilt)
		return;
	if (log->due == SIMILARITY && !log->has_similarity) {
		if (log->unfinished++ == 0)
			log->first_unfinished = log->last_line;
	} else if (at_end)
		damage(&log->in->place,
		    "%s: the field is missing; the last episode, %" PRIu64
		    ", is cut",
		    field_names[log->due], log->episode.number);
	else
		report_missing(log, log->last_line, log->due);
}

static void
report_held_back(struct log *log, enum field field)
{
	struct place at = { .file = log->in->place.file,
		.line = log->first_stray };

	if (log->strays > 0)
		damage(&at, "%" PRIu64 " line%s before the first field",
		    log->strays, log->strays == 1 ? "" : "s");
	log->strays = 0;
	if (field != SIMILARITY)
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
	bool after_gap = log->in->place.line > log->last_line + 1;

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
	log->episode.number++;
	log->open = true;
	log->spoilt = false;
	log->due = REWARDS;
}

static void
read_field(struct log *log, enum field field, struct span value)
{
	struct episode *episode = &log->episode;

	if (!log->has_similarity)
		report_held_back(log, field);
	if (episode->number == 0 ||
	    (field < log->due && starts_episode(log, field, value)))
		begin_episode(log);
	if (field == REWARDS)
		buffer_set(&log->rewards, value);
	if (field < log->due && !log->spoilt) {
		damage(&log->in->place,
		    "%s: the field is repeated in episode %" PRIu64,
		    field_names[field], episode->number);
		log->spoilt = true;
	} else if (field > log->due && !log->spoilt)
		report_missing(log, log->in->place.line, log->due);
	log->spoilt = log->spoilt || !read_value(log, field, value);
	log->due = field + 1;
	log->last_line = episode->lines[field] = log->in->place.line;
	if (field == SIMILARITY && !log->spoilt) {
		episode->actions = buffer_span(&log->actions);
		log->request->take(episode);
		log->open = false;
	}
}

static void
read_stray(struct log *log, struct span line)
{
	if (log->episode.number > 0) {
		damage(&log->in->place, "%s where %s is due: %s",
		    log->in->unterminated ? "a cut line" : "another line",
		    field_names[log->due % FIELDS], quote(line));
		log->spoilt |= log->in->unterminated;
		if (log->due == FIELDS &&
		    span_is_start_of(line, field_names[REWARDS])) {
			begin_episode(log);
			log->spoilt = true;
			log->due = CYCLES;
		}
		log->last_line = log->in->place.line;
	} else if (log->strays++ == 0)
		log->first_stray = log->in->place.line;
}

void
read_log(struct input *in, const struct request *request, struct span line)
{
	struct origin origin = { 0 };
	struct log log = { .in = in,
		.request = request,
		.episode = { .origin = &origin, .file = in->place.file } };

	origin_set(&origin, tags_absent(), span_of(in->place.file), NO_SPAN);
	do {
		enum field field = take_field(&line);

		if (field < FIELDS)
			read_field(&log, field, line);
		else
			read_stray(&log, line);
	} while (log.strays <= STRAY_START_MAX && input_line(in, &line));
	abandon_episode(&log, true);
	if (log.episode.number == 0)
		input_reject(in,
		    "neither a reward log, with lines such as 'rewards : "
		    "[...]', nor rewardstat's rows");
	else if (log.unfinished > 0)
		input_reject(in,
		    "no episode has a similarity line: %san error_log, not a "
		    "reward log",
		    log.unfinished == 1 ? "the log is cut, or it is " : "");
	free(log.numbers.at);
	buffer_free(&log.rewards);
	buffer_free(&log.actions);
	origin_free(&origin);
}
