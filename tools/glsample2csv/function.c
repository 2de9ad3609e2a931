#include "function.h"
#include "alloc.h"
#include "encode.h"
#include "globs.h"
#include "keymap.h"
#include "parse.h"

/* Row modes start afresh at this many names, to stay in constant memory. */
enum { CACHED_MAX = 4096 };

static struct rule {
	char *function;
	size_t param;
	struct one_hot one_hot;
} * rules;
static size_t rule_count, rule_capacity;
static bool built_in = true;
static struct globs selection;
static struct keymap functions;

void
functions_select(const char *list)
{
	globs_add(&selection, "--function", list);
}

/* Takes the number after the last colon off s. */
static bool
take_last_number(struct span *s, bool may_be_negative, int64_t *value)
{
	const char *colon = memrchr(s->p, ':', s->len);
	struct span text;
	uint64_t magnitude;
	bool negative;

	if (colon == NULL)
		return false;
	text = span_between(colon + 1, span_end(*s));
	*s = span_between(s->p, colon);
	negative = may_be_negative && span_take(&text, "-");
	if (!parse_address(text, &magnitude) || magnitude > UINT32_MAX)
		return false;
	*value = negative ? -(int64_t)magnitude : (int64_t)magnitude;
	return true;
}

void
functions_add_one_hot(const char *rule)
{
	struct span rest = span_of(rule);
	int64_t param, base, count;

	if (!take_last_number(&rest, false, &count) ||
	    !take_last_number(&rest, true, &base) ||
	    !take_last_number(&rest, false, &param) || rest.len == 0 ||
	    param >= PARAMS_MAX || count < 1 || count > ONE_HOT_MAX)
		usage_error("--one-hot: %s is not FUNCTION:PARAM:BASE:COUNT, "
			    "with PARAM from 0 to %d "
			    "and COUNT from 1 to %d",
		    quote(span_of(rule)), PARAMS_MAX - 1, ONE_HOT_MAX);
	rules = grow(rules, rule_count, &rule_capacity, sizeof(*rules));
	rules[rule_count++] = (struct rule){ span_dup(rest), (size_t)param,
		{ base, (uint32_t)count } };
}

void
functions_drop_built_in_one_hot(void)
{
	built_in = false;
}

static void
describe(struct function *function, struct span name)
{
	encode_cell(&function->cell, name);
	function->selected = globs_match(&selection, name.p);
	if (built_in && span_is(name, "glActiveTexture"))
		function->one_hot[0] =
		    (struct one_hot){ 0x84C0, 32 }; /* GL_TEXTURE0 */
	for (size_t i = 0; i < rule_count; i++)
		if (glob_matches(rules[i].function, name.p))
			function->one_hot[rules[i].param] = rules[i].one_hot;
}

static void
forget_functions(void)
{
	struct function *function;

	KEYMAP_FOREACH (function, &functions)
		buffer_free(&function->cell);
	keymap_free(&functions);
}

struct function *
function_of(const struct sample *sample, bool remember)
{
	static struct function *latest; /* calls come in runs */
	static struct span latest_name;
	bool fresh;

	if (latest != NULL && span_equal(latest_name, sample->function))
		return latest;
	if (!remember && keymap_count(&functions) >= CACHED_MAX)
		forget_functions();
	latest =
	    keymap_get(&functions, sample->function, sizeof(*latest), &fresh);
	latest_name = keymap_key(latest);
	if (fresh)
		describe(latest, sample->function);
	return latest;
}

struct span
function_name(const struct function *function)
{
	return keymap_key(function);
}
