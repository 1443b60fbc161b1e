# Sweeping counts marks. Generated code already needs a processor that is newer than this.
$(BUILD)/engine/heap/space.o: CFLAGS += -mpopcnt
