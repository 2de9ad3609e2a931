#include <fnmatch.h>

#include "base/alloc.h"
#include "cli/globs.h"
#include "plan.h"

/* ib-cc-sweep's table has these settings beside its figures. */
static const char opensm_settings[] =
    "@(marking_rate|ccti_*|*threshold*|packet_size|*control|*_map|*_mask|cc_*)";
/* These tell the rows of one curve apart, and not one curve from another. */
static const char ordinals[] =
    "index sample episode step first conf_file pc target";

void
column_list_add(struct column_list *list, const struct sheet_column *column)
{
	list->at = grow(list->at, list->count, &list->capacity,
	    sizeof(struct sheet_column *));
	list->at[list->count++] = column;
}

static bool
is_listed(const struct column_list *list, const struct sheet_column *column)
{
	for (size_t i = 0; i < list->count; i++)
		if (list->at[i] == column)
			return true;
	return false;
}

[[noreturn]] static void
fail_with_columns(const struct sheet *s, const char *problem, const char *name)
{
	struct buffer names = {};

	for (size_t i = 0; i < s->width && names.len < 1000; i++) {
		buffer_add_char(&names, ' ');
		buffer_add(&names, span_of(quote(span_of(s->columns[i].name))));
	}
	fatal(NULL, "%s%s among%.*s", problem, name,
	    SPAN_ARGS(buffer_span(&names)));
}

static const struct sheet_column *
named(const struct sheet *s, struct span name)
{
	const struct sheet_column *column = sheet_find(s, name);

	if (column == NULL)
		fail_with_columns(s, "no column ", quote(name));
	return column;
}

static void
add_named(struct column_list *list, const struct sheet *s, const char *names)
{
	struct span rest = span_of(names), name;

	while (list_next(&rest, &name))
		if (!is_listed(list, named(s, name)))
			column_list_add(list, named(s, name));
}

