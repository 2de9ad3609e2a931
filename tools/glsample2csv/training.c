#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "training.h"

enum { CLOCKS = 2 };

/* Which column is 1; the count of them if none is. */
static uint32_t
hot_column(const struct param *param)
{
	double value = number_of(param);
	uint32_t column = 0;

	while (column < param->one_hot->count &&
	    (double)param->one_hot->values[column] != value)
		column++;
	return column;
}

static bool
is_usable(
    const struct batch *batch, const struct sample *sample, uint32_t index)
{
	const struct param *param = &sample->params[index];
	char text[NUMBER_MAX + 1];
	struct place at;

	if (param->one_hot != NULL ?
		hot_column(param) < param->one_hot->count :
		param->type->kind < VALUE_FLOAT || isfinite(number_of(param)))
		return true;
	at = sample_place(batch, sample);
	*format_double(text, number_of(param), 0) = '\0';
	if (param->one_hot == NULL)
		damage(&at,
		    "parameter %" PRIu32 " of %s is %s; the row is left out",
		    index, quote(function_of(sample)), text);
	else
		damage(&at,
		    "parameter %" PRIu32
		    " of %s is %s, outside its one-hot range or list %s; the "
		    "row is left out",
		    index, quote(function_of(sample)), text,
		    quote(span_of(param->one_hot->text)));
	return false;
}

size_t
training_width(const struct batch *batch, const struct sample *sample)
{
	size_t width = CLOCKS;

	for (uint32_t i = 0; i < sample->param_count; i++) {
		const struct param *param = &sample->params[i];

		if (param->type->kind == VALUE_UNSET)
			continue;
		if (param->type->kind == VALUE_UNKNOWN ||
		    !is_usable(batch, sample, i))
			return 0;
		width += param->one_hot != NULL ? param->one_hot->count : 1;
	}
	return width;
}

static const char *
type_at(const struct sample *sample, uint32_t index)
{
	return index < sample->param_count &&
		sample->params[index].type->kind != VALUE_UNSET ?
	    sample->params[index].type->name :
	    NULL;
}

bool
training_keeps_signature(const struct signature *signature,
    const struct batch *batch, const struct sample *sample)
{
	for (uint32_t i = 0; i < PARAMS_MAX; i++) {
		const char *type = type_at(sample, i),
			   *first = signature->types[i];
		struct place at;

		if (type == first)
			continue;
		at = sample_place(batch, sample);
		damage(&at,
		    "the signature of %s changed: parameter %" PRIu32
		    " is %s, not %s; the row is left out (--ragged keeps it)",
		    quote(function_of(sample)), i,
		    type != NULL ? type : "unset",
		    first != NULL ? first : "unset");
		return false;
	}
	return true;
}

void
training_columns(
    struct table *t, struct signature *signature, const struct sample *sample)
{
	char name[32];

	signature->is_set = true;
	for (uint32_t i = 0; i < sample->param_count; i++) {
		const struct one_hot *one_hot = sample->params[i].one_hot;

		if ((signature->types[i] = type_at(sample, i)) == NULL)
			continue;
		snprintf(name, sizeof(name), "p%" PRIu32, i);
		if (one_hot == NULL)
			table_column(t, span_of(name));
		for (uint32_t j = 0; one_hot != NULL && j < one_hot->count;
		    j++) {
			snprintf(
			    name, sizeof(name), "p%" PRIu32 "_%" PRIu32, i, j);
			table_column(t, span_of(name));
		}
	}
	table_column(t, span_of("graphic_clock"));
	table_column(t, span_of("mem_clock"));
}

static char *
cells_one_hot(struct table *t, char *p, const struct param *param)
{
	uint32_t hot = hot_column(param);

	for (uint32_t i = 0; i < param->one_hot->count; i++) {
		p = cell_begin(t, p);
		*p = i == hot ? '1' : '0';
		p = cell_end(t, p + 1);
	}
	return p;
}

void
training_write(struct table *t, const struct sample *sample)
{
	char *p = cell_uint(t, row_begin(t, NO_SPAN), sample->power);

	for (uint32_t i = 0; i < sample->param_count; i++) {
		const struct param *param = &sample->params[i];

		if (param->type->kind != VALUE_UNSET)
			p = param->one_hot != NULL ?
			    cells_one_hot(t, p, param) :
			    cell_param(t, p, param);
	}
	p = cell_uint(t, p, sample->graphic_clock);
	row_end(t, cell_uint(t, p, sample->mem_clock));
}
