// Uses the installed library: runs a script in the embedded engine, and lists a trace's call sites.
//
//   cc embed.c $(pkg-config --cflags --libs turboscope) -o embed
//   turboscope run --trace demo.tscope demo.js && ./embed demo.tscope
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <turboscope/engine.h>
#include <turboscope/trace.h>

static int run_script(const char *text) {
  EngineOptions options = engine_default_options();
  options.script = true;
  EngineSource source = {.path = "embedded.js", .text = text, .length = strlen(text)};
  return engine_run(&options, &(EngineProgram){.sources = &source, .source_count = 1});
}

static int list_calls(const char *path) {
  char *error;
  Trace *trace = trace_open(path, &error);
  if (!trace) {
    fprintf(stderr, "%s: %s\n", path, error);
    free(error);
    return 2;
  }
  TRACE_EACH (compilation, trace->compilations) {
    TRACE_EACH (call, compilation->calls) {
      TraceLocation place = trace_locate_position(trace, compilation, call->position);
      printf("%s, line %d: frequency %g, %s\n", trace_function_name(trace, compilation->function),
             place.line, call->frequency, trace_verdict_code(call->verdict));
    }
  }
  trace_close(trace);
  return 0;
}

int main(int argc, char **argv) {
  int status = run_script("print('6 * 7 =', 6 * 7)");
  return status || argc < 2 ? status : list_calls(argv[1]);
}
