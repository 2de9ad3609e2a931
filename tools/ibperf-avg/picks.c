#include "picks.h"
#include "base/alloc.h"
#include "base/diag.h"
#include "cli/globs.h"
#include "number/parse.h"

/* A series can hold ':' and '@' itself, so a pick is read from its end. */
static struct pick
parse_pick(struct span text)
{
	const char *colon = memrchr(text.p, ':', text.len);
	struct pick pick = { text, NO_SPAN, NO_SPAN, NO_SIZE };
	struct span rest =
	    colon != NULL ? span_between(colon + 1, span_end(text)) : text;

	if (colon != NULL && !span_starts(text, "NA:"))
		pick.series = span_between(text.p, colon);
	span_split(&rest, '@', &pick.metric);
	if (pick.metric.len == 0 ||
	    (rest.p != NULL && !parse_scaled(rest, 1024, &pick.bytes)))
		usage_error(
		    "--wide: %s is not [SERIES:]METRIC[@BYTES]", quote(text));
	return pick;
}

void
picks_add(void *into, const char *list)
{
	struct picks *picks = into;
	struct span rest = span_of(list), text;

	while (list_next(&rest, &text)) {
		for (size_t i = 0; i < picks->count; i++)
			if (span_equal(picks->at[i].text, text))
				usage_error(
				    "--wide: %s is given twice", quote(text));
		picks->at = grow(picks->at, picks->count, &picks->capacity,
		    sizeof(*picks->at));
		picks->at[picks->count++] = parse_pick(text);
	}
}

bool
picks_name(const struct picks *picks, struct span metric)
{
	for (size_t i = 0; i < picks->count; i++)
		if (span_equal(picks->at[i].metric, metric))
			return true;
	return false;
}

struct span
pick_heading(const struct picks *picks, const struct pick *pick)
{
	for (const struct pick *other = picks->at;
	    other < picks->at + picks->count; other++)
		if (other != pick &&
		    (span_equal(other->series, pick->series) ||
			span_equal(other->text, pick->series)))
			return pick->text;
	return pick->series.len > 0 && !span_is(pick->series, "source") ?
	    pick->series :
	    pick->text;
}

static bool
has_part(struct span series, struct span wanted)
{
	struct span part;

	while (span_split(&series, '/', &part))
		if (span_equal(part, wanted))
			return true;
	return false;
}

/* Whether each part of series is one of other's, or else is spare. */
static bool
is_within(struct span series, struct span other, struct span spare)
{
	struct span part;

	while (series.len > 0 && span_split(&series, '/', &part))
		if (!has_part(other, part) && !span_equal(part, spare))
			return false;
	return true;
}

enum fit
pick_fit(const struct pick *pick, const struct label *label, uint64_t bytes)
{
	if (!span_equal(label->metric, pick->metric) ||
	    (pick->bytes != NO_SIZE && pick->bytes != bytes) ||
	    !is_within(pick->series, label->series, label->test))
		return NO_FIT;
	return is_within(label->series, pick->series, NO_SPAN) ? EXACT_FIT :
								 PARTIAL_FIT;
}

bool
is_variant_of(struct span series, struct span other)
{
	struct span part;

	if (series.len <= other.len || !is_within(other, series, NO_SPAN))
		return false;
	while (span_split(&series, '/', &part))
		if (span_has(part, '=') && !has_part(other, part))
			return false;
	return true;
}
