# Drives the program as its users do: the command line and HTTP. ONLY narrows the tests by name.
TEST_TOOLS := tests/node_modules/.package-lock.json
CHECKS += check-api
LINTS += lint-js

$(TEST_TOOLS): tests/package-lock.json
	@echo "  NPM tests"
	@cd tests && npm ci --include=dev --ignore-scripts --no-audit --no-fund --prefer-offline --loglevel=error >&2

.PHONY: check-api lint-js
check-api: $(PROGRAM) $(TEST_TOOLS)
	@TURBOSCOPE=$(abspath $(PROGRAM)) node --test --test-reporter=spec \
	  $(if $(ONLY),--test-name-pattern='$(ONLY)') tests/api/*.test.mjs

lint-js: $(TEST_TOOLS)
	@tests/node_modules/.bin/eslint --config tests/eslint.config.mjs --max-warnings 0 .
