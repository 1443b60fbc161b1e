# Drawing times, movement between passes, and the viewer in a browser. TURBOLIZER may name a folder
# with a built Turbolizer, to time beside it.
.PHONY: bench-drawing bench-viewer
bench-drawing bench-viewer: bench-%: $(PROGRAM) $(BENCH_PACKAGES) $(WEB_PACKAGES)
	@node tests/bench/$*.mjs $(abspath $(PROGRAM)) $(ONLY)
