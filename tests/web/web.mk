# Drives the viewer in headless Chromium. ONLY narrows the tests by name.
CHECKS += check-web

.PHONY: check-web
check-web: $(PROGRAM) $(WEB_PACKAGES) $(BENCH_PACKAGES)
	@TURBOSCOPE=$(abspath $(PROGRAM)) node --test-reporter=spec \
	  $(if $(ONLY),--test-name-pattern='$(ONLY)') tests/web/all.mjs
