#include "modes/results.h"

static struct result *
find_result(struct run *run, const struct origin *origin,
    const struct label *label, uint64_t bytes)
{
	struct results *r = run->state;
	struct buffer *key = &r->scratch;
	struct result *result;
	struct span kept;

	key->len = 0;
	buffer_add_part(key, origin->tags);
	buffer_add_part(
	    key, run->style.tags.dropped ? span_of("all") : origin->source);
	label_encode(key, label);
	buffer_add(key, (struct span){ (const char *)&bytes, sizeof(bytes) });
	result = keymap_get(&r->all, buffer_span(key), sizeof(*result), NULL);
	kept = keymap_key(result);
	result->tags = take_part(&kept);
	result->source = take_part(&kept);
	result->label = label_decode(kept);
	result->bytes = bytes;
	return result;
}

void
results_take(struct run *run, struct batch *batch)
{
	const struct label none = { NO_SPAN, NO_SPAN, NO_SPAN, NO_SPAN, NO_SPAN,
		NO_SPAN };
	const struct sample *sample = batch->records,
			    *end = sample + batch->count;
	bool keep = table_has_percentiles(&run->table);

	for (; sample < end; sample++) {
		struct series *series = sample->series;
		struct digest digest;

		if (series == NULL) {
			find_result(run, &batch->origin, &none, NO_SIZE);
			continue;
		}
		if (series->stats == NULL)
			series->stats = &find_result(
			    run, &batch->origin, series->label, series->bytes)
					     ->stats;
		if (sample->digest == NULL)
			stats_add(series->stats, sample->value, keep);
		else
			stats_pool(series->stats,
			    memcpy(&digest, sample->digest, sizeof(digest)));
	}
}

void
results_free(struct results *r)
{
	struct result *result;

	KEYMAP_FOREACH (result, &r->all)
		stats_free(&result->stats);
	keymap_free(&r->all);
	buffer_free(&r->scratch);
}
