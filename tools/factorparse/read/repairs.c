/* Each string that has only one meaning, in the form that SimGrid reads so. */
#include "number/format.h"
#include "read/read.h"

static void
add_chunks(struct buffer *text, const struct factor *f)
{
	for (size_t i = 0; i < f->chunk_count; i++) {
		const struct chunk *chunk = &f->chunks[i];

		if (i + 1 < f->chunk_count &&
		    chunk[1].threshold == chunk->threshold)
			continue; /* it never applies */
		if (text->len > 0)
			buffer_add_char(text, ';');
		buffer_add_uint(text, chunk->threshold);
		for (size_t j = 0; j < chunk->count; j++) {
			buffer_add_char(text, ':');
			buffer_add(text, chunk_values(f, chunk)[j].text);
		}
	}
	if (text->len == 0)
		buffer_add_char(text, ';');
}

static void
add_repair(
    struct feed *feed, const struct factor *f, const struct setting *setting)
{
	struct repair *repair = feed_add(feed, sizeof(*repair));
	struct buffer text = {};

	if (!f->is_constant)
		add_chunks(&text, f);
	else if (f->values[0].text.len > 0)
		buffer_add(&text, f->values[0].text);
	else
		buffer_add_number(&text, f->values[0].number, 0);
	*repair = (struct repair){ f->key != NULL ? f->key->name : NULL,
		feed_keep(feed, buffer_span(&text)),
		feed_keep(feed, setting->host), setting->home == HOME_HOST };
	buffer_free(&text);
}

static void
take(void *feed, const struct setting *setting)
{
	struct factor f = { .as_meant = true };

	factor_parse(&f, setting);
	if (!f.has_error)
		add_repair(feed, &f, setting);
	factor_free(&f);
}

void
read_repairs(struct input *in, struct feed *feed, struct finder finder)
{
	find_settings(&finder, in, take, feed);
}
