#include "series.h"
#include "base/alloc.h"
#include "formats/producer.h"

static void
settle_unit(struct reader *r, struct figure *figure)
{
	const struct settings *s = r->settings;
	struct label *label = &figure->label;
	bool ambiguous = lst_unit_is_ambiguous(label->test, label->unit);
	const struct unit *printed;

	if (ambiguous && s->lst_mb == LST_MB_MIB)
		label->unit = span_of("MiB/s");
	if (s->unit == NULL || (printed = unit_find(label->unit)) == NULL ||
	    printed->quantity != s->unit->quantity)
		return;
	if (ambiguous && s->lst_mb == LST_MB_UNKNOWN) {
		if (!r->unit_refused)
			failure(&r->in->place,
			    "lst's MB/s is 2^20 bytes before Lustre 2.9 and "
			    "10^6 under --mbs, so it is not converted; give "
			    "--lst-mb mib or --lst-mb mb");
		r->unit_refused = true;
		return;
	}
	figure->from = printed;
	figure->to = s->unit;
	label->unit = span_of(s->unit->name);
}

static struct figure *
find_figure(struct reader *r, const struct label *label)
{
	r->key.len = 0;
	label_encode(&r->key, label);
	buffer_add(&r->key, r->feed->next.origin.key);
	return keymap_get(
	    &r->figures, buffer_span(&r->key), sizeof(struct figure), NULL);
}

static void
grow_sizes(struct sizes *sizes)
{
	struct sizes old = *sizes;

	sizes->capacity = old.capacity > 0 ? 2 * old.capacity : 4;
	sizes->slots = xcalloc(sizes->capacity, sizeof(struct tally *));
	for (size_t i = 0; i < old.capacity; i++)
		if (old.slots[i] != NULL)
			*size_slot(sizes, old.slots[i]->series.bytes) =
			    old.slots[i];
	free(old.slots);
}

struct figure *
figure_named(struct reader *r, struct label label)
{
	struct figure *figure = find_figure(r, &label), *converted = figure;

	if (figure->sizes != NULL)
		return figure;
	figure->label = label_decode(keymap_key(figure));
	settle_unit(r, figure);
	if (!span_equal(figure->label.unit, label.unit))
		converted = find_figure(r, &figure->label);
	figure->sizes = &converted->own;
	if (figure->sizes->capacity == 0)
		grow_sizes(figure->sizes);
	return figure;
}

struct tally *
add_tally(struct reader *r, struct figure *figure, uint64_t bytes)
{
	struct tally *tally = xcalloc(1, sizeof(*tally));

	keymap_check_limit(r->series_count++);
	if (4 * ++figure->sizes->count > figure->sizes->capacity)
		grow_sizes(figure->sizes);
	tally->series = (struct series){ &figure->label, .bytes = bytes };
	return *size_slot(figure->sizes, bytes) = tally;
}

void
report_input(struct reader *r)
{
	if (r->settings->picks.count > 0 && !r->settings->hosts &&
	    feed_count(r->feed))
		*(struct sample *)feed_add(r->feed, sizeof(struct sample)) =
		    (struct sample){};
}

void
report_digest(struct reader *r, struct figure *figure, uint64_t bytes,
    struct digest digest)
{
	struct series *series = &tally_of(r, figure, bytes)->series;
	struct sample *sample;

	feed_count(r->feed);
	sample = feed_add(r->feed, sizeof(*sample));
	digest.mean = figure_convert(figure, digest.mean);
	digest.stddev = figure_convert(figure, digest.stddev);
	digest.min = figure_convert(figure, digest.min);
	digest.max = figure_convert(figure, digest.max);
	*sample = (struct sample){ series,
		.digest = feed_keep(r->feed,
		    (struct span){ (const char *)&digest, sizeof(digest) })
		    .p };
}

void
reader_close(struct reader *r)
{
	struct figure *figure;

	input_sync(r->in);
	KEYMAP_FOREACH (figure, &r->figures) {
		for (size_t i = 0; i < figure->own.capacity; i++)
			free(figure->own.slots[i]);
		free(figure->own.slots);
	}
	keymap_free(&r->figures);

	buffer_free(&r->key);
	buffer_free(&r->series_text);
}
