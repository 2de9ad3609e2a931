/* The default: a row for each chunk. */
#include "mode.h"

static char *
row_begin_for(const struct setting *setting)
{
	return cell_text(&table,
	    cell_text(&table, row_begin_at(&setting->place), setting->host),
	    setting->key);
}

static void
end_with_values(char *p, const struct factor *f, size_t first, size_t count)
{
	for (size_t i = 0; i < 2; i++)
		p = i < count ?
		    cell_double(&table, p, f->values[first + i].number) :
		    cell_missing(&table, p);
	if (count > 2) {
		static struct buffer more;

		more.len = 0;
		for (size_t i = 2; i < count; i++) {
			buffer_add_number(
			    &more, f->values[first + i].number, table.digits);
			buffer_add_char(&more, ':');
		}
		p = cell_text(
		    &table, p, (struct span){ more.data, more.len - 1 });
	} else
		p = cell_missing(&table, p);
	row_end(&table, p);
}

static void
take(const struct setting *setting)
{
	static struct factor f;

	factor_parse(&f, setting, AS_READ);
	factor_report(&f, setting);
	if (f.aborts)
		return;
	if (f.is_constant)
		end_with_values(
		    cell_missing(
			&table, cell_missing(&table, row_begin_for(setting))),
		    &f, 0, 1);
	for (size_t i = 0; i < f.chunk_count; i++) {
		char *p = cell_uint(
		    &table, row_begin_for(setting), f.chunks[i].threshold);

		p = i + 1 < f.chunk_count ?
		    cell_uint(&table, p, f.chunks[i + 1].threshold) :
		    cell_missing(&table, p);
		end_with_values(
		    p, &f, f.chunks[i].first_value, f.chunks[i].count);
	}
}

const struct mode rows_mode = {
	.columns = "source line host key above upto v1 v2 more", .take = take
};
