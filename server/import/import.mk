# The shim is a shared library of its own, embedded in the program by node.c.
SHIM := $(BUILD)/server/import/shim.so
LIBRARY_OBJECTS := $(filter-out $(BUILD)/server/import/shim/%,$(LIBRARY_OBJECTS))

$(SHIM): server/import/shim/shim.c server/import/shim/shim.h
	@mkdir -p $(@D)
	@echo "  CC  $<"
	@$(CC) $(CPPFLAGS) -O2 -s -shared -fPIC $(WARNINGS) $< -o $@

$(BUILD)/server/import/node.o: $(SHIM)
$(BUILD)/server/import/node.o: private CFLAGS += -Wa,-I$(dir $(SHIM))
$(BUILD)/server/import/node.o: private CCACHE :=
