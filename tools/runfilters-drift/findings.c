#include "findings.h"

#include "base/alloc.h"
#include "columns.h"
#include "meaning.h"

void
findings_add(struct drift *drift, struct finding finding)
{
	drift->findings = grow(drift->findings, drift->finding_count,
	    &drift->finding_capacity, sizeof(finding));
	drift->findings[drift->finding_count++] = finding;
}

void
find_row(struct drift *drift, const struct row *row, uint32_t sheet,
    enum verdict verdict)
{
	findings_add(drift,
	    (struct finding){
		row, sheet, sheet, verdict, .figure = NO_COLUMN });
}

void
find_text_change(struct drift *drift, const struct row *old,
    const struct row *row, size_t figure)
{
	if (!span_equal(row_text(old, figure), row_text(row, figure)) &&
	    !is_misspelt(row, drift->archive.columns[figure]) &&
	    !is_misspelt(old, drift->archive.columns[figure]))
		findings_add(drift,
		    (struct finding){ row, row->sheet, row->sheet, CHANGED,
			figure, .old = old });
}

bool
judge_move(const struct drift *drift, struct finding *move)
{
	int way = better_way(&drift->archive, move->row, move->figure);
	bool up = move->value > move->baseline;

	move->verdict = up ? UP : DOWN;
	move->is_better = way == (up ? 1 : -1);
	switch (drift->only) {
	case ONLY_UP:
		return up;
	case ONLY_DOWN:
		return !up;
	case ONLY_WORSE:
		return !move->is_better;
	case ONLY_BETTER:
		return move->is_better || way == 0;
	default:
		return true;
	}
}

int
finding_order(const void *first, const void *second)
{
	const struct finding *a = first, *b = second;

	if (a->sheet != b->sheet)
		return a->sheet < b->sheet ? -1 : 1;
	if ((a->verdict == VANISHED) != (b->verdict == VANISHED))
		return a->verdict == VANISHED ? 1 : -1;
	if (a->row->position != b->row->position)
		return a->row->position < b->row->position ? -1 : 1;
	return (a->figure > b->figure) - (a->figure < b->figure);
}

/* NaN from a baseline of 0. */
static double
finding_percent(const struct finding *move, int decimals)
{
	double scale = pow(10, decimals);
	double percent =
	    100 * (move->value - move->baseline) / fabs(move->baseline);

	/* Adding 0 turns -0 into 0. */
	return isfinite(percent * scale) ?
	    round(percent * scale) / scale + 0.0 :
	    NAN;
}

/* The keys keep their names, so a column of ours gives way to one of theirs. */
static void
add_own_column(struct drift *drift, const char *name)
{
	size_t theirs = archive_column(&drift->archive, name);
	bool taken =
	    theirs != NO_COLUMN && is_shown(drift->archive.columns[theirs]);
	char *heading = xasprintf("%s%s", taken ? "drift_" : "", name);

	table_column(drift->table, span_of(heading));
	free(heading);
}

static void
add_columns(struct drift *drift)
{
	const struct archive *archive = &drift->archive;

	if (drift->nights != NULL && drift->job == NULL)
		add_own_column(drift, "night");
	for (size_t i = 0; i < archive->width; i++)
		if (is_shown(archive->columns[i]))
			table_column(drift->table, archive->columns[i]->name);
	add_own_column(drift, "figure");
	add_own_column(drift, "baseline");
	add_own_column(drift, "new");
	add_own_column(drift, "percent");
	if (drift->nights != NULL)
		add_own_column(drift, "since");
	add_own_column(drift, "verdict");
}

static char *
cells_of_figure(
    const struct drift *drift, char *p, const struct finding *finding)
{
	struct table *t = drift->table;
	double percent;

	if (finding->figure == NO_COLUMN) {
		for (int i = 0; i < 4; i++)
			p = cell_missing(t, p);
		return p;
	}
	p = cell_text(t, p, drift->archive.columns[finding->figure]->name);
	if (finding->verdict == CHANGED) {
		p = cell_text(t, p, row_text(finding->old, finding->figure));
		p = cell_text(t, p, row_text(finding->row, finding->figure));
		return cell_missing(t, p);
	}
	p = cell_double(t, p, finding->baseline);
	p = cell_double(t, p, finding->value);
	percent = finding_percent(finding, drift->job != NULL ? 1 : 2);
	return isnan(percent) ? cell_missing(t, p) : cell_double(t, p, percent);
}

void
findings_print(
    struct drift *drift, const struct finding *findings, size_t count)
{
	static const char *const verdicts[] = { "up", "down", "changed",
		"appeared", "vanished" };
	const struct archive *archive = &drift->archive;
	struct table *t = drift->table;

	if (count == 0)
		return;
	drift->reported = true;
	add_columns(drift);
	for (const struct finding *each = findings; each < findings + count;
	    each++) {
		char *p = row_begin(t, NO_SPAN);

		if (drift->nights != NULL && drift->job == NULL)
			p = cell_text(t, p, drift->nights[each->sheet]->name);
		for (size_t i = 0; i < archive->width; i++)
			if (is_shown(archive->columns[i]))
				p = cell_text(t, p, row_text(each->row, i));
		p = cells_of_figure(drift, p, each);
		if (drift->nights != NULL)
			p = cell_text(t, p, drift->nights[each->since]->name);
		row_end(t, cell_word(t, p, verdicts[each->verdict]));
	}
}

void
findings_print_all(struct drift *drift)
{
	if (drift->finding_count > 0)
		qsort(drift->findings, drift->finding_count,
		    sizeof(*drift->findings), finding_order);
	findings_print(drift, drift->findings, drift->finding_count);
}
