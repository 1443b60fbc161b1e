# `make test262 TEST262_DIR=path/to/test262` runs a checkout of tc39/test262. TEST262_FILTER names
# folders or files below its test/; TEST262_FLAGS takes --always-opt, --jobs=N, --update and the like.
TEST262 := $(BUILD)/tests/conformance/test262

.PHONY: test262
test262: $(TEST262)
	@test -n "$(TEST262_DIR)" || { echo "Set TEST262_DIR to a checkout of tc39/test262." >&2; exit 2; }
	@$< "$(TEST262_DIR)" tests/conformance/known_failures.txt $(TEST262_FLAGS) $(TEST262_FILTER)

$(TEST262): $(call objects,$(wildcard tests/conformance/*.c)) $(LIBRARY)
	@$(CC) $(LDFLAGS) $^ $(ENGINE_LIBS) -o $@