static bool
is_setting(const struct sheet *s, const struct sheet_column *column)
{
	return s->layout == &sweep_layout &&
	    fnmatch(opensm_settings, column->name,
		FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

static bool
is_key(const struct sheet_column *column)
{
	return column->role == ROLE_KEY || column->role == ROLE_TAG ||
	    (column->role == ROLE_UNKNOWN &&
		(column->kinds & (CELL_TEXT | CELL_DATE)));
}

static bool
has_cells(const struct sheet_column *column)
{
	return column->kinds != CELL_MISSING;
}

static bool
is_figure(const struct sheet_column *column)
{
	return !is_key(column) && has_cells(column);
}

static bool
is_varying_key(const struct sheet_column *column)
{
	return column->varies && column->role != ROLE_INCIDENTAL;
}

/* The first of these names that is a column and passes the test; else NULL. */
static const struct sheet_column *
first_of(const struct sheet *s, const char *names,
    bool (*test)(const struct sheet_column *))
{
	struct span rest = span_of(names), name;
	const struct sheet_column *column;

	while ((name = span_word(&rest)).len > 0)
		if ((column = sheet_find(s, name)) != NULL && test(column))
			return column;
	return NULL;
}

/* Leaves out the size: gshare:14 is gshare, and btb:512:4 is btb:*:4. */
static void
make_family(struct buffer *family, struct span predictor)
{
	struct span name = NO_SPAN, size;

	span_split(&predictor, ':', &name);
	buffer_add(family, name);
	if (span_split(&predictor, ':', &size) && predictor.p != NULL) {
		buffer_add(family, span_of(":*:"));
		buffer_add(family, predictor);
	}
}

/* If the table has a predictor in several sizes, the column of families. */
static const struct sheet_column *
find_size_sweep(struct sheet *s)
{
	const struct sheet_column *predictor, *bits, *family;

	predictor = first_of(s, "predictor", is_varying_key);
	bits = first_of(s, "bits", has_cells);
	if (predictor == NULL || bits == NULL)
		return NULL;
	family = sheet_derive(s, "family", predictor, make_family);
	return sheet_determines(s, &family, 1, bits) ? NULL : family;
}

static const struct sheet_column *
default_bars(const struct sheet *s, const struct plan *plan)
{
	const struct sheet_column *x = first_of(s,
	    "host series name class pc predictor type function conf_file",
	    is_varying_key);

	for (size_t i = 0; i < s->column_count && x == NULL; i++)
		if (is_key(&s->columns[i]) &&
		    !column_is(&s->columns[i], "metric") &&
		    !sheet_determines(s, &plan->panel, 1, &s->columns[i]))
			x = &s->columns[i];
	if (x != NULL)
		return x;
	return first_of(s,
	    "name class pc predictor type function conf_file test source night",
	    has_cells);
}

static const struct sheet_column *
default_x(const struct sheet *s, const struct plan *plan, bool is_size_sweep)
{
	const struct sheet_column *x, *bytes = first_of(s, "bytes", has_cells);

	if (s->layout == &chunks_layout)
		return NULL;
	if ((x = first_of(s, "sample episode step first index night",
		 is_varying_key)) != NULL ||
	    (x = first_of(s, "sample episode step", has_cells)) != NULL)
		return x;
	if (bytes != NULL && bytes->varies && (bytes->kinds & CELL_MISSING))
		fatal(NULL,
		    "some rows have a size and some have none; select rows "
		    "first, or give -x");
	if (bytes != NULL &&
	    (!sheet_determines(s, &plan->panel, 1, bytes) ||
		first_of(s, "result fitted", is_figure) != NULL))
		return bytes;
	if (is_size_sweep)
		return first_of(s, "bits", has_cells);
	return s->layout != NULL ? default_bars(s, plan) : NULL;
}

/* A column with a bad number is refused later, and not passed over as text. */
static bool
is_meant_as_figure(const struct sheet *s, const struct sheet_column *column)
{
	if (column->role == ROLE_KEY || column->role == ROLE_TAG ||
	    column->role == ROLE_IGNORED || is_setting(s, column))
		return false;
	return (column->kinds & CELL_NUMBER) ||
	    is_foreign_number(sheet_cell(s, column, 0), true);
}

static void
default_y(const struct sheet *s, struct plan *plan)
{
	const struct sheet_column *y = first_of(s, "mpki", is_figure);

	if (first_of(s, "measured", is_figure) != NULL &&
	    first_of(s, "fitted", is_figure) != NULL) {
		add_named(&plan->y, s, "measured,fitted");
		return;
	}
	if (s->layout == &branches_layout)
		y = first_of(s, "pc", has_cells);
	else if (s->layout == &misses_by_pc_layout)
		y = first_of(s, "misses", is_figure);
	else if (y == NULL || (y->kinds & CELL_MISSING))
		y = first_of(s,
		    "iqm mean value return result rate count executions "
		    "percent v1",
		    is_figure);
	if (y != NULL) {
		column_list_add(&plan->y, y);
		return;
	}
	if (s->layout != &sweep_layout && s->layout != &ib_wide_layout &&
	    !column_is(plan->x, "night source"))
		return;
	for (size_t i = 0; i < s->width; i++)
		if ((y = &s->columns[i]) != plan->x && is_meant_as_figure(s, y))
			column_list_add(&plan->y, y);
}

static bool
may_split(const struct plan *plan, const struct sheet_column *column)
{
	return is_key(column) && column->varies && column != plan->x &&
	    !is_listed(&plan->y, column) &&
	    (plan->bars || !column_is(column, ordinals));
}

/* Whether the column says nothing that the panel and these others do not. */
static bool
is_implied(const struct sheet *s, const struct plan *plan,
    const struct sheet_column *column, bool by_x, bool by_series)
{
	struct column_list given = {};
	bool implied;

	column_list_add(&given, plan->panel);
	if (by_x)
		column_list_add(&given, plan->x);
	for (size_t i = 0; i < plan->by.count && by_series; i++)
		column_list_add(&given, plan->by.at[i]);
	implied = sheet_determines(s, given.at, given.count, column);
	free(given.at);
	return implied;
}

static void
default_series(
    const struct sheet *s, struct plan *plan, const struct sheet_column *family)
{
	const struct sheet_column *inputs[] = {
		sheet_find(s, span_of("source")), sheet_files(s)
	};
	bool dated = column_holds(plan->x, CELL_DATE);

	/* A column that follows x, as a commit does the night, is no series. */
	for (const struct sheet_column *each = s->columns;
	    each < s->columns + s->width; each++)
		if (family != NULL && column_is(plan->x, "bits") &&
		    column_is(each, "predictor"))
			column_list_add(&plan->by, family);
		else if (each != inputs[0] && may_split(plan, each) &&
		    !is_implied(s, plan, each,
			plan->bars || (dated && each->role == ROLE_TAG), false))
			column_list_add(&plan->by, each);
	/* Paths are long, so they come in only if no other column will do. */
	for (size_t i = 0; i < COUNT(inputs); i++)
		if (inputs[i] != NULL && may_split(plan, inputs[i]) &&
		    !is_implied(s, plan, inputs[i], plan->bars || dated, true))
			column_list_add(&plan->by, inputs[i]);
}

static void
choose_spread(const struct sheet *s, struct plan *plan)
{
	const struct sheet_column *y =
	    plan->y.count == 1 ? plan->y.at[0] : NULL;

	if (column_is(y, "mean"))
		plan->stddev = first_of(s, "stddev", has_cells);
	if (column_is(y, "iqm") &&
	    (plan->high = first_of(s, "high", has_cells)) != NULL)
		plan->low = first_of(s, "low", has_cells);
}

/* Addresses name bars, unless -x asks for more than can be labelled. */
static bool
gives_bars(const struct sheet *s, const struct sheet_column *x, bool is_wished)
{
	if (column_holds(x, CELL_ADDRESS))
		return !is_wished || s->rows <= BAR_LIMIT;
	if (column_is(x, "bytes bits sample episode step first index night") &&
	    (x->kinds & (CELL_NUMBER | CELL_DATE)))
		return false;
	return column_is(x, "host source series") ||
	    (!column_holds(x, CELL_NUMBER) && !column_holds(x, CELL_DATE));
}

struct plan
plan_make(struct sheet *s, const struct wishes *wishes)
{
	const struct sheet_column *family = find_size_sweep(s);
	/* Figures of different kinds never share an axis. */
	struct plan plan = { .sheet = s,
		.wishes = wishes,
		.panel = first_of(s, "unit metric", has_cells) };

	plan.x = wishes->x != NULL ? named(s, span_of(wishes->x)) :
				     default_x(s, &plan, family != NULL);
	if (plan.panel == plan.x)
		plan.panel = NULL;
	if (wishes->y != NULL)
		add_named(&plan.y, s, wishes->y);
	else
		default_y(s, &plan);
	if (plan.x == NULL || plan.y.count == 0)
		fail_with_columns(s, "choose the axes with -x and -y,", "");
	plan.bars = gives_bars(s, plan.x, wishes->x != NULL);
	plan.is_ordered = plan.x->role == ROLE_KEY ||
	    plan.x->role == ROLE_TAG || column_is(plan.x, "bits") ||
	    is_setting(s, plan.x) || column_holds(plan.x, CELL_DATE);
	if (wishes->by != NULL)
		add_named(&plan.by, s, wishes->by);
	else
		default_series(s, &plan, family);
	choose_spread(s, &plan);

	(plan.bars ? vet_names : vet_values)(s, plan.x);
	for (size_t i = 0; i < plan.y.count; i++)
		vet_values(s, plan.y.at[i]);
	vet_values(s, plan.stddev);
	vet_values(s, plan.low);
	vet_values(s, plan.high);
	return plan;
}

void
plan_free(struct plan *plan)
{
	free(plan->y.at);
	free(plan->by.at);
}
