# Each handler keeps its own indirect jump, so that the processor can predict it apart.
$(BUILD)/engine/interpreter/dispatch.o: CFLAGS += -fno-crossjumping -fno-gcse -fno-tree-vectorize
