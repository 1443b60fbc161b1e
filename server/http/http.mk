# Packs the samples for samples.c to embed.
SAMPLES := $(sort $(wildcard samples/*.js))
PACKED_SAMPLES := $(BUILD)/server/http/samples.bin

$(PACKED_SAMPLES): $(SAMPLES) samples
	@mkdir -p $(@D)
	@for sample in $(SAMPLES); do printf '%s\0' $${sample##*/}; cat $$sample; printf '\0'; done >$@

$(BUILD)/server/http/samples.o: $(PACKED_SAMPLES)
$(BUILD)/server/http/samples.o: private CFLAGS += -Wa,-I$(dir $(PACKED_SAMPLES))
$(BUILD)/server/http/samples.o: private CCACHE :=
