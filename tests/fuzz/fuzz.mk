# `make fuzz` runs libFuzzer on each of our parsers for FUZZ_SECONDS, under ASan and UBSan;
# `make fuzz-json` on one. It needs Debian's clang and libclang-rt-dev. Finds go to $(FUZZ).
FUZZ_SECONDS ?= 600
FUZZ := $(BUILD)/fuzz
FUZZ_TARGETS := $(patsubst tests/fuzz/%_fuzz.c,fuzz-%,$(wildcard tests/fuzz/*_fuzz.c))
FUZZED := $(addprefix engine/,base number regexp syntax bytecode bytegen heap object runtime \
  builtins/json) server/trace server/import
FUZZED_SOURCES = $(filter-out %/shim.c server/import/node.c,$(call sources,$(FUZZED)))
# Unaligned loads of wide operands and empty copies from NULL are meant, and harmless here.
SANITIZERS := -fsanitize=address,undefined -fno-sanitize=alignment,nonnull-attribute,pointer-overflow \
  -fno-sanitize-recover=all

.PHONY: fuzz fuzzers
fuzz: $(FUZZ_TARGETS)

fuzzers:
	@$(MAKE) BUILD=$(FUZZ) CC=clang CXX=clang++ WARNINGS=-w \
	  OPT="-O1 -g1 $(SANITIZERS) -fsanitize=fuzzer-no-link" $(FUZZ_TARGETS:fuzz-%=$(FUZZ)/%_fuzzer)

fuzz-%: fuzzers $(FUZZ)/seeds
	ulimit -s 262144 && $(FUZZ)/$*_fuzzer -max_total_time=$(FUZZ_SECONDS) -timeout=60 -verbosity=0 \
	  -print_final_stats=1 -artifact_prefix=$(FUZZ)/$*- $(FUZZ)/seeds/$*

$(BUILD)/fuzzed.a: $(call objects,$(FUZZED_SOURCES) tests/fuzz/read_all.c)
	@rm -f $@ && $(AR) qcs $@ $^

$(BUILD)/%_fuzzer: $(BUILD)/tests/fuzz/%_fuzz.o $(BUILD)/fuzzed.a
	@$(CC) $(LDFLAGS) -fsanitize=fuzzer $^ $(LDLIBS) -o $@

$(BUILD)/tests/fuzz/record_stream: $(BUILD)/tests/fuzz/record_stream.o $(LIBRARY)
	@$(CC) $(LDFLAGS) $^ $(LDLIBS) -o $@

$(FUZZ)/seeds: tests/fuzz/seeds.mjs | $(BUILD)/tests/fuzz/record_stream
	@node $< $@ $|
