#include "changes.h"
#include "base/alloc.h"

static const struct sheet_column *
required(const struct sheet *s, const char *name, const char *table)
{
	const struct sheet_column *column = sheet_find(s, span_of(name));

	if (column == NULL)
		fatal(NULL, "--changes: %s has no column '%s'", table, name);
	return column;
}

void
changes_index(
    struct changes *c, const struct sheet *history, const struct sheet *drawn)
{
	const char *table = "the table of runfilters-drift --history";
	const struct sheet_column *since = required(history, "since", table),
				  *figure = required(history, "figure", table),
				  *percent =
				      required(history, "percent", table),
				  *same;
	struct column_list keys = {};
	struct change *change;

	vet_values(history, percent);
	vet_values(history, since);
	required(history, "night", table);
	required(drawn, "night", "the drawn table");
	for (const struct sheet_column *key = history->columns; key < figure;
	    key++)
		if (key->role != ROLE_IGNORED &&
		    (same = sheet_find(drawn, span_of(key->name))) != NULL) {
			column_list_add(&keys, key);
			column_list_add(&c->keys, same);
		}
	for (size_t row = 0; row < history->rows; row++) {
		same = sheet_find(drawn, sheet_cell(history, figure, row));
		if (same == NULL)
			continue;
		sheet_key(history, keys.at, keys.count, row, &c->key);
		buffer_add(&c->key, span_of(same->name));
		change = keymap_get(
		    &c->by_cell, buffer_span(&c->key), sizeof(*change), NULL);
		change->since = sheet_value(history, since, row);
		change->percent = sheet_value(history, percent, row);
	}
	free(keys.at);
}

const struct change *
changes_find(struct changes *c, const struct sheet *drawn, size_t row,
    const struct sheet_column *figure)
{
	if (keymap_count(&c->by_cell) == 0)
		return NULL;
	sheet_key(drawn, c->keys.at, c->keys.count, row, &c->key);
	buffer_add(&c->key, span_of(figure->name));
	return keymap_find(&c->by_cell, buffer_span(&c->key));
}

void
changes_free(struct changes *c)
{
	keymap_free(&c->by_cell);
	free(c->keys.at);
	buffer_free(&c->key);
}
