#include <inttypes.h>
#include <limits.h>
#include <math.h>

#include "base/alloc.h"
#include "number/parse.h"
#include "simgrid/factor.h"
#include "simgrid/quantity.h"

static void
add_value(struct factor *f, double number, struct span text)
{
	f->values = grow(
	    f->values, f->value_count, &f->value_capacity, sizeof(*f->values));
	f->values[f->value_count++] = (struct value){ number, text };
}

/* The whole number that a threshold such as 4e+05 or 0x10 spells out. */
static bool
meant_threshold(struct span text, uint64_t *meant)
{
	struct span unit;
	double number;

	if (parse_seconds(span_trim(text), &number, &unit) != QUANTITY_OK ||
	    unit.len > 0 || !(number >= 0 && number <= INT_MAX) ||
	    floor(number) != number)
		return false;
	*meant = (uint64_t)number;
	/* 65.000 is as likely to be sixty-five thousand. */
	return !span_ends(text, ".000");
}

/* std::stoi(): the leading integer counts.  False if no size reaches it. */
static bool
parse_threshold(struct factor *f, struct chunk *chunk, struct span text)
{
	struct span rest = span_trim(text);
	bool negative = span_take(&rest, "-");
	struct span digits;
	uint64_t meant;
	bool has_integer;

	if (!negative)
		span_take(&rest, "+");
	digits = (struct span){ rest.p, leading_digits(rest) };
	has_integer = parse_uint(digits, &chunk->threshold);
	if (has_integer && digits.len == rest.len && !negative &&
	    chunk->threshold <= INT_MAX)
		return true;
	if (meant_threshold(text, &meant)) {
		if (f->as_meant || (has_integer && meant == chunk->threshold)) {
			chunk->threshold = meant;
			return true;
		}
		if (has_integer && chunk->threshold <= INT_MAX) {
			factor_finds(f, ERROR,
			    "chunk %zu: SimGrid reads the threshold %s as "
			    "%" PRIu64 "; write %" PRIu64,
			    chunk->position, quote(text), chunk->threshold,
			    meant);
			return true;
		}
	}
	if (!has_integer || chunk->threshold > (uint64_t)INT_MAX + negative)
		factor_finds(f, ABORT,
		    "chunk %zu: SimGrid aborts on the threshold %s; write a "
		    "whole number of bytes up to %d",
		    chunk->position, quote(text), INT_MAX);
	else if (negative && chunk->threshold > 0)
		factor_finds(f, ERROR,
		    "chunk %zu: the threshold %s wraps around and is never "
		    "reached; write 0 or more",
		    chunk->position, quote(text));
	else {
		factor_finds(f, ERROR,
		    "chunk %zu: SimGrid reads the threshold %s as %" PRIu64
		    "; write a whole number of bytes",
		    chunk->position, quote(text), chunk->threshold);
		return true;
	}
	return false;
}

static void
parse_value(
    struct factor *f, const struct chunk *chunk, struct span text, bool is_host)
{
	static const char *const faults[] = {
		[NOT_A_NUMBER] = "is not a number; write one, as 0.5 or 2us",
		[OUT_OF_RANGE] =
		    "is out of range; write 0 or a number that a double holds",
		[UNKNOWN_UNIT] =
		    "has an unknown unit; write none or one of " TIME_UNITS,
	};
	size_t position = f->value_count - chunk->first_value + 1;
	struct span unit;
	double number;
	enum verdict verdict = parse_seconds(span_trim(text), &number, &unit);

	if (verdict != QUANTITY_OK)
		factor_finds(f, ABORT, "chunk %zu, value %zu: %s %s",
		    chunk->position, position, quote(text), faults[verdict]);
	else if (is_host && is_blank(span_last(text)))
		factor_finds(f, ABORT,
		    "chunk %zu, value %zu: SimGrid aborts on the blank after "
		    "%s; remove it",
		    chunk->position, position, quote(span_trim(text)));
	else if (unit.len > 0 && f->key != NULL && !is_overhead(f->key))
		factor_finds(f, WARNING,
		    "chunk %zu, value %zu: the unit of %s scales a factor that "
		    "is no time; write a plain number",
		    chunk->position, position, quote(text));
	add_value(f, verdict == QUANTITY_OK ? number : 1, span_trim(text));
}

