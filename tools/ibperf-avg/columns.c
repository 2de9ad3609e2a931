#include "producer.h"

static bool
is_version(struct span word)
{
	return word.len > 1 && word.p[0] == 'v' && is_digit(word.p[1]);
}

void
columns_banner(
    struct lane *lane, const struct dialect *dialect, struct span title)
{
	struct columns *c = &lane->columns;
	struct span word;

	columns_close(lane);
	c->banner_dialect = dialect;
	c->test.len = c->series.len = 0;
	while ((word = span_word(&title)).len > 0 && !span_is(word, "Test") &&
	    !is_version(word))
		for (size_t i = 0; i <= word.len; i++)
			if (i < word.len &&
			    (is_letter(word.p[i]) || is_digit(word.p[i])))
				buffer_add_char(
				    &c->test, (char)(word.p[i] | 0x20));
			else if (c->test.len > 0 &&
			    span_last(buffer_span(&c->test)) != '_')
				buffer_add_char(&c->test, '_');
	c->test.len -= c->test.len > 0;
}

void
columns_set_series(struct columns *c, struct span series)
{
	buffer_set(&c->series, series);
	c->named = false;
}

void
columns_open(
    struct lane *lane, const struct dialect *dialect, struct span header)
{
	struct columns *c = &lane->columns;

	if (c->banner_dialect != dialect) {
		columns_close(lane);
		c->test.len = 0;
		c->banner_dialect = dialect;
	}
	c->is_new = c->may_wrap = true;
	c->ruled_off = c->named = false;
	c->rowless_line = lane->place->line;
	c->is_copy = NULL;
	c->dialect = dialect;
	if (span_equal(buffer_span(&c->header), header))
		return;
	buffer_set(&c->header, header);
	header_parse(c, header);
}

void
columns_close(struct lane *lane)
{
	struct columns *c = &lane->columns;

	if (c->rowless_line != 0)
		damage(&(struct place){ .file = lane->place->file,
			   .line = c->rowless_line },
		    "a failed run: the table header has no row");
	c->rowless_line = 0;
	c->dialect = NULL;
}

void
columns_free(struct columns *c)
{
	buffer_free(&c->header);
	shapes_free(&c->shapes);
	buffer_free(&c->test);
	buffer_free(&c->series);
}

/* Mail breaks a long header; its rest adds columns that are known. */
static bool
continues_header(struct columns *c, struct span line)
{
	struct span before = buffer_span(&c->header);
	size_t known = header_parse(c, before);

	buffer_add_char(&c->header, ' ');
	buffer_add(&c->header, line);
	if (header_parse(c, buffer_span(&c->header)) > known)
		return true;
	c->header.len = before.len;
	header_parse(c, buffer_span(&c->header));
	return false;
}

static const struct column *
main_column(const struct columns *c)
{
	const struct column *stand_in = NULL;

	for (const struct column *column = c->at; column < c->at + c->count;
	     column++)
		if (column->name->role == ROLE_MAIN)
			return column;
		else if (column->name->role == ROLE_STAND_IN)
			stand_in = column;
	return stand_in;
}

/* A banner of the other kind belongs to a run before, not to this table. */
static struct span
test_name(const struct columns *c, bool is_latency)
{
	struct span test = buffer_span(&c->test);
	bool other_kind = is_latency ? span_find(test, "_bw") != NULL ||
		span_find(test, "_bandwidth") != NULL :
				       span_find(test, "_latency") != NULL;

	return test.len == 0 || other_kind ? span_of(c->dialect->test) : test;
}

/* Waits for a row, since lines after the header can still name the series. */
static bool
name_figures(struct lane *lane)
{
	struct columns *c = &lane->columns;
	const struct column *main = main_column(c);
	struct label label = { .series = buffer_span(&c->series) };
	const char *main_metric;

	if (main == NULL) {
		damage(lane->place,
		    "the table has no bandwidth or latency column: %s",
		    quote(buffer_span(&c->header)));
		c->dialect = NULL;
		return false;
	}
	main_metric =
	    main->name->role == ROLE_STAND_IN ? "latency" : main->name->metric;
	label.test = test_name(c, strcmp(main_metric, "latency") == 0);
	for (struct column *column = c->at; column < c->at + c->count;
	     column++) {
		column->figure.subject = NULL;
		if (column->name->metric == NULL)
			continue;
		label.metric = span_of(
		    column == main ? main_metric : column->name->metric);
		label.unit = span_of(column->unit);
		column->figure = lane_figure(lane, label, column == main);
	}
	return c->named = true;
}

static bool
is_number(struct span word)
{
	struct decimal value;

	return take_figure(&word, &value) && word.len == 0;
}

/*
 * Text can be glued to a row's last figure, and can start with digits, so
 * the figure ends where the producer's decimals do.
 */
