/* What a string that parses would do in a simulation. */
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "simgrid/factor.h"

enum { STABLE_SORT_MAX = 16 }; /* libstdc++ sorts so many by insertion */

void
factor_finds(struct factor *f, enum severity severity, const char *format, ...)
{
	const struct setting *s = f->setting;
	char text[1024];
	va_list args;

	f->has_error |= severity >= ERROR;
	f->aborts |= severity == ABORT;
	if (severity == WARNING && f->take_finding == NULL)
		return;
	va_start(args, format);
	vsnprintf(text, sizeof(text), format, args);
	va_end(args);
	if (f->take_finding != NULL)
		f->take_finding(f->context, s, severity, text);
	else
		damage_of_kind(format, &s->place, "%.*s%s%s", SPAN_ARGS(s->key),
		    s->key.len > 0 ? ": " : "", text);
}

static bool
is_kind(const struct factor *f, enum key_kind kind)
{
	return f->key != NULL && f->key->kind == kind;
}

static void
review_value(
    struct factor *f, size_t chunk, size_t position, const struct value *value)
{
	double number = value->number;
	enum severity severity = WARNING;
	const char *fault;
	char where[64] = "";

	if (is_kind(f, KEY_BANDWIDTH) && !(number > 0)) {
		severity = ERROR;
		fault = "makes SimGrid abort a transfer; write a bandwidth "
			"factor above 0";
	} else if (is_kind(f, KEY_LATENCY) && number == INFINITY) {
		severity = ERROR;
		fault = "makes SimGrid stop in a deadlock; write a finite "
			"latency factor";
	} else if (!isfinite(number))
		fault = "is not finite; write a measured number";
	else if (number < 0)
		fault = "is negative, and a negative time costs nothing; fit "
			"again without negative coefficients";
	else
		return;
	if (chunk > 0)
		snprintf(where, sizeof(where), "chunk %zu, value %zu: ", chunk,
		    position);
	factor_finds(f, severity, "%s%s %s", where, quote(value->text), fault);
}

static void
review_chunk(struct factor *f, const struct chunk *chunk)
{
	size_t used = is_overhead(f->key) ? 2 : 1;

	if (chunk->count < used)
		factor_finds(f, ERROR,
		    "chunk %zu: SimGrid %s; write %" PRIu64 ":%s",
		    chunk->position,
		    chunk->count == 0 ?
			"crashes on a chunk without values" :
			"reads invalid memory for the missing second value",
		    chunk->threshold,
		    used == 2 ? "SECONDS:SECONDS_PER_BYTE" : "FACTOR");
	if (chunk->count > used && f->key != NULL)
		factor_finds(f, WARNING,
		    "chunk %zu: SimGrid ignores value %zu and any after it; "
		    "remove them",
		    chunk->position, used + 1);
	for (size_t i = 0; i < chunk->count && (i < used || f->key == NULL);
	    i++)
		review_value(f, chunk->position, i + 1,
		    &f->values[chunk->first_value + i]);
}

static void
review_duplicate(
    struct factor *f, const struct chunk *first, const struct chunk *second)
{
	bool stable = f->chunk_count <= STABLE_SORT_MAX;

	factor_finds(f, stable ? WARNING : ABORT,
	    "chunks %zu and %zu have the same threshold, %" PRIu64
	    ", and %s; remove one",
	    first->position, second->position, first->threshold,
	    stable ? "the later wins" :
		     "among more than 16 chunks either may win");
}

static void
review_start(struct factor *f)
{
	uint64_t first = f->chunks[0].threshold;

	if (first > 0)
		factor_finds(f, WARNING,
		    "sizes up to %" PRIu64 " %s; start at 0", first,
		    is_overhead(f->key) ? "cost nothing, where SimGrid 3.32 "
					  "applies the first chunk" :
					  "lie below every chunk and get 1");
}

static void
review_key(struct factor *f, const struct setting *setting)
{
	bool is_smpi = span_starts(setting->key, "smpi/");

	if (!span_is(setting->key, f->key->name) && !f->as_meant)
		factor_finds(f, ERROR,
		    "SimGrid aborts on a key with '_'; write %s", f->key->name);
	if (setting->is_misjoined && !f->as_meant)
		factor_finds(f, ERROR,
		    "SimGrid aborts on '=' after the key of --cfg; write ':'");
	if (setting->beats_rival)
		factor_finds(f, ERROR,
		    "SimGrid 4.1 takes this <prop> and ignores its alias on "
		    "line %" PRIu64 "; remove either",
		    setting->rival_line);
	else if (setting->rival_line > 0)
		factor_finds(f, ABORT,
		    "SimGrid keeps the first <prop> of this key or its alias, "
		    "on line %" PRIu64 ", and ignores this one; remove either",
		    setting->rival_line);
	else if (setting->home == HOME_ELSEWHERE ||
	    (setting->home == HOME_HOST && !is_overhead(f->key)))
		factor_finds(f, ERROR,
		    "SimGrid ignores this key here; move it into <config>");
	if (f->aborts)
		return;
	if (f->is_constant && is_smpi)
		factor_finds(f, WARNING,
		    "SimGrid 3.32 crashes on a lone number; write 0:%.15g%s",
		    f->values[0].number, is_overhead(f->key) ? ":0" : "");
	else if (!f->is_constant && !is_smpi)
		factor_finds(f, WARNING,
		    "SimGrid 3.32 aborts on chunks under this key; write %s",
		    is_kind(f, KEY_LATENCY) ? "smpi/lat-factor" :
					      "smpi/bw-factor");
}

void
factor_review(struct factor *f)
{
	if (f->key != NULL)
		review_key(f, f->setting);
	if (f->is_constant)
		review_value(f, 0, 0, &f->values[0]);
	else if (f->chunk_count > 0 && !f->aborts)
		review_start(f);
	else if (!f->has_error)
		factor_finds(f, WARNING,
		    "the string has no chunk, so the default holds; remove it");
	for (size_t i = 0; i < f->chunk_count; i++) {
		review_chunk(f, &f->chunks[i]);
		if (i > 0 &&
		    f->chunks[i].threshold == f->chunks[i - 1].threshold)
			review_duplicate(f, &f->chunks[i - 1], &f->chunks[i]);
	}
}
