VERSION = 2.0.0

PREFIX ?= /usr/local
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
# The version of clang and its tools, for the lint and the fuzzers.
LLVM ?= 22
FUZZ_SECONDS ?= 600

# Each folder of tools/ is a program, and each other man page a script.
TOOLS = $(patsubst tools/%/main.c,%,$(wildcard tools/*/main.c))
SCRIPTS = $(filter-out $(TOOLS),$(patsubst man/%.1,%,$(wildcard man/*.1)))
PROGRAMS = $(TOOLS) $(SCRIPTS)

WARNINGS = -Wall -Wextra -Wshadow -Wformat=2 -Wundef -Wvla
C_ONLY = -std=gnu23 -Wmissing-prototypes
CXX_ONLY = -std=c++23 -fno-exceptions
BSD_CFLAGS := $(shell $(PKG_CONFIG) --cflags libbsd-overlay 2>/dev/null)
FORTIFY = $(if $(findstring _FORTIFY_SOURCE,$(CPPFLAGS) $(CFLAGS)),,\
	-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2)
ALL_CPPFLAGS = -D_GNU_SOURCE -DLIBBSD_OPENBSD_VIS -DVERSION='"$(VERSION)"' \
	-Icommon $(BSD_CFLAGS) $(FORTIFY) $(CPPFLAGS)
# A fused multiply-add would change the last bit of returns and overheads.
# Vectorised copies of spans stall on the stores just before them.
ALL_CFLAGS = $(WARNINGS) -ffp-contract=off -fno-math-errno -fno-tree-slp-vectorize \
	-fPIE -fstack-protector-strong -fstack-clash-protection -pthread $(CFLAGS)
ALL_LDFLAGS = -pie -static-libgcc -Wl,-z,relro,-z,now,--as-needed,--gc-sections $(LDFLAGS)
LIBS = -l:libstdc++.a -lbsd -lexpat -lm $(LDLIBS)
SANITIZE = -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -U_FORTIFY_SOURCE

# A tool's files name its headers from the top of its folder, and so does its fuzz target.
OWN_FOLDER = -iquote tools/$(if $(filter tools/%,$<),$(word 2,$(subst /, ,$<)),$(basename $(<F)))
COMPILE = $(CC) $(C_ONLY) $(OWN_FOLDER) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<
# The linker would write through a link that an earlier build made to a script.
LINK = rm -f $@ && $(CC) $(ALL_CFLAGS) $(ALL_LDFLAGS) -o $@ $^ $(LIBS)
ARCHIVE = rm -f $@ && $(AR) rcs $@ $^
objects = $(patsubst %,$(BUILD)/obj/%.o,$(basename $(wildcard $(1))))
programs = $(patsubst test/%.c,$(BUILD)/%,$(wildcard test/$(1)/*.c))
COMMON = $(BUILD)/lib/common.a
ON_PATH = PATH="$(abspath $(BUILD))/bin:$$PATH"

all: $(PROGRAMS:%=$(BUILD)/bin/%)

$(BUILD)/prerequisites:
	@CC='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' CPPFLAGS='$(CPPFLAGS)' scripts/dev/prerequisites
	@mkdir -p $(@D) && touch $@

$(BUILD)/obj/%.o: %.c Makefile | $(BUILD)/prerequisites
	@mkdir -p $(@D)
	$(COMPILE)

$(BUILD)/obj/%.o: %.cc Makefile | $(BUILD)/prerequisites
	@mkdir -p $(@D)
	$(CC) $(CXX_ONLY) -Icommon $(CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

$(COMMON): $(call objects,common/*/*.c common/*/*.cc)
	@mkdir -p $(@D)
	$(ARCHIVE)

$(SCRIPTS:%=$(BUILD)/bin/%):
	@mkdir -p $(@D)
	ln -sfr scripts/$(@F) $@

$(BUILD)/unit/%: $(BUILD)/obj/test/unit/%.o $(COMMON)
	@mkdir -p $(@D)
	$(LINK)

.SECONDEXPANSION:
$(TOOLS:%=$(BUILD)/bin/%): $(BUILD)/bin/%: $$(call objects,tools/$$*/*.c tools/$$*/*/*.c) $(COMMON)
	@mkdir -p $(@D)
	$(LINK)

# As an archive, a tool gives a fuzz target its readers and not its main().
$(TOOLS:%=$(BUILD)/lib/%.a): $(BUILD)/lib/%.a: $$(call objects,tools/$$*/*.c tools/$$*/*/*.c)
	@mkdir -p $(@D)
	$(ARCHIVE)

$(BUILD)/fuzz/%: $(BUILD)/obj/test/fuzz/%.o $$(filter $(BUILD)/lib/$$*.a,$(TOOLS:%=$(BUILD)/lib/%.a)) $(COMMON)
	@mkdir -p $(@D)
	$(LINK) -fsanitize=fuzzer

test-programs: all $(call programs,unit)
fuzz-programs: $(call programs,fuzz)

check: test-programs
	BUILD="$(abspath $(BUILD))" bats $(BATSFLAGS) $(or $(TESTS),test)

# Tiny blocks make small inputs start threads, and put seams everywhere.
CHECK_TINY = SLOW_BUILD=1 BLOCK_SIZE=1024 $(MAKE) check CPPFLAGS='$(CPPFLAGS) -DBLOCK_SIZE=1024'

check-sanitized:
	+$(CHECK_TINY) BUILD=$(BUILD)/sanitized CFLAGS='$(SANITIZE)'

# ThreadSanitizer is not yet running when the loader chooses a HOT_LOOP's version.
check-threads:
	+$(CHECK_TINY) BUILD=$(BUILD)/threads CFLAGS='-O1 -g -fsanitize=thread -DHOT_LOOP=' TESTS=test/threads.bats

coverage:
	rm -rf $(BUILD)/coverage
	+$(CHECK_TINY) BUILD=$(BUILD)/coverage CFLAGS='-O0 --coverage -fprofile-update=atomic -DHOT_LOOP= -U_FORTIFY_SOURCE'
	gcovr --filter common/ --filter tools/ --fail-under-line 95 $(BUILD)/coverage

fuzz: all
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang-$(LLVM) CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link -DFUZZING' fuzz-programs
	$(ON_PATH) test/fuzz/run $(BUILD)/fuzz $(FUZZ_SECONDS) $(PARSERS)

lint:
	BUILD='$(BUILD)' LLVM='$(LLVM)' scripts/dev/lint $(C_ONLY) $(WARNINGS) $(ALL_CPPFLAGS)

demo: all
	@$(ON_PATH) scripts/dev/demo

bench: all
	$(ON_PATH) scripts/bench/run $(BUILD) $(if $(JOB),'$(JOB)')

# The scripts find their library beside them, and the tools through bin.
ROOT = $(DESTDIR)$(PREFIX)
SHARE = $(ROOT)/share/runfilters
COMPLETIONS = $(ROOT)/share/bash-completion/completions

install: all
	install -d "$(ROOT)/bin" "$(SHARE)/lib" "$(COMPLETIONS)" "$(ROOT)/share/man/man1" "$(ROOT)/share/man/man7"
	install -m 755 $(TOOLS:%=$(BUILD)/bin/%) "$(ROOT)/bin"
	install -m 755 $(SCRIPTS:%=scripts/%) "$(SHARE)"
	install -m 644 scripts/lib/* "$(SHARE)/lib"
	install -m 644 scripts/examples/* "$(SHARE)"
	install -m 644 man/*.1 "$(ROOT)/share/man/man1"
	install -m 644 man/*.7 "$(ROOT)/share/man/man7"
	for name in $(SCRIPTS); do ln -sf ../share/runfilters/$$name "$(ROOT)/bin" || exit; done
	for name in $(PROGRAMS); do install -m 644 scripts/completions/runfilters.bash "$(COMPLETIONS)/$$name" || exit; done

uninstall:
	for name in $(PROGRAMS); do rm -f "$(ROOT)/bin/$$name" "$(COMPLETIONS)/$$name" "$(ROOT)/share/man/man1/$$name.1"; done
	rm -f "$(ROOT)/share/man/man7/runfilters.7"
	rm -rf "$(SHARE)"

DIST = runfilters-$(VERSION)

dist:
	@mkdir -p $(BUILD)
	tar --sort=name --owner=0 --group=0 --exclude=__pycache__ --transform 's,^,$(DIST)/,' -czf $(BUILD)/$(DIST).tar.gz \
	    Makefile README.md CHANGELOG.md .clang-format .clang-tidy .ruff.toml .shellcheckrc common man scripts test tools

distcheck: dist
	rm -rf $(BUILD)/$(DIST) && tar -C $(BUILD) -xzf $(BUILD)/$(DIST).tar.gz
	$(MAKE) -C $(BUILD)/$(DIST) BUILD=build check
	rm -rf $(BUILD)/$(DIST)

deb: all
	rm -rf $(BUILD)/deb
	$(MAKE) DESTDIR=$(abspath $(BUILD))/deb PREFIX=/usr install
	scripts/dev/make-deb $(BUILD)/deb $(VERSION) $(BUILD)

clean:
	rm -rf $(BUILD)

.PHONY: all test-programs fuzz-programs check check-sanitized check-threads coverage fuzz lint demo bench \
	install uninstall dist distcheck deb clean
.SECONDARY:
.DELETE_ON_ERROR:

-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d $(BUILD)/obj/*/*/*/*.d)
