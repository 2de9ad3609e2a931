#include "log/lane.h"
#include "base/alloc.h"

void *
lane_state(struct lane *lane, unsigned producer)
{
	if (lane->states[producer] == NULL)
		lane->states[producer] =
		    xcalloc(1, producers[producer]->state_size);
	return lane->states[producer];
}

void
lane_begin_run(struct lane *lane, unsigned producer)
{
	struct experiment *e = &lane->experiment;

	lane_check_due(lane);
	e->producer = producers[producer];
	lane->owner_state = lane_state(lane, producer);
	lane->table_is_open = lane->is_named = false;
	e->test.len = e->host.len = e->device.len = 0;
	for (size_t i = 0; i < SETTINGS_MAX; i++)
		e->settings[i].len = 0;
}

void
lane_join_run(struct lane *lane, unsigned producer)
{
	if (lane->experiment.producer != producers[producer])
		lane_begin_run(lane, producer);
}

void
lane_join_table(struct lane *lane, unsigned producer)
{
	if (lane->experiment.producer != producers[producer] || lane->is_named)
		lane_begin_run(lane, producer);
	else if (lane->table_is_open)
		lane_check_due(lane);
}

void
lane_add_title(struct lane *lane, struct span title)
{
	struct buffer *test = &lane->experiment.test;
	bool gap = true;

	for (size_t i = 0; i < title.len; i++) {
		/* UPC++ is not UPC. */
		char c = (char)(title.p[i] == '+' ? 'p' : title.p[i]);
		bool counts = is_letter(c) || is_digit(c);

		if (counts && gap && test->len > 0)
			buffer_add_char(test, '_');
		if (counts)
			buffer_add_char(test, (char)(c | 0x20));
		gap = !counts;
	}
}

void
lane_set(struct lane *lane, unsigned setting, struct span value)
{
	buffer_set(&lane->experiment.settings[setting], value);
	lane->is_named = false;
}

void
lane_open_table(struct lane *lane)
{
	lane->table_is_open = lane->table_is_new = true;
	lane->interrupted = false;
	lane->row_width = 0;
	lane->is_named = false;
	lane_expect(lane, "a failed run: the table header has no row");
}

void
lane_expect(struct lane *lane, const char *message)
{
	lane->due = message;
	lane->due_line = lane_line(lane);
}

void
lane_check_due(struct lane *lane)
{
	if (lane->due != NULL)
		lane_damage_at(lane, lane->due_line, lane->due);
	lane->due = NULL;
}

static void
add_part(struct buffer *series, const char *name, struct span value)
{
	if (value.len == 0)
		return;
	if (series->len > 0)
		buffer_add_char(series, '/');
	if (name != NULL) {
		buffer_add(series, span_of(name));
		buffer_add_char(series, '=');
	}
	buffer_add(series, value);
}

struct figure *
lane_figure_of(struct lane *lane, const struct experiment *e,
    const char *metric, const char *unit, bool is_default)
{
	struct buffer *series = &lane->reader->series_text;
	struct label label;

	if (!is_default && !is_wanted(lane->reader->settings, span_of(metric)))
		return NULL;
	label =
	    (struct label){ .host = e->host.len > 0 ? buffer_span(&e->host) :
						      lane->home->name,
		    .device = buffer_span(&e->device),
		    .test = e->test.len > 0 ? buffer_span(&e->test) :
					      span_of(e->producer->test),
		    .metric = span_of(metric),
		    .unit = span_of(unit) };
	series->len = 0;
	if (!lane->reader->settings->hosts) {
		add_part(series, NULL, label.host);
		add_part(series, NULL, label.device);
		label.host = label.device = NO_SPAN;
	}
	for (size_t i = 0; i < SETTINGS_MAX; i++) {
		const struct setting *setting = &e->producer->settings[i];
		struct span value = buffer_span(&e->settings[i]);

		if (value.len > 0 &&
		    (setting->usual == NULL || !span_is(value, setting->usual)))
			add_part(series, setting->name, value);
	}
	label.series = buffer_span(series);
	return figure_named(lane->reader, label);
}

static void
report(struct lane *lane, uint64_t line, const char *adjective,
    const char *message, const char *quoted)
{
	struct place place = input_place(lane->reader->in, line);
	bool named = lane->name.len > 0;

	damage_of_kind(message, &place, "%s%s%s%s%s%s%s", named ? "on " : "",
	    named ? quote(lane->name) : "", named ? ", " : "", adjective,
	    message, quoted[0] != '\0' ? ": " : "", quoted);
}

void
lane_damage(struct lane *lane, const char *message, struct span line)
{
	report(lane, lane_line(lane), "", message, quote(line));
}

void
lane_damage_at(struct lane *lane, uint64_t line, const char *message)
{
	report(lane, line, "", message, "");
}

void
lane_bad_line(struct lane *lane, const char *what, struct span line)
{
	report(lane, lane_line(lane),
	    lane->reader->in->unterminated ? "cut " : "unreadable ", what,
	    quote(line));
}

void
lane_not_finite(struct lane *lane, struct span line)
{
	lane_damage(lane, "inf or nan is left out", line);
}

void
experiment_free(struct experiment *e)
{
	buffer_free(&e->test);
	buffer_free(&e->host);
	buffer_free(&e->device);
	for (size_t i = 0; i < SETTINGS_MAX; i++)
		buffer_free(&e->settings[i]);
}

void
lane_end(struct lane *lane) /* NOLINT(misc-no-recursion): log.c limits it */
{
	struct lane *child;

	KEYMAP_FOREACH (child, &lane->children)
		lane_end(child);
	keymap_free(&lane->children);
	for (size_t i = 0; i < PRODUCERS; i++) {
		if (lane->states[i] != NULL && producers[i]->end != NULL)
			producers[i]->end(lane, lane->states[i]);
		free(lane->states[i]);
	}
	lane_check_due(lane);
	buffer_free(&lane->prefix);
	experiment_free(&lane->experiment);
}
