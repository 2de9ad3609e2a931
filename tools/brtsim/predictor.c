#include <stdio.h>

#include "base/alloc.h"
#include "base/diag.h"
#include "number/parse.h"
#include "predictor.h"

#define POINT_AT(name) &(name),
static const struct design *const designs[] = { EACH_DESIGN(POINT_AT) };

[[noreturn]] static void
refuse(struct span spec)
{
	char text[1024] = "";

	for (size_t i = 0; i < COUNT(designs); i++)
		snprintf(text + strlen(text), sizeof(text) - strlen(text),
		    "\n  %-15s%s", designs[i]->form, designs[i]->limits);
	usage_error(
	    "--predictor: %s is not one of these:%s", quote(spec), text);
}

static const struct design *
find_design(struct span name)
{
	for (size_t i = 0; i < COUNT(designs); i++) {
		const char *form = designs[i]->form;

		if (span_equal(
			name, (struct span){ form, strcspn(form, ":[") }))
			return designs[i];
	}
	return NULL;
}

static bool
parse_predictor(struct span spec, struct predictor *p)
{
	struct span part = NO_SPAN;

	*p = (struct predictor){ .name = spec };
	span_split(&spec, ':', &part);
	if ((p->design = find_design(part)) == NULL)
		return false;
	for (; span_split(&spec, ':', &part); p->sizes.count++)
		if (p->sizes.count == SIZES_MAX ||
		    !parse_uint(part, &p->sizes.value[p->sizes.count]))
			return false;
	return p->design->bits(p->sizes) > 0;
}

void
predictors_add(void *predictors, const char *list)
{
	struct predictors *all = predictors;
	struct span rest = span_of(list), spec;
	struct predictor predictor;

	while (span_split(&rest, ',', &spec)) {
		if (!parse_predictor(span_trim(spec), &predictor))
			refuse(spec);
		all->at = grow(
		    all->at, all->count, &all->capacity, sizeof(predictor));
		all->at[all->count++] = predictor;
	}
}
