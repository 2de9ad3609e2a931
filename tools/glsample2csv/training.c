#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "training.h"

enum { CLOCKS = 2 };

/* Rounding a 64-bit integer cannot bring it into a one-hot range. */
static double
number_of(const struct param *param)
{
	switch (param->kind) {
	case VALUE_SIGNED:
		return (double)param->as_signed;
	case VALUE_UNSIGNED:
		return (double)param->as_unsigned;
	case VALUE_FLOAT:
		return param->as_float;
	default:
		return param->as_double;
	}
}

/* Which column is 1, or -1 if none is. */
static int
hot_column(const struct one_hot *range, const struct param *param)
{
	double value = number_of(param), column = value - (double)range->base;

	return column >= 0 && column < range->count &&
		(double)(int64_t)value == value ?
	    (int)column :
	    -1;
}

static bool
is_usable(
    const struct sample *sample, uint32_t index, const struct one_hot *range)
{
	const struct param *param = &sample->params[index];
	char text[NUMBER_MAX + 1];

	if (range->count > 0 ?
		hot_column(range, param) >= 0 :
		param->kind < VALUE_FLOAT || isfinite(number_of(param)))
		return true;
	*format_double(text, number_of(param), 0) = '\0';
	if (range->count == 0)
		damage(sample->place,
		    "parameter %" PRIu32 " of %s is %s; the row is left out",
		    index, quote(sample->function), text);
	else
		damage(sample->place,
		    "parameter %" PRIu32
		    " of %s is %s, outside its one-hot range of %" PRIu32
		    " from %" PRId64 "; the row is left out (see --one-hot)",
		    index, quote(sample->function), text, range->count,
		    range->base);
	return false;
}

size_t
training_width(const struct function *function, const struct sample *sample)
{
	size_t width = CLOCKS;

	for (uint32_t i = 0; i < sample->param_count; i++) {
		const struct one_hot *range = &function->one_hot[i];

		if (sample->params[i].kind == VALUE_UNSET)
			continue;
		if (sample->params[i].kind == VALUE_UNKNOWN ||
		    !is_usable(sample, i, range))
			return 0;
		width += range->count > 0 ? range->count : 1;
	}
	return width;
}

static const char *
type_at(const struct sample *sample, uint32_t index)
{
	return index < sample->param_count &&
		sample->params[index].kind != VALUE_UNSET ?
	    sample->params[index].type :
	    NULL;
}

bool
training_keeps_signature(struct function *function, const struct sample *sample)
{
	if (!function->has_signature) {
		function->has_signature = true;
		function->param_count = sample->param_count;
		for (uint32_t i = 0; i < sample->param_count; i++)
			function->types[i] = type_at(sample, i);
	}
	for (uint32_t i = 0;
	     i < sample->param_count || i < function->param_count; i++) {
		const char *type = type_at(sample, i),
			   *first = function->types[i];

		if (type == first)
			continue;
		damage(sample->place,
		    "the signature of %s changed: parameter %" PRIu32
		    " is %s, not %s; the row is left out (--ragged keeps it)",
		    quote(sample->function), i, type != NULL ? type : "unset",
		    first != NULL ? first : "unset");
		return false;
	}
	return true;
}

void
training_columns(struct table *t, const struct function *function)
{
	char name[32];

	for (uint32_t i = 0; function != NULL && i < function->param_count;
	     i++) {
		if (function->types[i] == NULL)
			continue;
		if (function->one_hot[i].count == 0) {
			snprintf(name, sizeof(name), "p%" PRIu32, i);
			table_columns(t, name);
		}
		for (uint32_t j = 0; j < function->one_hot[i].count; j++) {
			snprintf(
			    name, sizeof(name), "p%" PRIu32 "_%" PRIu32, i, j);
			table_columns(t, name);
		}
	}
	table_columns(t, "graphic_clock mem_clock");
}

static char *
cells_one_hot(struct table *t, char *p, const struct one_hot *range,
    const struct param *param)
{
	uint32_t hot = (uint32_t)hot_column(range, param);

	for (uint32_t i = 0; i < range->count; i++) {
		p = cell_begin(t, p);
		*p = i == hot ? '1' : '0';
		p = cell_end(t, p + 1);
	}
	return p;
}

void
training_write(struct table *t, const struct function *function,
    const struct sample *sample)
{
	char *p = cell_uint(t, row_begin(t, NO_SPAN), sample->power);

	for (uint32_t i = 0; i < sample->param_count; i++) {
		const struct param *param = &sample->params[i];

		if (param->kind == VALUE_UNSET)
			continue;
		if (function->one_hot[i].count > 0)
			p = cells_one_hot(t, p, &function->one_hot[i], param);
		else
			p = cell_param(t, p, param);
	}
	p = cell_uint(t, p, sample->graphic_clock);
	row_end(t, cell_uint(t, p, sample->mem_clock));
}
