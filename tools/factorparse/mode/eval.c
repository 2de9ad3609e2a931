/* --eval: the rows that come in, with the string's result for their size. */
#include <stdio.h>

#include "base/alloc.h"
#include "mode/mode.h"
#include "number/shortest.h"

struct eval {
	struct factor factor;
	struct buffer *cells; /* by chunks_below(); NULL for an overhead */
};

/* A factor has one result a chunk, which is formatted once. */
static void
format_cells(struct eval *e, const struct table *t)
{
	const struct factor *f = &e->factor;
	double result;

	e->cells = xcalloc(f->chunk_count + 1, sizeof(*e->cells));
	for (size_t i = 0; i <= f->chunk_count; i++)
		if (factor_evaluate(f,
			i > 0 ? f->chunks[i - 1].threshold + 1 : 0, &result)) {
			buffer_add_number(&e->cells[i], result, t->digits);
			buffer_add_char(&e->cells[i], t->separator);
		} else
			encode_cell(&e->cells[i], NO_SPAN, t->separator);
}

static void
open_eval(struct run *run)
{
	const struct settings *s = run->settings;
	struct eval *e = run->state;

	choose_factor(&e->factor, run, s->eval, s->finder);
	if (s->fallback != NULL)
		e->factor.fallback = option_number("--default", s->fallback);
	if (!is_overhead(e->factor.key))
		format_cells(e, &run->table);
}

static bool
has_column(struct span names, const char *name)
{
	while (names.len > 0)
		if (span_is(take_part(&names), name))
			return true;
	return false;
}

/* A second --eval in one pipeline adds result2, and so on. */
static void
take(struct run *run, struct batch *)
{
	const struct settings *s = run->settings;
	struct span names = buffer_span(&s->agreed);
	char result[32] = "result";

	if (run->table.columns.len > 0)
		return;
	for (unsigned i = 2; has_column(names, result); i++)
		snprintf(result, sizeof(result), "result%u", i);
	while (names.len > 0)
		table_column(&run->table, take_part(&names));
	table_column(&run->table, span_of(result));
}

static inline char *
row_begin_with(struct table *t, const struct size *size)
{
	char *p = cell_begin(t, row_begin(t, NO_SPAN));

	if (!size->is_lone)
		return cells_encoded(
		    t, p, (struct span){ size->cells, size->length });
	memcpy(p, size->digits, sizeof(size->digits));
	return cell_end(t, p + size->length);
}

HOT_LOOP static void
print_factors(const struct eval e, const struct batch *batch, struct table *t)
{
	const struct size *size = batch->records, *end = size + batch->count;

	for (; size < end; size++) {
		const struct buffer *cell =
		    &e.cells[chunks_below(&e.factor, size->bytes)];
		char *p = row_begin_with(t, size);

		row_end(t,
		    size->is_missing ? cell_missing(t, p) :
				       cells_encoded(t, p, buffer_span(cell)));
	}
}

HOT_LOOP static void
print_overheads(
    const struct factor f, const struct batch *batch, struct table *t)
{
	const struct size *sizes = batch->records;
	double results[BATCH_MAX] = {};
	bool known[BATCH_MAX], is_exact = t->digits == 0;
	struct number_text texts[BATCH_MAX];

	/* In a loop of their own, the evaluations overlap. */
	for (size_t i = 0; i < batch->count; i++)
		known[i] = !sizes[i].is_missing &&
		    factor_evaluate(&f, sizes[i].bytes, &results[i]);
	if (is_exact)
		format_shortest_many(results, batch->count, texts);
	for (size_t i = 0; i < batch->count; i++) {
		char *p = row_begin_with(t, &sizes[i]);

		if (!known[i])
			p = cell_missing(t, p);
		else if (is_exact && texts[i].len > 0)
			p = cell_end(t,
			    (char *)memcpy(
				cell_begin(t, p), texts[i].text, SHORTEST_MAX) +
				texts[i].len);
		else
			p = cell_double(t, p, results[i]);
		row_end(t, p);
	}
}

static void
print(const struct run *run, const struct batch *batch, struct table *t)
{
	const struct eval *e = run->state;

	if (e->cells != NULL)
		print_factors(*e, batch, t);
	else
		print_overheads(e->factor, batch, t);
}

static void
close_eval(struct run *run)
{
	const struct settings *s = run->settings;
	struct eval *e = run->state;

	if (s->agreed.len == 0)
		table_columns(&run->table, &factor_results_layout);
	take(run, NULL);
	for (size_t i = 0; e->cells != NULL && i <= e->factor.chunk_count; i++)
		buffer_free(&e->cells[i]);
	free(e->cells);
	factor_free(&e->factor);
}

const struct mode eval_mode = { .traits = FINDS | EVALUATES,
	.state_size = sizeof(struct eval),
	.open = open_eval,
	.take = take,
	.print = print,
	.close = close_eval };
