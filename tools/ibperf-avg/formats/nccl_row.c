#include <math.h>

#include "formats/nccl_row.h"
#include "log/words.h"
#include "number/floats.h"

enum { BLANK_BLOCK_MIN = 24 };

static const char *const types[] = { "float", "half", "double", "bfloat16",
	"int8", "int32", "int64", "int", "uint8", "uint32", "uint64", "char",
	"f8e4m3", "f8e5m2", "fp8_e4m3", "fp8_e5m2", NULL };
static const char *const other_words[] = { "sum", "prod", "max", "min", "avg",
	"mulsum", "none", "N/A", "-1", NULL };

static enum field
field_named(struct span word)
{
	if (span_is(word, "time") || span_is(word, "cputime"))
		return TIME;
	if (span_is(word, "algbw"))
		return ALGBW;
	if (span_is(word, "busbw"))
		return BUSBW;
	return span_is(word, "#wrong") ? WRONG : IGNORED;
}

/* Each block starts with the time; a lone one ends with its check. */
bool
nccl_parse_header(struct nccl_shape *s, struct span line)
{
	struct span word = span_word(&line);
	size_t count = 0;
	unsigned fields = 0;

	*s = (struct nccl_shape){ .in_ms = span_is(word, "bytes"),
		.width = FIGURES + 1 };
	do {
		word = span_word(&line);
		s->has_op |= span_is(word, "op") || span_is(word, "redop");
		s->has_root |= span_is(word, "root");
	} while (word.len > 0 && field_named(word) != TIME);
	for (; word.len > 0; word = span_word(&line), count++) {
		if (field_named(word) == TIME && s->end++ > 0)
			s->width = count;
		if (count < BLOCK_MAX)
			s->block[count] = field_named(word);
	}
	if (s->end > PLACEMENTS || s->width > BLOCK_MAX ||
	    s->end * s->width > count)
		return false;
	for (size_t i = 0; i < s->width; i++)
		fields |= 1U << s->block[i];
	s->has_tail = s->end * s->width < count;
	return (~fields & low_bits(FIGURES)) == 0;
}

/* The length of the first of these names that word starts with, or 0. */
static size_t
known_length(struct span word, const char *const *names)
{
	while (*names != NULL && !span_starts(word, *names))
		names++;
	return *names != NULL ? strlen(*names) : 0;
}

/*
 * No field has a colon or a bracket, and the library's "host:pid:tid [0]" is
 * glued to the field before it.  A host can start with digits; a field that
 * starts with 0 is 0.
 */
struct span
nccl_own_text(struct span line)
{
	struct span rest = line, word;
	size_t len;

	if (!span_has(line, ':'))
		return line;
	do
		word = span_word(&rest);
	while (!span_has(word, ':') && !span_has(word, '['));
	if (word.p == line.p)
		return (struct span){ line.p, 0 };
	if ((len = known_length(word, types) +
		    known_length(word, other_words)) == 0)
		len = word.p[0] == '0' ? 1 : leading_digits(word);
	return span_between(line.p, word.p + len);
}

bool
nccl_is_type(struct span word)
{
	return word.len > 0 && known_length(word, types) == word.len;
}

/* Leaves the next word in *word.  Old tests leave an op or a root blank. */
[[gnu::always_inline]] static inline bool
take_lead(const struct nccl_shape *s, struct words *words, struct span *word,
    struct nccl_lead *lead, uint64_t *bytes)
{
	struct words rest = *words;
	struct span last;
	uint64_t count;

	if (!scan_uint(next_word(&rest), &count) ||
	    !is_letter(span_first(last = next_word(&rest))) ||
	    !scan_uint(*word, bytes))
		return false;
	lead->type = last;
	*word = next_word(&rest);
	if (s->has_op && is_letter(span_first(*word))) {
		lead->op = last = *word;
		*word = next_word(&rest);
	}
	if (s->has_root && (span_is(*word, "-1") || is_whole_number(*word))) {
		lead->root = last = *word;
		*word = next_word(&rest);
	}
	lead->text = span_between(lead->type.p, span_end(last));
	*words = rest;
	return true;
}

[[gnu::always_inline]] static inline bool
take_block(const struct nccl_shape *s, struct words *words, struct span *word,
    struct nccl_row *row)
{
	double *values = row->values[row->next++], count;

	for (size_t i = 0; i < s->width; i++, *word = next_word(words)) {
		enum field field = s->block[i];

		if (field < WRONG ? !scan_double(*word, &values[field]) :
				    word->len == 0)
			return false;
		if (field == WRONG && !span_is(*word, "0") &&
		    !span_is(*word, "N/A")) {
			if (!parse_double(*word, &count))
				return false;
			row->is_wrong |= count != 0;
		}
	}
	if (s->in_ms)
		values[TIME] = round(values[TIME] * 1e6) / 1e3;
	return true;
}

HOT_LOOP bool
nccl_parse_piece(const struct nccl_shape *s, struct span piece,
    struct nccl_lead *lead, struct nccl_row *row)
{
	struct words words = words_of(piece);
	struct span word = next_word(&words);

	lead->text = lead->type = lead->op = lead->root = NO_SPAN;
	if (take_lead(s, &words, &word, lead, &row->bytes)) {
		/* A test that replays a trace leaves the first block blank. */
		bool is_blank_first = s->end == PLACEMENTS && word.len > 0 &&
		    word.p - span_end(lead->text) >= BLANK_BLOCK_MIN;

		row->first = row->next = is_blank_first ? IN_PLACE : s->first;
		row->is_wrong = false;
	}
	while (word.len > 0 && row->next < s->end)
		if (!take_block(s, &words, &word, row))
			return false;
	return word.len == 0 || s->has_tail || !is_number(word);
}
