# replay_test.c gets hold of each live graph as it is made.
$(BUILD)/tests/unit/replay_test: private LDFLAGS += -Wl,--wrap=graph_new
