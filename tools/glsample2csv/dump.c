#include <inttypes.h>

#include "base/alloc.h"
#include "dump.h"
#include "io/blocks.h"
#include "io/descriptor.h"
#include "record.h"

/* After so many bad records at its start, the input is no dump. */
enum { PROBED_RECORDS = 8 };

struct dump {
	const struct rules *rules;
	struct type_guesses guesses;
	/* The latest record's function, since calls come in runs. */
	char name[NAME_SIZE];
	size_t name_len;
	uint32_t param_count;
	struct ruling ruling;
};

/*
 * The format has no magic number.  Two of three signs show a record even
 * if it is damaged: a name, a possible count, and a first type.
 */
static bool
shows_layout(struct dump *d, const char *record)
{
	uint32_t count = record_param_count(record);
	bool named = record_name_length(record) > 0;
	bool typed = record_type(record, 0, &d->guesses)->kind != VALUE_UNKNOWN;

	if (count > PARAMS_MAX || !named)
		return typed && (count <= PARAMS_MAX || named);
	return typed || count == 0 || span_starts(span_of(record), "gl");
}

static bool
has_layout(struct dump *d, struct input *in)
{
	size_t len;

	for (size_t i = 0;
	    i < PROBED_RECORDS && input_want(in, (i + 1) * RECORD_SIZE); i++)
		if (shows_layout(d, in->next + i * RECORD_SIZE))
			return true;
	/* Less than a record is a cut one, if it starts with a name. */
	return input_unread(in).len < RECORD_SIZE &&
	    (len = record_name_length(in->next)) > 0 &&
	    (len < input_unread(in).len || span_starts(input_unread(in), "gl"));
}

/* Judged by SIMD_PAD bytes, and strictly: the name of a type must not pass. */
static inline bool
starts_record(const char *p)
{
	const char *gl = p + (*p == 'e' || *p == 'w');

	return ((gl[0] == 'g' && gl[1] == 'l' && gl[2] >= 'A' &&
		    gl[2] <= 'Z') ||
		   strcmp(p, "NULL/0") == 0) &&
	    record_param_count(p) <= PARAMS_MAX && record_name_length(p) > 0;
}

/* It may be cut as well, so only its first type is asked for. */
static bool
is_appended_record(struct dump *d, struct input *in, size_t offset)
{
	return starts_record(in->next + offset) &&
	    (record_param_count(in->next + offset) == 0 ||
		!input_want(in, offset + FIRST_TYPE_END) ||
		record_type(in->next + offset, 0, &d->guesses)->kind !=
		    VALUE_UNKNOWN);
}

/*
 * The length of the next record.  A tracer that is killed and started again
 * appends to a cut record, so that the following record starts early.
 */
static size_t
own_length(struct dump *d, struct input *in)
{
	if (starts_record(in->next + RECORD_SIZE) ||
	    (in->tentative && !input_sync(in)))
		return RECORD_SIZE;
	/* The last record of a live stream does not wait for another. */
	if (input_unread(in).len == RECORD_SIZE && !is_readable(in->fd, 0))
		return RECORD_SIZE;
	input_want(in, RECORD_SIZE + SIMD_PAD);
	if (input_unread(in).len > RECORD_SIZE &&
	    !starts_record(in->next + RECORD_SIZE))
		for (size_t offset = 1; offset < RECORD_SIZE; offset++)
			if (is_appended_record(d, in, offset))
				return offset;
	return RECORD_SIZE;
}

static void
report_name(const struct input *in)
{
	struct span name = { in->next, strnlen(in->next, NAME_SIZE) };

	damage(&in->place, "the function name %s %s", quote(name),
	    name.len == 0	      ? "is empty" :
		name.len == NAME_SIZE ? "has no NUL" :
					"holds control bytes");
}

static bool
find_types(struct dump *d, const struct input *in, const struct type **types)
{
	uint32_t count = record_param_count(in->next);

	if (count > PARAMS_MAX) {
		damage(&in->place, "param_count %" PRIu32 " is above %d", count,
		    PARAMS_MAX);
		return false;
	}
	for (uint32_t i = 0; i < count; i++)
		if ((types[i] = record_type(in->next, i, &d->guesses))->kind ==
		    VALUE_UNKNOWN)
			damage(&in->place,
			    "parameter %" PRIu32 " has the unknown type %s", i,
			    quote(record_type_name(in->next, i)));
	return true;
}

static void
read_record(struct dump *d, const struct input *in, struct feed *feed)
{
	const struct type *types[PARAMS_MAX] = {};
	struct span name = { in->next, record_name_length(in->next) };
	bool is_new = record_param_count(in->next) != d->param_count ||
	    !span_equal(name, (struct span){ d->name, d->name_len });
	struct sample *sample;

	if (name.len == 0) {
		report_name(in);
		return;
	}
	if (is_new) {
		d->ruling =
		    rules_apply(d->rules, memcpy(d->name, name.p, NAME_SIZE));
		d->name_len = name.len;
		d->param_count = record_param_count(in->next);
	}
	if (d->ruling.is_excluded && !is_new)
		return;
	if (!d->ruling.is_excluded && !find_types(d, in, types)) {
		d->name_len = 0;
		return;
	}
	sample = feed_add(feed, sizeof(*sample));
	sample->record = in->place.record;
	sample->byte = in->place.byte;
	memcpy(sample->function, d->name, NAME_SIZE);
	sample->function_len = (uint8_t)name.len;
	sample->is_new_function = is_new;
	sample->param_count = d->param_count;
	if ((sample->is_excluded = d->ruling.is_excluded))
		return;
	for (uint32_t i = 0; i < sample->param_count; i++)
		sample->params[i] =
		    (struct param){ types[i], d->ruling.one_hots[i], {} };
	record_decode(in->next, sample);
}

static bool
step(void *state, struct input *in, struct feed *feed)
{
	size_t len;

	if (!input_want(in, 1))
		return false;
	in->place.record = feed->seen + 1;
	in->place.byte = input_tell(in);
	len = input_want(in, RECORD_SIZE) ? own_length(state, in) :
					    input_unread(in).len;
	if (feed_count(feed) && len == RECORD_SIZE)
		read_record(state, in, feed);
	else if (len < RECORD_SIZE)
		damage(&in->place, "cut after %zu of its %d bytes%s", len,
		    RECORD_SIZE,
		    len < input_unread(in).len ?
			", where another record starts" :
			"");
	in->next += len;
	return true;
}

static void *
fork_dump(const void *state, struct input *)
{
	struct dump *copy = xcalloc(1, sizeof(*copy));

	copy->rules = ((const struct dump *)state)->rules;
	return copy;
}

void
read_dump(struct input *in, struct feed *feed, const struct rules *rules)
{
	static const struct scanner scanner = { step, RECORD_SIZE,
		.fork = fork_dump, .free = free };
	struct dump d = { .rules = rules };

	if (has_layout(&d, in))
		blocks_scan(in, feed, &scanner, &d);
	else
		input_reject(in,
		    "not a dump of OpenGL samples, which is whole records of "
		    "%d bytes",
		    RECORD_SIZE);
}
