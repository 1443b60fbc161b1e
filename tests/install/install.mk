CHECKS += check-install

.PHONY: check-install
check-install: $(PROGRAM) $(STAGED)/libturboscope.a $(STAGED)/turboscope.1
	@BUILD=$(BUILD) node --test --test-reporter=dot tests/install/install.test.mjs