static bool
take_cell(struct span *rest, const struct column_name *name, bool last,
    struct decimal *value)
{
	if (name->role == ROLE_VERDICT) {
		*value = (struct decimal){ rest->p, 0, 0 };
		return take_label(rest, "Pass") || take_label(rest, "passed");
	}
	if (!take_figure(rest, value) ||
	    (name->role >= ROLE_SIZE &&
		(value->decimals > 0 || value->whole == 0)))
		return false;
	if (rest->len == 0 || is_blank(rest->p[0]) ||
	    (last && value->whole == 0))
		return true;
	if (!last || value->decimals < name->decimals ||
	    (value->decimals == 0 && is_one_of(rest->p[0], ".,")))
		return false;
	*rest = span_between(
	    rest->p - (value->decimals - name->decimals), span_end(*rest));
	value->decimals = name->decimals;
	return true;
}

static bool
parse_row(struct lane *lane, struct span *line, struct decimal *row)
{
	struct columns *c = &lane->columns;
	struct span rest = *line, after;
	size_t last = c->count - 1;

	for (size_t i = 0; i <= last; i++)
		if (!take_cell(&rest, c->at[i].name, i == last, &row[i]))
			return false;
	/* Any program can print one or two whole numbers. */
	if (c->count <= 2 && c->at[last].name->decimals > 0 &&
	    is_finite(row[last]) && row[last].decimals == 0)
		return false;
	after = rest;
	if (is_blank(span_first(rest)) && is_number(span_word(&after)))
		return false;
	if (row[last].decimals < c->at[last].name->decimals &&
	    lane_is_cut(lane, rest))
		return false;
	if (rest.len == 0)
		shapes_add(&c->shapes, *line, row, c->count, 0);
	*line = rest;
	return true;
}

static inline bool
take_row(
    struct lane *lane, struct span *line, struct decimal *row, uint64_t *bytes)
{
	struct columns *c = &lane->columns;
	const struct shape *shape = shapes_find(&c->shapes, *line);

	if (shape != NULL && !lane->registry->in->unterminated) {
		row[0] = shape_figure(shape, *line, 0);
		for (size_t i = 1; i < c->count; i++)
			row[i] = shape_figure(shape, *line, i);
		*line = span_from(*line, line->len);
	} else if (!parse_row(lane, line, row))
		return false;
	return c->at[0].name->role != ROLE_SIZE ||
	    scan_uint((struct span){ row[0].p, row[0].whole }, bytes);
}

/* Backtraces and other programs' messages start with a number too. */
static bool
starts_as_row(const struct columns *c, struct span line)
{
	struct span first = span_word(&line), second = span_word(&line), word;
	size_t words = 1 + (second.len > 0), others = 0;
	uint64_t size;

	if (c->at[0].name->role == ROLE_SIZE ? !parse_uint(first, &size) :
					       !is_number(first))
		return false;
	while ((word = span_word(&line)).len > 0) {
		words++;
		others += !is_number(word);
	}
	if (c->ruled_off && words < 3)
		return false;
	if (second.len == 0 || is_number(second))
		return true;
	if (is_digit(second.p[0]))
		return !span_starts(second, "0x") && !span_has(second, ':');
	return words == c->count && others == 0 && !span_has(second, '/');
}

static void
report_row(struct lane *lane, struct span line, const struct decimal *row,
    uint64_t bytes)
{
	struct columns *c = &lane->columns;
	bool finite = true;

	if ((!c->named && !name_figures(lane)) ||
	    (c->is_copy != NULL && c->is_copy(c->context, row, c->count)))
		return;
	for (size_t i = 0; i < c->count; i++) {
		const struct column *column = &c->at[i];

		finite &=
		    is_finite(row[i]) || column->name->role == ROLE_VERDICT;
		if (column->figure.subject != NULL &&
		    (column->name->role != ROLE_PEAK || !is_finite(row[i]) ||
			decimal_value(row[i]) != 0))
			lane_report(lane, &column->figure, bytes, row[i]);
	}
	if (!finite)
		lane_not_finite(lane, line);
}

HOT_LOOP bool
columns_read(struct lane *lane, struct span *line)
{
	struct columns *c = &lane->columns;
	struct span whole = *line;
	struct decimal row[COLUMNS_MAX];
	uint64_t bytes = NO_SIZE;
	bool may_wrap = c->may_wrap,
	     starts_with_digit = is_digit(span_first(whole));

	if (c->dialect == NULL || c->count == 0 || whole.len == 0)
		return false;
	c->may_wrap = false;
	if (starts_with_digit && take_row(lane, line, row, &bytes)) {
		c->rowless_line = 0;
		report_row(lane, whole, row, bytes);
		return true;
	}
	if (starts_with_digit && starts_as_row(c, whole)) {
		c->rowless_line = 0;
		lane_bad_line(lane,
		    span_find(whole, "Fail") != NULL ?
			"row, or one that failed validation" :
			"row",
		    whole);
	} else if (may_wrap && !is_one_of(whole.p[0], "#-") &&
	    continues_header(c, whole))
		c->may_wrap = true;
	else {
		c->ruled_off |=
		    c->rowless_line == 0 && span_starts(whole, "-----");
		*line = whole;
		return false;
	}
	*line = span_from(whole, whole.len);
	return true;
}

bool
columns_ends_in_row(const struct columns *c, struct span line)
{
	struct span word;
	size_t numbers = 0;

	while ((word = span_word(&line)).len > 0)
		numbers = is_number(word) ? numbers + 1 : 0;
	return c->dialect != NULL && c->count > 1 && numbers == c->count;
}
