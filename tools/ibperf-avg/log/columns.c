#include "log/columns.h"

enum { FIXED_WIDTH_MIN = 20 };

void
columns_open(struct lane *lane, struct columns *c,
    const struct column_name *names, struct span header)
{
	lane_open_table(lane);
	columns_restart(lane, c);
	header_set(&c->head, names, header);
	lane->row_width = c->head.count;
	c->may_wrap = true;
}

void
columns_restart(struct lane *lane, struct columns *c)
{
	lane->interrupted = c->ended = false;
	c->last = (struct last_row){};
}

/*
 * Text can be glued to a row's last figure, and can start with digits, so
 * the figure ends where the producer's decimals do.
 */
static bool
unglue(struct span *rest, const struct column_name *name, struct decimal *value)
{
	if (value->whole == 0)
		return true;
	if (value->decimals < name->decimals ||
	    (value->decimals == 0 && is_one_of(rest->p[0], ".,")))
		return false;
	*rest = span_between(
	    rest->p - (value->decimals - name->decimals), span_end(*rest));
	value->decimals = name->decimals;
	return true;
}

/* Leaves in *word what is glued to the cell. */
[[gnu::always_inline]] static inline bool
take_cell(struct span *word, enum kind kind, struct decimal *value)
{
	if (kind >= KIND_VERDICT) {
		*value = (struct decimal){ word->p, (unsigned)word->len, 0 };
		if (kind == KIND_NAME)
			*word = span_from(*word, word->len);
		return (kind == KIND_NAME && value->whole > 0) ||
		    span_take(word, "Pass") || span_take(word, "passed");
	}
	if (!take_figure(word, value))
		return false;
	return kind < KIND_SIZE ||
	    (value->whole > 0 &&
		(kind == KIND_DEFECTS ? decimal_value(*value) == 0 :
					value->decimals == 0));
}

[[gnu::always_inline]] static inline bool
parse_row(struct lane *lane, const struct columns *c, struct span line,
    struct row *row, struct span *rest)
{
	const struct column_name *name = c->head.at[c->head.count - 1].name;
	struct decimal *last = &row->cells[c->head.count - 1];
	struct span word = { line.p, 0 };
	struct words words = words_of(line);

	for (size_t i = 0; i < c->head.count; i++) {
		if (word.len > 0)
			return false;
		word = next_word(&words);
		if (!take_cell(&word, c->head.at[i].name->kind, &row->cells[i]))
			return false;
	}
	if (word.len > 0 ?
		name->kind < KIND_VERDICT && !unglue(&word, name, last) :
		word.p < span_end(line) && is_number(next_word(&words)))
		return false;
	*rest = span_between(word.p, span_end(line));
	/* Any program can print one or two whole numbers. */
	if (last->decimals < name->decimals &&
	    (lane_is_cut(lane, *rest) ||
		(c->head.count <= 2 && is_finite(*last) &&
		    last->decimals == 0)))
		return false;
	row->bytes = NO_SIZE;
	return c->head.size_at == c->head.count ||
	    scan_uint((struct span){ row->cells[c->head.size_at].p,
			  row->cells[c->head.size_at].whole },
		&row->bytes);
}

/* Sizes stay the same, go up by a step, or double, also across an omission. */
static bool
follows_last_row(const struct columns *c, uint64_t bytes)
{
	uint64_t last = c->last.bytes, ratio = last > 0 ? bytes / last : bytes;

	if (c->last.line == 0)
		return true;
	if (c->ended || bytes == NO_SIZE)
		return false;
	if (bytes == last)
		return c->head.count >= WIDE_TABLE;
	return bytes > last &&
	    (bytes - last == c->last.step ||
		((last == 0 || bytes % last == 0) &&
		    (ratio & (ratio - 1)) == 0));
}

/* After other lines, a row must show that it is this table's. */
static bool
resumes_table(const struct columns *c, const struct row *row, struct span line,
    struct span rest)
{
	bool follows = follows_last_row(c, row->bytes), exact = true;

	for (size_t i = 0; i < c->head.count; i++)
		exact &= c->head.at[i].name->kind >= KIND_SIZE ||
		    c->head.at[i].name->text[0] == '\0' ||
		    !is_finite(row->cells[i]) ||
		    row->cells[i].decimals == c->head.at[i].name->decimals;
	if (c->head.count >= WIDE_TABLE)
		return exact || follows;
	return exact && !is_blank(span_first(rest)) &&
	    (follows || c->head.at[0].name->kind == KIND_NAME ||
		(line.len == c->last.length && line.len >= FIXED_WIDTH_MIN));
}

