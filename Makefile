VERSION = 1.0.0

PREFIX ?= /usr/local
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

TOOLS = brt2tsv glsample2csv rewardstat ibperf-avg factorparse

WARNINGS = -Wall -Wextra -Wshadow -Wformat=2 -Wundef -Wvla
C_WARNINGS = $(WARNINGS) -Wstrict-prototypes -Wmissing-prototypes
BSD_CFLAGS := $(shell $(PKG_CONFIG) --cflags libbsd-overlay 2>/dev/null)
# The caller's flags come last, so that they win.
FORTIFY = $(if $(findstring _FORTIFY_SOURCE,$(CPPFLAGS) $(CFLAGS)),,\
	-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2)
ALL_CPPFLAGS = -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DVERSION='"$(VERSION)"' \
	-DLIBBSD_OPENBSD_VIS -Icommon $(BSD_CFLAGS) $(FORTIFY) $(CPPFLAGS)
# A fused multiply-add would change the last bit of returns and overheads.
ALL_CFLAGS = -ffp-contract=off -fno-math-errno -fno-tree-slp-vectorize -fPIE -fstack-protector-strong \
	-fstack-clash-protection -pthread $(CFLAGS)
ALL_LDFLAGS = -pie -Wl,-z,relro,-z,now,--as-needed,--gc-sections $(LDFLAGS)
LIBS = -l:libstdc++.a -lbsd -lm $(LDLIBS)

objects = $(patsubst %,$(BUILD)/obj/%.o,$(basename $(wildcard $(1))))
COMMON = $(BUILD)/libcommon.a

all: $(TOOLS:%=$(BUILD)/bin/%)

$(BUILD)/obj/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(CC) -std=gnu11 $(C_WARNINGS) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/obj/%.o: %.cc Makefile
	@mkdir -p $(@D)
	$(CC) -std=c++17 -fno-exceptions $(WARNINGS) $(CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

$(COMMON): $(call objects,common/*.c common/*.cc)
	rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/bin/factorparse: LIBS += -lexpat

.SECONDEXPANSION:
$(TOOLS:%=$(BUILD)/bin/%): $(BUILD)/bin/%: $$(call objects,tools/$$*/*.c) $(COMMON)
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) $(ALL_LDFLAGS) -o $@ $^ $(LIBS)

-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d)
