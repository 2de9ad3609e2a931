/* NCCL's and RCCL's tests. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "formats/nccl_row.h"
#include "log/lane.h"

enum { TYPE, OP, ROOT, RANKS, CLOCK, RUN };

static const char *const metrics[PLACEMENTS][FIGURES] = {
	{ "latency", "algbw", "bandwidth" },
	{ "latency_in_place", "algbw_in_place", "bandwidth_in_place" },
};

struct nccl {
	/* The lines above the next header. */
	struct buffer name;
	uint64_t ranks_listed;
	bool in_place_only;

	uint64_t ranks, unnamed_runs;
	struct nccl_shape shape;
	bool has_whole_rows;
	struct buffer lead; /* the words that figures were named for */
	struct figure *figures[PLACEMENTS][FIGURES];
	unsigned named_first;
	struct nccl_row row;
	uint64_t row_line; /* of a row with pieces to come; else 0 */
	bool row_is_reported;
};

static void
set_number(struct lane *lane, unsigned setting, uint64_t number)
{
	char text[24];

	snprintf(text, sizeof(text), "%" PRIu64, number);
	lane_set(lane, setting, span_of(text));
}

static void
drop_pieces(struct lane *lane, struct nccl *n)
{
	if (n->row_line != 0 && !n->row_is_reported)
		lane_damage_at(lane, n->row_line, "an NCCL row lacks its end");
	n->row_line = 0;
}

/* Copies built without MPI have one rank each, and write all at once. */
static bool
is_same_run(const struct lane *lane, const struct nccl *n)
{
	return lane->experiment.producer == &nccl_producer &&
	    lane->table_is_open && n->ranks == 1 && n->ranks_listed <= 1 &&
	    (lane->due != NULL || n->ranks_listed == 0);
}

/* "/bin/all_reduce_perf_mpi" is all_reduce. */
static void
name_run(struct lane *lane, struct nccl *n)
{
	struct nccl *home = lane_state(lane->home, PRODUCER_nccl);
	struct span path = buffer_span(&n->name), name = path;
	const char *suffix;

	while (span_split(&path, '/', &name))
		continue;
	if ((suffix = span_find(name, "_perf")) != NULL)
		name = span_between(name.p, suffix);
	lane_add_title(lane, span_of("nccl"));
	lane_add_title(lane, name);
	if (name.len == 0)
		set_number(lane, RUN, ++home->unnamed_runs);
	if ((n->ranks = n->ranks_listed) > 0)
		set_number(lane, RANKS, n->ranks);
}

static void
read_header(struct lane *lane, struct nccl *n, struct span line)
{
	drop_pieces(lane, n);
	if (!is_same_run(lane, n)) {
		if (lane->experiment.producer == &nccl_producer &&
		    !lane->table_is_open)
			lane->due = NULL;
		lane_begin_run(lane, PRODUCER_nccl);
		name_run(lane, n);
	}
	if (span_find(line, "cputime") != NULL)
		lane_set(lane, CLOCK, span_of("cpu"));
	if (nccl_parse_header(&n->shape, line))
		lane_open_table(lane);
	else {
		lane_bad_line(lane, "NCCL header", line);
		lane->table_is_open = false;
	}
	if (n->in_place_only && n->shape.end == 1) {
		n->shape.first = IN_PLACE;
		n->shape.end = PLACEMENTS;
	}
	n->name.len = n->lead.len = n->ranks_listed = 0;
	n->in_place_only = n->has_whole_rows = false;
}

static void
read_start(struct lane *lane, struct nccl *n)
{
	if (lane->experiment.producer == &nccl_producer &&
	    n->ranks_listed <= 1 &&
	    (lane->table_is_open ? n->ranks == 1 : lane->due != NULL))
		return;
	drop_pieces(lane, n);
	lane_begin_run(lane, PRODUCER_nccl);
	lane_expect(
	    lane, "a failed run: an NCCL test started and printed no table");
	n->ranks_listed = 0;
}

static bool
is_header(struct span line)
{
	struct span rest = line, first = span_word(&rest),
		    second = span_word(&rest);

	return ((span_is(first, "size") && span_is(second, "count")) ||
		   (span_is(first, "bytes") && span_is(second, "N"))) &&
	    span_is(span_word(&rest), "type");
}

static bool
read_comment(struct lane *lane, struct nccl *n, struct span line)
{
	uint64_t rank;

	if (span_take(&line, "Rank ")) {
		if (!parse_uint(span_word(&line), &rank) ||
		    span_find(line, " on ") == NULL)
			return false;
		if (rank >= n->ranks_listed)
			n->ranks_listed = rank + 1;
	} else if (span_take(&line, "Collective test starting:"))
		buffer_set(&n->name, span_word(&line));
	else if (span_starts(line, "nThread "))
		read_start(lane, n);
	else if (span_starts(line, "in-place"))
		n->in_place_only = true;
	else if (is_header(line))
		read_header(lane, n, line);
	else
		return false;
	return true;
}

