#include "tracks.h"

#include "base/alloc.h"
#include "columns.h"

/* The tracks of one key. */
struct twins {
	struct track *first, *last;
	struct track *waiting; /* for a row of that sheet */
	uint32_t sheet;
};

/* The row's key, with that text in place of its cell in the column swapped. */
static struct span
key_of(struct tracks *tracks, const struct archive *archive,
    const struct row *row, size_t swapped, struct span text)
{
	tracks->key.len = 0;
	for (size_t i = 0; i < archive->width; i++)
		if (archive->columns[i]->use == USE_KEY)
			key_add(&tracks->key,
			    i == swapped ? text : row_text(row, i));
	return buffer_span(&tracks->key);
}

static void
file_track(
    struct tracks *tracks, const struct archive *archive, struct track *track)
{
	struct twins *twins = keymap_get(&tracks->by_key,
	    key_of(tracks, archive, track->rows.last, NO_COLUMN, NO_SPAN),
	    sizeof(*twins), NULL);

	*(twins->last != NULL ? &twins->last->twin : &twins->first) = track;
	twins->last = track;
	track->twin = NULL;
}

static void
file_all_anew(struct tracks *tracks, const struct archive *archive)
{
	keymap_free(&tracks->by_key);
	tracks->by_key = (struct keymap){};
	for (size_t i = 0; i < tracks->count; i++)
		file_track(tracks, archive, tracks->all[i]);
}

static struct track *
take_waiting(struct tracks *tracks, struct span key)
{
	struct twins *twins = keymap_find(&tracks->by_key, key);
	struct track *track;

	if (twins == NULL)
		return NULL;
	track = twins->sheet == tracks->sheets ? twins->waiting : twins->first;
	twins->sheet = tracks->sheets;
	twins->waiting = track != NULL ? track->twin : NULL;
	return track;
}

/* The series without its settings, and without the part of that number. */
static void
shorten(struct buffer *shorter, struct span series, int dropped)
{
	struct span part;

	shorter->len = 0;
	for (int i = 0; span_split(&series, '/', &part); i++)
		if (i != dropped && !span_has(part, '=')) {
			buffer_add(
			    shorter, span_of(shorter->len > 0 ? "/" : ""));
			buffer_add(shorter, part);
		}
}

/*
 * A track that has just ended, and that the row may continue with a fuller
 * series: "n01" as "n01/mlx5_0/mtu=4096".  The device is part 0 or 1.
 */
static struct track *
find_forerunner(
    struct tracks *tracks, const struct archive *archive, const struct row *row)
{
	size_t column = archive_column(archive, "series");
	struct span series = row_text(row, column);
	struct buffer shorter = {};
	struct track *found = NULL;

	if (series.len == 0)
		return NULL;
	for (int dropped = -1; dropped < 2 && found == NULL; dropped++) {
		const struct twins *twins;

		shorten(&shorter, series, dropped);
		twins = keymap_find(&tracks->by_key,
		    key_of(
			tracks, archive, row, column, buffer_span(&shorter)));
		if (twins != NULL && twins->first == twins->last &&
		    twins->first->rows.last->sheet + 1U == tracks->sheets)
			found = twins->first;
	}
	buffer_free(&shorter);
	return found;
}

static void
begin_track(
    struct tracks *tracks, const struct archive *archive, struct row *row)
{
	struct track *track = xcalloc(1, sizeof(*track));

	row_list_add(&track->rows, row);
	file_track(tracks, archive, track);
	tracks->all =
	    grow(tracks->all, tracks->count, &tracks->capacity, sizeof(void *));
	tracks->all[tracks->count++] = track;
}

/* A forerunner with several heirs was a mixture of them, and has none. */
static void
place_newcomers(struct tracks *tracks, const struct archive *archive,
    struct row_list *newcomers)
{
	struct track **heir_of = xcalloc(newcomers->count + 1, sizeof(void *));
	struct track **forerunner = heir_of;
	struct row *row;
	bool renamed = false;

	for (row = newcomers->first; row != NULL; row = row->next, forerunner++)
		if ((*forerunner = find_forerunner(tracks, archive, row)) !=
		    NULL)
			(*forerunner)->heirs++;
	for (forerunner = heir_of; (row = row_list_take(newcomers)) != NULL;
	    forerunner++)
		if (*forerunner != NULL && (*forerunner)->heirs == 1) {
			row_list_add(&(*forerunner)->rows, row);
			(*forerunner)->heirs = 0;
			renamed = true;
		} else {
			begin_track(tracks, archive, row);
		}
	if (renamed)
		file_all_anew(tracks, archive);
	free(heir_of);
}

void
tracks_add(struct tracks *tracks, const struct archive *archive,
    struct sheet *sheet, bool new_key)
{
	struct row_list newcomers = {};
	struct row *row;

	if (new_key)
		file_all_anew(tracks, archive);
	while ((row = row_list_take(&sheet->rows)) != NULL) {
		struct track *track = take_waiting(
		    tracks, key_of(tracks, archive, row, NO_COLUMN, NO_SPAN));

		row->sheet = tracks->sheets;
		row_list_add(track != NULL ? &track->rows : &newcomers, row);
	}
	place_newcomers(tracks, archive, &newcomers);
	tracks->sheets++;
}

void
tracks_free(struct tracks *tracks)
{
	for (size_t i = 0; i < tracks->count; i++)
		free(tracks->all[i]);
	free(tracks->all);
	keymap_free(&tracks->by_key);
	buffer_free(&tracks->key);
}
