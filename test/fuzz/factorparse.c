#include "mode/mode.h"
#include "target.h"

static void
check_factor(const struct factor *f)
{
	double result;

	for (size_t i = 0; i < f->chunk_count && !f->aborts; i++) {
		uint64_t threshold = f->chunks[i].threshold;

		require(chunks_below(f, threshold) <= i);
		require(chunks_below(f, threshold + 1) > i);
		require(
		    factor_evaluate(f, threshold + 1, &result) || f->has_error);
	}
}

static void
take(void *, const struct setting *setting)
{
	struct factor f = {};

	touch(setting->host);
	for (int i = 0; i < 2; i++) {
		f.as_meant = i;
		factor_parse(&f, setting);
		check_factor(&f);
	}
	factor_free(&f);
}

static void
find(struct run *run, struct input *in, struct feed *feed)
{
	struct finder *finder = run->settings;

	if (run->mode == &rows_mode)
		read_chunks(in, feed, *finder, 0);
	else if (run->mode == &check_mode)
		read_findings(in, feed, *finder);
	else if (run->mode == &fix_mode)
		read_repairs(in, feed, *finder);
	else
		find_settings(finder, in, take, NULL);
}

static void
sizes(struct run *run, struct input *in, struct feed *feed)
{
	read_sizes(in, feed, run->settings, ',');
}

static void
timings(struct run *run, struct input *in, struct feed *feed)
{
	read_timings(in, feed, run->settings);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const struct mode *modes[] = { &rows_mode, &check_mode, &fix_mode,
		&(struct mode){} };

	for (int i = 0; i < 2; i++) {
		struct finder finder = { NO_SPAN, .scan = i, .host = "n1" };
		struct buffer agreed = {};

		for (size_t j = 0; j < COUNT(modes); j++)
			fuzz_run(data, size,
			    &(struct run){ &(struct tool){ .read = find },
				&finder, .mode = modes[j] });
		fuzz_run(data, size,
		    &(struct run){
			&(struct tool){ .read = i ? sizes : timings }, &agreed,
			.mode = &(struct mode){} });
		buffer_free(&agreed);
	}
	return 0;
}