/* Skips empty pieces; with skip_blank, also those of nothing but blanks. */
static bool
next_piece(
    struct span *rest, char separator, bool skip_blank, struct span *piece)
{
	while (span_split(rest, separator, piece))
		if ((skip_blank ? span_trim(*piece) : *piece).len > 0)
			return true;
	return false;
}

static void
parse_chunk(struct factor *f, struct span text, size_t position, bool is_host)
{
	struct chunk chunk = { .position = position,
		.first_value = f->value_count };
	struct span piece;
	bool reachable;

	if (!next_piece(&text, ':', !is_host, &piece)) {
		if (!f->as_meant)
			factor_finds(f, ABORT,
			    "chunk %zu: SimGrid aborts on a chunk of nothing "
			    "but colons; remove it",
			    position);
		return;
	}
	reachable = parse_threshold(f, &chunk, piece);
	while (next_piece(&text, ':', !is_host, &piece))
		parse_value(f, &chunk, piece, is_host);
	chunk.count = f->value_count - chunk.first_value;
	if (!reachable)
		return;
	f->chunks =
	    grow(f->chunks, f->chunk_count, &f->chunk_capacity, sizeof(chunk));
	f->chunks[f->chunk_count++] = chunk;
}

static void
parse_constant(struct factor *f, struct span text, bool is_host)
{
	struct span unit;
	double number;

	f->is_constant = true;
	if (parse_seconds(span_trim(text), &number, &unit) != QUANTITY_OK) {
		factor_finds(f, ABORT,
		    "SimGrid aborts on %s; write one number, or chunks of "
		    "THRESHOLD:VALUE",
		    quote(text));
		number = 1;
	} else if (!f->as_meant &&
	    (unit.len > 0 || (is_host && is_blank(span_last(text)))))
		factor_finds(f, ABORT,
		    "SimGrid aborts on what follows the lone number %s; write "
		    "%.15g",
		    quote(text), number);
	add_value(f, number, unit.len > 0 ? NO_SPAN : span_trim(text));
}

/* In an option, blanks and commas end the string, and the rest is fatal. */
static struct span
check_option(struct factor *f, struct span text)
{
	while (is_blank(span_last(text)) || span_last(text) == ',')
		text.len--;
	if (span_has(text, ',')) {
		factor_finds(f, ABORT,
		    "a comma ends the option and SimGrid aborts; write ';' "
		    "between chunks and '.' in numbers");
		return span_of(";");
	}
	if (!f->as_meant && (span_has(text, ' ') || span_has(text, '\t')))
		factor_finds(f, ABORT,
		    "a blank ends the option and SimGrid aborts; write the "
		    "string without blanks");
	return text;
}

static int
compare_chunks(const void *left, const void *right)
{
	const struct chunk *a = left, *b = right;

	if (a->threshold != b->threshold)
		return a->threshold < b->threshold ? -1 : 1;
	return a->position < b->position ? -1 : 1;
}

void
factor_parse(struct factor *f, const struct setting *setting)
{
	bool is_host = setting->home == HOME_HOST && !f->as_meant;
	struct span text = setting->text, piece;

	f->key = key_find(setting->key);
	f->setting = setting;
	f->fallback = is_overhead(f->key) ? 0 : 1;
	f->is_constant = f->has_error = f->aborts = false;
	f->chunk_count = f->value_count = 0;
	if (f->key == NULL && setting->key.len > 0) {
		factor_finds(f, ABORT,
		    "not a key that takes a factor string; --scan passes over "
		    "other keys");
		return;
	}
	if (setting->home != HOME_HOST)
		text = check_option(f, text);
	if (!span_has(text, ':') && !span_has(text, ';'))
		parse_constant(f, text, is_host);
	else
		for (size_t position = 1;
		    next_piece(&text, ';', !is_host, &piece); position++)
			parse_chunk(f, piece, position, is_host);
	for (size_t i = 1; i < f->chunk_count; i++)
		if (f->chunks[i].threshold < f->chunks[i - 1].threshold)
			qsort(f->chunks, f->chunk_count, sizeof(*f->chunks),
			    compare_chunks);
	factor_review(f);
}

void
factor_free(struct factor *f)
{
	free(f->chunks);
	free(f->values);
}
