# The assembler embeds these, so the compiler's list of dependencies lacks them.
$(BUILD)/engine/host/node/library.o: $(shell find engine/host/node/lib -name '*.js')
