#include "results.h"

struct keymap results;
bool results_pooled;

struct span
results_source(struct span source)
{
	return results_pooled ? span_of("all") : source;
}

static struct stats *
find_stats(struct series *series)
{
	static struct buffer key;
	struct label label = *series->label;
	struct result *result;

	label.source = results_source(label.source);
	label_encode(&key, &label);
	buffer_add(&key,
	    (struct span){
		(const char *)&series->bytes, sizeof(series->bytes) });
	result = keymap_get(&results, buffer_span(&key), sizeof(*result), NULL);
	result->label = label_decode(keymap_key(result));
	result->bytes = series->bytes;
	return series->state = &result->stats;
}

static struct stats *
stats_of(struct series *series)
{
	return series->state != NULL ? series->state : find_stats(series);
}

static void
take(struct series *series, uint64_t number __attribute__((unused)),
    double value)
{
	stats_add(stats_of(series), value);
}

static void
pool(struct series *series, const struct digest *digest)
{
	stats_pool(stats_of(series), digest);
}

void
results_collect(struct request *request)
{
	request->take = take;
	request->pool = pool;
}
