/* --params: the values that each parameter takes. */
#include <math.h>

#include "base/alloc.h"
#include "modes.h"

struct values {
	const struct type *type;
	uint32_t param;
	uint64_t n;
	/* Keys that sort as the values do; repeats go whenever it is full. */
	struct keyed *seen;
	size_t count, capacity;
};

/* Zero has two forms and nan has many; each is one value. */
static struct keyed
keyed_value(const struct param *param)
{
	struct keyed item = { param->as_unsigned, { param->as_unsigned } };
	double number = number_of(param);

	if (param->type->kind == VALUE_SIGNED)
		item.key ^= (uint64_t)1 << 63;
	else if (param->type->kind != VALUE_UNSIGNED)
		item.key =
		    isnan(number) ? UINT64_MAX : key_of_value(number + 0.0);
	return item;
}

static void
drop_repeats(struct values *v)
{
	size_t kept = 0;

	sort_keyed(v->seen, v->count);
	for (size_t i = 0; i < v->count; i++)
		if (kept == 0 || v->seen[i].key != v->seen[kept - 1].key)
			v->seen[kept++] = v->seen[i];
	v->count = kept;
}

static void
add_value(struct keymap *rows, const struct sample *sample, uint32_t index)
{
	const struct param *param = &sample->params[index];
	char key[NAME_SIZE + 1 + sizeof(param->type->name)];
	char *end = mempcpy(key, sample->function, sample->function_len + 1);
	struct values *v;

	*end++ = (char)index;
	v = keymap_get(rows, span_between(key, stpcpy(end, param->type->name)),
	    sizeof(*v), NULL);
	v->type = param->type;
	v->param = index;
	v->n++;
	if (v->count == v->capacity) {
		drop_repeats(v);
		v->capacity = 4 * v->count + 32;
		v->seen = xreallocarray(v->seen, v->capacity, sizeof(*v->seen));
	}
	v->seen[v->count++] = keyed_value(param);
}

static void
take(struct run *run, struct batch *batch)
{
	const struct sample *s = batch->records, *end = s + batch->count;

	for (; s < end; s++)
		for (uint32_t i = 0; i < s->param_count; i++)
			if (s->params[i].type->kind >= VALUE_SIGNED)
				add_value(run->state, s, i);
}

static void
write_row(struct table *t, struct values *v)
{
	char *p = cell_string(t, row_begin(t, NO_SPAN), keymap_key(v).p);
	struct param least = { .type = v->type }, most = least;
	size_t last;

	drop_repeats(v);
	least.as_unsigned = v->seen[0].index;
	most.as_unsigned = v->seen[last = v->count - 1].index;
	if (last > 0 && isnan(number_of(&most)))
		most.as_unsigned = v->seen[last - 1].index;
	p = cell_uint(t, p, v->param);
	p = cell_word(t, p, v->type->name);
	p = cell_uint(t, p, v->n);
	p = cell_uint(t, p, v->count);
	row_end(t, cell_param(t, cell_param(t, p, &least), &most));
}

static void
close_params(struct run *run)
{
	struct values *v;

	keymap_sort(run->state);
	KEYMAP_FOREACH (v, run->state) {
		write_row(&run->table, v);
		free(v->seen);
	}
	keymap_free(run->state);
}

const struct mode params_mode = { &gl_params_layout,
	.state_size = sizeof(struct keymap), .take = take,
	.close = close_params };
