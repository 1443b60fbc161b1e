// A .tscope file. The input is the rows and bodies to store in it, in the form that a recorder
// sends down a pipe, so that mutations reach our reader and not just SQLite's and zstd's checks.
#include "fuzz/fuzz.h"
#include "trace/sink.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const char *path = scratch_path("input.tscope");
  Text frames = {0}, problem = {0};
  text_append(&frames, data, size);
  TraceSink *sink = sink_to_file(path, PACK_FAST, &problem);
  bool is_whole = sink_receive(sink, &frames);
  char *error = NULL;
  if (sink->close(sink, &problem) && is_whole) read_all(trace_open(path, &error));
  free(error);
  text_free(&frames);
  text_free(&problem);
  return 0;
}