static bool
read_line(struct lane *lane, void *state, struct span *line)
{
	if (line->p[0] == '#') {
		if (!read_comment(
			lane, state, span_trim_left(span_from(*line, 1))))
			return false;
	} else if (span_find(*line, line->p[0] == 'T' ? ".cu" : "FAILED") !=
	    NULL)
		lane_damage(lane, "a failed run", *line);
	line->len = 0;
	return true;
}

static void
name_figures(struct lane *lane, struct nccl *n)
{
	for (unsigned place = n->row.first; place < PLACEMENTS; place++)
		for (unsigned i = 0; i < FIGURES; i++)
			n->figures[place][i] = lane_figure(lane,
			    metrics[place][i], i == TIME ? "us" : "GB/s",
			    place == n->row.first && i != ALGBW);
	n->named_first = n->row.first;
	lane->is_named = true;
}

/* A row's first placement gives the defaults. */
[[gnu::always_inline]] static inline void
report_blocks(struct lane *lane, struct nccl *n, struct span line)
{
	struct nccl_row *row = &n->row;

	if (!n->row_is_reported &&
	    (!lane->is_named || n->named_first != row->first))
		name_figures(lane, n);
	for (; row->first < row->next && row->first < PLACEMENTS; row->first++)
		for (unsigned i = 0; i < FIGURES; i++) {
			struct figure *figure = n->figures[row->first][i];
			double value = row->values[row->first][i];

			if (!isfinite(value))
				lane_not_finite(lane, line);
			else if (figure != NULL)
				report_sample(
				    lane->reader, figure, row->bytes, 0, value);
		}
	n->row_is_reported = true;
}

[[gnu::always_inline]] static inline void
begin_row(struct lane *lane, struct nccl *n, const struct nccl_lead *lead)
{
	if (n->row_line != 0)
		drop_pieces(lane, n);
	n->row_line = lane_line(lane);
	n->row_is_reported = false;
	if (span_equal(lead->text, buffer_span(&n->lead)))
		return;
	buffer_set(&n->lead, lead->text);
	lane_set(lane, TYPE, lead->type);
	lane_set(lane, OP, span_is(lead->op, "none") ? NO_SPAN : lead->op);
	lane_set(lane, ROOT, lead->root);
}

HOT_LOOP static bool
read_row(struct lane *lane, void *state, struct span *line)
{
	struct nccl *n = state;
	struct nccl_row row = n->row;
	struct nccl_lead lead;
	struct span own;
	bool sound;

	if (!is_digit(line->p[0]) || (own = nccl_own_text(*line)).len == 0)
		return false;
	sound = nccl_parse_piece(&n->shape, own, &lead, &row) &&
	    (lead.text.len > 0 || n->row_line != 0);
	/* Another program's line has neither a known type nor a whole block. */
	if (sound ? lead.text.len > 0 && row.next == row.first &&
		    !nccl_is_type(lead.type) :
		    (lane->interrupted || lead.text.len > 0) &&
		    !nccl_is_type(lead.type))
		return false;
	if (lead.text.len > 0)
		begin_row(lane, n, &lead);
	n->row = row;
	lane->due = NULL;
	lane->interrupted = false;
	if (!sound)
		lane_bad_line(lane, "NCCL row", *line);
	else if (row.is_wrong)
		lane_damage(lane, "a row with wrong values is left out", *line);
	/* Some builds name two placements, and print one in every row. */
	else if (row.next == n->shape.end ||
	    (row.next > row.first && own.len == line->len &&
		!n->has_whole_rows && !lane->reader->in->unterminated))
		report_blocks(lane, n, *line);
	if (!sound || row.next == n->shape.end) {
		n->has_whole_rows |= sound;
		n->row_line = 0;
	}
	n->row_is_reported |= row.is_wrong;
	*line = span_from(*line, own.len);
	return true;
}

static void
end(struct lane *lane, void *state)
{
	struct nccl *n = state;

	drop_pieces(lane, n);
	buffer_free(&n->name);
	buffer_free(&n->lead);
}

const struct producer nccl_producer = {
	.markers = { "# ", "#\t", "Out of bounds values", "Avg bus bandwidth",
	    "Test failure", "Test timeout" },
	.failures = { "Test NCCL failure", "Test CUDA failure",
	    "Test HIP failure" },
	.test = "nccl",
	.settings = { [TYPE] = { "type", "float" },
	    [OP] = { "op", "sum" },
	    [ROOT] = { "root", "-1" },
	    [RANKS] = { "ranks", NULL },
	    [CLOCK] = { "time", NULL },
	    [RUN] = { "run", "1" } },
	.state_size = sizeof(struct nccl),
	.read = read_line,
	.read_row = read_row,
	.end = end,
};
