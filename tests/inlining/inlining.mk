# Frequencies and verdicts, as `turboscope calls` reports them.
CHECKS += check-inlining

.PHONY: check-inlining
check-inlining: $(PROGRAM)
	@TURBOSCOPE=$(PROGRAM) node --test --test-reporter=dot tests/inlining/*.test.mjs
