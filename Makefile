# `make` builds build/turboscope. `make demo` and `make test` first install what is missing.
# Each folder with targets of its own has a .mk file, included below.

VERSION := 0.1.0
BUILD ?= build
OPT ?= -O2 -g1
CCACHE := $(shell command -v ccache)
MAKEFLAGS += --no-print-directory
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(shell nproc)
endif

PACKAGES := build-essential pkg-config nodejs npm libmicrohttpd-dev libcjson-dev libgraphviz-dev \
  graphviz fonts-dejavu-core libzydis-dev libicu-dev libgmp-dev libdouble-conversion-dev \
  libsqlite3-dev libzstd-dev zlib1g-dev libseccomp-dev
TEST_PACKAGES := libcmocka-dev chromium
LINT_PACKAGES := clang-format clang-tidy

CPPFLAGS += -D_GNU_SOURCE -DTURBOSCOPE_VERSION='"$(VERSION)"' -Iinclude -Iengine -Iserver
WARNINGS := -Wall -Wextra -Werror
# Stack walks follow frame pointers; folding must round exactly as generated code does.
CODEGEN := -fno-omit-frame-pointer -ffp-contract=off -fno-strict-aliasing -fno-math-errno \
  -ffunction-sections -fdata-sections
CFLAGS += -std=gnu11 $(OPT) $(CODEGEN)
CXXFLAGS += -std=gnu++17 $(OPT) $(CODEGEN) -fno-exceptions -fno-rtti
LDFLAGS += $(OPT) -pthread -Wl,--gc-sections -Wl,--as-needed
ENGINE_LIBS := -lZydis -licuuc -licui18n -lgmp -ldouble-conversion -lstdc++ -lm
SERVER_LIBS := -lcjson -lgvc -lcgraph -lcdt -lsqlite3 -lzstd -lz -lseccomp
LDLIBS += $(SERVER_LIBS) $(ENGINE_LIBS)

sources = $(sort $(shell find $(1) -name '*.c' -o -name '*.cc' 2>/dev/null))
objects = $(patsubst %,$(BUILD)/%.o,$(basename $(1)))
MAIN := $(wildcard server/cli/main.c)
LIBRARY_OBJECTS := $(call objects,$(filter-out $(MAIN),$(call sources,engine server)))
LIBRARY := $(BUILD)/libturboscope.a
PROGRAM := $(BUILD)/turboscope

.PHONY: all demo test check lint format setup setup-test setup-lint clean
.DELETE_ON_ERROR:
.SECONDARY:
all: $(LIBRARY) $(if $(MAIN),$(PROGRAM))

# These add to LIBRARY_OBJECTS, CHECKS (run by `make test`) and LINTS (run by `make lint`).
include $(wildcard engine/*/*.mk server/*/*.mk web/*.mk tests/*/*.mk)

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	@echo "  CC  $<"
	@$(CCACHE) $(CC) $(CPPFLAGS) $(CFLAGS) $(WARNINGS) -MMD -MP -c $< -o $@

$(BUILD)/%.o: %.cc
	@mkdir -p $(@D)
	@echo "  CXX $<"
	@$(CCACHE) $(CXX) $(CPPFLAGS) $(CXXFLAGS) $(WARNINGS) -MMD -MP -c $< -o $@

$(LIBRARY): $(LIBRARY_OBJECTS)
	@rm -f $@
	@$(AR) qcs $@ $^

$(PROGRAM): $(call objects,$(MAIN)) $(LIBRARY)
	@echo "  LD  $@"
	@$(CC) $(LDFLAGS) $^ $(LDLIBS) -o $@

demo: setup
	@$(MAKE) all
	$(PROGRAM) run --trace $(BUILD)/demo.tscope samples/demo.js
	$(PROGRAM) serve $(BUILD)/demo.tscope

test: setup-test
	@$(MAKE) check

check: all $(CHECKS)

C_FILES = $(shell find engine server include tests samples -name node_modules -prune -o \
  \( -name '*.[ch]' -o -name '*.cc' \) -print 2>/dev/null)

lint: $(LINTS)
	@clang-format --dry-run --Werror $(C_FILES)
	@printf '%s\n' $(filter %.c %.cc,$(C_FILES)) | xargs -P $$(nproc) -n 8 \
	  sh -c 'clang-tidy --quiet "$$@" -- $$0 2>&1 | { ! grep -v "warnings\? generated"; }' \
	  '$(filter-out -DTURBOSCOPE_VERSION%,$(CPPFLAGS)) -DTURBOSCOPE_VERSION="" -Itests'

format:
	@clang-format -i $(C_FILES)

setup:
	@.ci/install-packages $(PACKAGES)
setup-test:
	@.ci/install-packages $(PACKAGES) $(TEST_PACKAGES)
setup-lint:
	@.ci/install-packages $(PACKAGES) $(TEST_PACKAGES) $(LINT_PACKAGES)

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
