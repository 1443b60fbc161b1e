# `make check-js ONLY=runtime/shapes` runs the programs whose paths contain that text.
CHECKS += check-js

.PHONY: check-js
check-js: $(PROGRAM)
	@node tests/js/run.mjs $(PROGRAM) $(ONLY)
