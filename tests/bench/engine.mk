# `make bench` times the engine beside Node. ONLY names programs, and for Octane engine options too.
BENCH_PACKAGES := tests/bench/node_modules/.package-lock.json

$(BENCH_PACKAGES): tests/bench/package-lock.json
	cd tests/bench && npm ci --ignore-scripts --no-audit --no-fund

.PHONY: bench bench-octane bench-libraries bench-builtins bench-language bench-inlining bench-compile-time
bench:
	@$(MAKE) bench-octane ONLY=--jitless
	@$(MAKE) bench-libraries
	@$(MAKE) bench-builtins
	@$(MAKE) bench-language
	@$(MAKE) bench-inlining
	@$(MAKE) bench-drawing
	@$(MAKE) bench-viewer
	@$(MAKE) bench-compile-time
	@$(MAKE) bench-import
	@$(MAKE) bench-http

bench-octane bench-libraries bench-builtins bench-language bench-inlining bench-compile-time: bench-%: $(PROGRAM) $(BENCH_PACKAGES)
	@node tests/bench/$*.mjs $(abspath $(PROGRAM)) $(ONLY)