/* Backtraces and other programs' messages start with a number too. */
static bool
starts_as_row(const struct columns *c, struct span line)
{
	struct span first = span_word(&line), second = span_word(&line), word;
	size_t words = 1 + (second.len > 0), others = 0;

	if (c->head.at[0].name->kind != KIND_NAME &&
	    (c->head.size_at == 0 ? !is_whole_number(first) :
				    !is_number(first)))
		return false;
	while ((word = span_word(&line)).len > 0) {
		words++;
		others += !is_number(word);
	}
	if (second.len == 0 || is_number(second))
		return true;
	if (is_digit(second.p[0]))
		return !span_starts(second, "0x") && !span_has(second, ':');
	return words == c->head.count && others == 0 && !span_has(second, '/');
}

/* A line that is no sound row is a bad one, a later program's, or neither. */
static bool
read_other_line(
    struct lane *lane, struct columns *c, struct span line, bool parsed)
{
	struct span rest = line;
	uint64_t bytes = NO_SIZE;

	if (!parsed && !starts_as_row(c, line))
		return false;
	if (c->head.size_at == 0)
		parse_uint(span_word(&rest), &bytes);
	if (parsed ||
	    ((lane->interrupted || c->head.size_at == c->head.count) &&
		!follows_last_row(c, bytes))) {
		c->ended = true;
		return false;
	}
	lane->due = NULL;
	if (c->head.size_at == 0 && bytes != NO_SIZE)
		c->last = (struct last_row){ lane_line(lane), bytes,
			c->last.step, c->last.length };
	lane_bad_line(lane,
	    span_find(line, "Fail") != NULL ||
		    span_find(line, "fail") != NULL ||
		    header_find(&c->head, "defects") < c->head.count ?
		"row, or one that failed validation" :
		"row",
	    line);
	return true;
}

HOT_LOOP bool
columns_read(
    struct lane *lane, struct columns *c, struct span *line, struct row *row)
{
	const struct span whole = *line;
	struct span rest;
	bool may_wrap = c->may_wrap, parsed;

	c->may_wrap = false;
	row->text.len = 0;
	if (c->head.count == 0)
		return false;
	if (!is_digit(whole.p[0]) && c->head.at[0].name->kind != KIND_NAME) {
		if (!may_wrap || is_one_of(whole.p[0], "#-") ||
		    !header_continue(&c->head, whole))
			return false;
		line->len = 0;
		lane->row_width = c->head.count;
		return c->may_wrap = true;
	}
	parsed = parse_row(lane, c, whole, row, &rest);
	/* Sizes that start again after a blank line may be anyone's. */
	if (!parsed ||
	    ((lane->interrupted ||
		 (row->bytes < c->last.bytes &&
		     lane_line(lane) > c->last.line + 1)) &&
		!resumes_table(c, row, whole, rest))) {
		line->len =
		    read_other_line(lane, c, whole, parsed) ? 0 : whole.len;
		return line->len == 0;
	}
	c->last = (struct last_row){ lane_line(lane), row->bytes,
		row->bytes - c->last.bytes, whole.len - rest.len };
	lane->due = NULL;
	lane->interrupted = c->ended = false;
	row->text = whole;
	line->p = rest.p;
	line->len = rest.len;
	return true;
}

/* Waits for a row, since lines after the header can still name the series. */
static bool
name_figures(struct lane *lane, struct columns *c)
{
	struct log_column *end = c->head.at + c->head.count;
	bool has_main = false, has_stand_in = false;

	for (struct log_column *column = c->head.at; column < end; column++) {
		has_main |= column->name->kind == KIND_MAIN;
		has_stand_in |= column->name->stands_for != NULL;
	}
	if (!has_main && !has_stand_in) {
		lane_damage(lane,
		    "the table has no bandwidth or latency column",
		    buffer_span(&c->head.text));
		return lane->table_is_open = false;
	}
	for (struct log_column *column = c->head.at; column < end; column++) {
		const struct column_name *name = column->name;
		bool stands_in = !has_main && name->stands_for != NULL;

		column->figure = name->metric == NULL ?
		    NULL :
		    lane_figure(lane,
			stands_in ? name->stands_for : column->metric,
			column->unit, stands_in || name->kind == KIND_MAIN);
	}
	return lane->is_named = true;
}

HOT_LOOP void
columns_report(struct lane *lane, struct columns *c, const struct row *row)
{
	bool finite = true;

	if (!lane->is_named && !name_figures(lane, c))
		return;
	for (size_t i = 0; i < c->head.count; i++) {
		const struct log_column *column = &c->head.at[i];
		double value;

		if (!is_finite(row->cells[i]))
			finite = false;
		else if (column->figure != NULL &&
		    ((value = decimal_value(row->cells[i])) != 0 ||
			!column->name->zero_is_missing))
			report_sample(
			    lane->reader, column->figure, row->bytes, 0, value);
	}
	if (!finite)
		lane_not_finite(lane, row->text);
}
