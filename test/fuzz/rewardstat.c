#include "../../tools/rewardstat/last.h"
#include "fuzz.h"

static void
check(const struct episode *episode)
{
	touch(episode->actions);
	touch(episode->origin->source);
	require((episode->steps == 0) == (episode->actions.len == 0));
}

static void
hold(const struct episode *episode)
{
	check(episode);
	last_hold(episode, 2);
}

static struct request request = {
	.gamma = 0.9, .fail_value = -10, .take = hold
};

static void
read_input(struct input *in)
{
	read_episodes(in, &request);
	last_release(2, check);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	request.needs_return = size % 2;
	return fuzz_reader(data, size, read_input);
}
