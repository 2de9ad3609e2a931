/* This tool's own rows, read back. */
#include "episode.h"
#include "rows.h"

enum {
	SOURCE,
	EPISODE,
	FAILED,
	STEPS,
	RETURN,
	SLOWDOWN,
	SIMILARITY_CELL,
	ACTION_LIST
};

static bool
is_plausible(const struct rows *r)
{
	uint64_t number;

	return parse_uint(rows_cell(r, EPISODE), &number) &&
	    parse_uint(rows_cell(r, FAILED), &number) && number <= 1 &&
	    parse_uint(rows_cell(r, STEPS), &number);
}

static const struct schema schema = {
	.names = { "source", "episode", "failed", "steps", "return", "slowdown",
	    "similarity", "actions" },
	.layouts = { { COLUMN(ACTION_LIST + 1) - 1,
	    "source episode failed steps return slowdown similarity actions",
	    EPISODE } },
	.has_tags = true,
	.plausible = is_plausible,
};

/* The steps show a list that a cut or a spreadsheet has shortened. */
static bool
has_its_steps(const struct episode *episode)
{
	uint64_t count = episode->actions.len > 0;

	for (size_t i = 0; i < episode->actions.len; i += 16)
		count += (unsigned)__builtin_popcountll(
		    bits16(load16(episode->actions.p + i) == ',') &
		    low_bits(episode->actions.len - i));
	return count == episode->steps && span_last(episode->actions) != ',';
}

static bool
read_row(struct rows *r, struct episode *episode)
{
	if (!rows_uint(r, EPISODE, &episode->number) ||
	    !rows_uint(r, STEPS, &episode->steps) ||
	    !rows_double(r, RETURN, &episode->total_return) ||
	    !rows_double(r, SLOWDOWN, &episode->slowdown) ||
	    !rows_double(r, SIMILARITY_CELL, &episode->similarity))
		return false;
	if (!rows_flag(r, FAILED, &episode->failed))
		return false;
	episode->actions = rows_text(r, ACTION_LIST);
	if (!has_its_steps(episode)) {
		damage(&r->in->place,
		    "actions %s are not as many as steps says",
		    quote(episode->actions));
		return false;
	}
	for (size_t i = 0; i < FIELDS; i++)
		episode->lines[i] = r->in->place.line;
	return true;
}

HOT_LOOP bool
read_table(struct input *in, const struct request *request, struct span line)
{
	struct origin origin = { 0 };
	struct episode episode = { .origin = &origin, .file = in->place.file };
	struct rows r;

	if (span_starts(line, "rewards ") || !rows_open(&r, in, &schema, line))
		return false;
	if (request->reward_option != NULL)
		usage_error("%s needs the rewards, which the rows of %s no "
			    "longer hold; give it where the log is read",
		    request->reward_option, quote(span_of(in->place.file)));
	while (rows_next(&r)) {
		if (!read_row(&r, &episode))
			continue;
		origin_set(&origin, buffer_span(&r.tags), rows_text(&r, SOURCE),
		    buffer_span(&r.dropped));
		request->take(&episode);
	}
	rows_close(&r);
	origin_free(&origin);
	return true;
}
