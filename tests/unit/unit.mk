# Each tests/unit/*_test.c is a cmocka program. Other C files here are helpers that they share.
UNIT_SOURCES := $(wildcard tests/unit/*_test.c)
UNIT_HELPERS := $(call objects,$(filter-out $(UNIT_SOURCES),$(wildcard tests/unit/*.c)))
UNIT_CHECKS := $(patsubst tests/unit/%_test.c,unit-%,$(UNIT_SOURCES))
CHECKS += check-unit

.PHONY: check-unit
check-unit: $(UNIT_CHECKS)

unit-%: $(BUILD)/tests/unit/%_test
	@$< >$<.log 2>&1 || { cat $<.log; exit 1; }
	@echo "$$(grep PASSED $<.log) $*"

$(BUILD)/tests/%.o: WARNINGS :=
$(BUILD)/tests/%.o: CPPFLAGS += -Itests

$(BUILD)/tests/unit/helpers.a: $(UNIT_HELPERS)
	@mkdir -p $(@D) && rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/tests/unit/%_test: $(BUILD)/tests/unit/%_test.o $(BUILD)/tests/unit/helpers.a $(LIBRARY)
	@$(CC) $(LDFLAGS) $^ $(LDLIBS) -lcmocka -o $@
