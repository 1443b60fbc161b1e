// Runs the script given as its argument, and writes the recorder's stream to standard output.
#include "trace/recording.h"
#include "turboscope/engine.h"

#include <unistd.h>

int main(int argc, char **argv) {
  EngineOptions options = engine_default_options();
  options.script = options.allow_natives_syntax = true;
  EngineSource source = {"seed.js", argv[argc - 1], strlen(argv[argc - 1])};
  TraceSink *sink = sink_to_stream(STDOUT_FILENO);
  recording_start(sink);
  int status = engine_run(&options, &(EngineProgram){.sources = &source, .source_count = 1});
  recording_stop(NULL);
  return sink->close(sink, &(Text){0}) ? status : 1;
}
