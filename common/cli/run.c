#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/alloc.h"
#include "cli/run.h"
#include "io/descriptor.h"
#include "io/files.h"
#include "io/replace.h"

static int
bounded(const char *option, const char *value, int max)
{
	const char *error;
	int number = (int)strtonum(value, 1, max, &error);

	if (error != NULL)
		usage_error("%s: %s is not a number from 1 to %d", option,
		    quote(span_of(value)), max);
	return number;
}

static void
parse_digits(void *digits, const char *value)
{
	*(int *)digits = bounded("--digits", value, DIGITS_MAX);
}

static void
parse_jobs(void *jobs, const char *value)
{
	*(unsigned *)jobs = (unsigned)bounded("--jobs", value, JOBS_MAX);
}

void
run_options(
    struct run *run, const struct option_spec *own, int argc, char **argv)
{
	static char *const standard_input[] = { "-" };
	const struct tool *tool = run->tool;
	struct table_style *style = &run->style;
	bool csv = false, tsv = false;
	const struct option_spec all[] = {
		{ "no-header", 'H', .needs = TABLE_TRAIT,
		    .flag = &style->no_header },
		{ "csv", .needs = TABLE_TRAIT, .flag = &csv },
		{ "tsv", .needs = TABLE_TRAIT, .flag = &tsv },
		{ "tag", 0, "NAME=VALUE", .needs = TABLE_TRAIT,
		    .parse = tags_add_constant, .into = &style->tags },
		{ "digits", 0, "N", .needs = DIGITS_TRAIT,
		    .parse = parse_digits, .into = &style->digits },
		{ "output", 'o', "FILE", .needs = OUTPUT_TRAIT,
		    .text = &run->output },
		{ "jobs", 'j', "N", .parse = parse_jobs,
		    .into = &run->consumer.jobs },
		{ "keep-going", 'k', .flag = &run->keep_going },
		{ "progress", .flag = &run->show_progress },
	};
	struct option_spec shared[COUNT(all) + 1] = {};

	reserve_standard_descriptors();
	/* One write a message, so that parallel jobs do not mix theirs. */
	setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
	signal(SIGXFSZ, SIG_IGN); /* the write fails instead, and says why */
	diag_set_policy(
	    (struct diag_policy){ .failure_status = tool->failure_status });
	for (size_t i = 0, count = 0; i < COUNT(all); i++)
		if (!(all[i].needs & tool->lacks))
			shared[count++] = all[i];
	run->consumer.jobs = crew_default_size();
	run->consumer.count = UINT64_MAX;
	run->mode = options_parse(tool, own, shared, argc, argv);
	if (csv && tsv)
		usage_error("--csv and --tsv exclude each other");
	if (run->output != NULL && run->output[0] == '\0')
		usage_error("--output: the file name is empty");
	style->tags.separator = csv || (tool->csv && !tsv) ? ',' : '\t';
	run->operands = optind < argc ? argv + optind : standard_input;
	run->operand_count = optind < argc ? (size_t)(argc - optind) : 1;
}

void
run_protect(const struct run *run, const char *path)
{
	struct stat st;

	if ((S_ISREG(run->out.file.st_mode) || replace_is_pending()) &&
	    input_stat(path, &st) && output_overwrites(&run->out, &st))
		usage_error(
		    "%s is both an input and the output", quote(span_of(path)));
}

static void
protect_operands(const struct run *run)
{
	for (size_t i = 0; i < run->operand_count; i++)
		run_protect(run, run->operands[i]);
}

void
run_read_aside(struct run *run, const char *path, bool may_be_empty,
    void (*read)(void *, struct input *), void *context)
{
	struct input in = { .place.file = path, .may_be_empty = may_be_empty };

	run_protect(run, path);
	if (input_open(&in))
		read(context, &in);
	input_close(&in);
	buffer_free(&in.buffer);
	diag_report_repeats();
}

static void
before_message(void *context)
{
	struct run *run = context;

	output_flush(&run->out);
	progress_erase(&run->progress);
}

static void
read_input(void *context, struct input *in, struct feed *feed)
{
	struct run *run = context;

	run->tool->read(run, in, feed);
	if (!in->rejected)
		tags_settle(&run->style.tags);
}

static void
mode_take(struct run *run, struct batch *batch)
{
	if (batch->count > 0 && run->mode->take != NULL)
		run->mode->take(run, batch);
	if (batch->count > 0 && run->mode->print != NULL)
		table_write_header(&run->table);
}

static void
take(void *context, struct batch *batch)
{
	struct run *run = context;

	if (run->tool->select != NULL)
		run->tool->select(run, batch);
	mode_take(run, batch);
}

static void
work(
    void *context, const struct batch *batch, struct output *out, unsigned lane)
{
	const struct run *run = context;
	struct table table = table_share(&run->table, out);

	if (run->mode->print != NULL)
		run->mode->print(run, batch, &table);
	else if (run->mode->tally != NULL)
		run->mode->tally(run, batch, lane);
}

void
run_deliver(struct run *run, struct batch *batch)
{
	mode_take(run, batch);
	if (batch->count > 0)
		work(run, batch, &run->out, 0);
}

static void
finish_input(void *context, const struct input *in)
{
	struct run *run = context;

	run->tool->finish_input(run, in);
}

static void
read_operands(struct run *run)
{
	struct consumer *consumer = &run->consumer;

	consumer->context = run;
	consumer->out = &run->out;
	consumer->take = take;
	if (run->mode->print != NULL || run->mode->tally != NULL)
		consumer->work = work;
	if (run->tool->finish_input != NULL)
		consumer->finish = finish_input;
	files_read(&(struct files){ run->operands, run->operand_count,
		       read_input, &run->progress, run->reader_opens },
	    consumer);
}

int
run_mode(struct run *run)
{
	const struct mode *mode = run->mode;
	struct diag_policy policy = { run->keep_going,
		run->tool->failure_status, before_message, run };

	diag_set_policy(policy);
	table_open(&run->table, &run->out, &run->style, mode->layout);
	output_open(&run->out, run->output);
	protect_operands(run);
	run->state = xcalloc(mode->state_size, 1);
	if (mode->open != NULL)
		mode->open(run);
	progress_start(&run->progress, run->show_progress, run->operands,
	    run->operand_count);
	read_operands(run);
	if (run->tool->finish != NULL)
		run->tool->finish(run);
	if (mode->close != NULL)
		mode->close(run);
	free(run->state);
	table_close(&run->table);
	tags_free(&run->style.tags);
	diag_report_repeats();
	output_close(&run->out);
	progress_finish(&run->progress);
	if (diag_status() == 0) {
		/* The data may have named more files since the start. */
		protect_operands(run);
		replace_commit();
	}
	policy.before_message = NULL;
	diag_set_policy(policy);
	return diag_status();
}
