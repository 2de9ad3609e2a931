#include <inttypes.h>
#include <stdio.h>

#include "base/simd.h"
#include "unit.h"

static void
check_masks(const char *bytes)
{
	uint64_t unusual = unusual64(bytes),
		 digits = bits16(within(load16(bytes), '0', '9'));

	for (int i = 0; i < 64; i++) {
		unsigned char c = (unsigned char)bytes[i];

		CHECK(
		    (unusual >> i & 1) == (c >= 0x80 || (c < ' ' && c != '\t')),
		    "unusual64, byte %#x", c);
		CHECK((digits >> i & 1) == (i < 16 && c >= '0' && c <= '9'),
		    "within, byte %#x", c);
	}
}

int
main(void)
{
	for (int round = 0; round < ROUNDS; round++) {
		uint64_t words[8];
		char ours[17] = "", theirs[17];

		for (int i = 0; i < 8; i++)
			words[i] = random_bits();
		check_masks((const char *)words);
		hex16(ours, words[0]);
		snprintf(theirs, sizeof(theirs), "%016" PRIx64, words[0]);
		CHECK(strcmp(ours, theirs) == 0, "%s, not %s", ours, theirs);
	}
	return 0;
}
