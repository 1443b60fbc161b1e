# Times the importer and the server. bench-http takes ONLY=soak:SECONDS for mixed load instead.
.PHONY: bench-import bench-http
bench-import bench-http: bench-%: $(PROGRAM) $(BENCH_PACKAGES)
	@TURBOSCOPE=$(abspath $(PROGRAM)) node tests/bench/$*.mjs $(ONLY)
