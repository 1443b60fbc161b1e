# Each .graphs file holds graphs before and after some passes. `make update-passes` rewrites the
# second halves; read the difference before committing it.
PASS_RUNNER := $(BUILD)/tests/passes/run_passes
PASS_CASES := $(wildcard tests/passes/*.graphs)
CHECKS += check-passes

.PHONY: check-passes update-passes
check-passes: $(PASS_RUNNER)
	@for file in $(PASS_CASES); do $< $$file | diff -u $$file - || exit 1; done
	@echo "$$(cat $(PASS_CASES) | grep -c '^== ') graphs came out as expected"

update-passes: $(PASS_RUNNER)
	@for file in $(PASS_CASES); do $< $$file >$<.out && cp $<.out $$file || exit 1; done

$(PASS_RUNNER): $(PASS_RUNNER).o $(LIBRARY)
	@$(CC) $(LDFLAGS) $^ $(LDLIBS) -o $@
