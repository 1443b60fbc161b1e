#include "fuzz/fuzz.h"

#include <stdio.h>
#include <unistd.h>

static void replay_all(const Trace *trace, const TraceCompilation *compilation) {
  char *error = NULL;
  TraceBody *body = trace_body_load(trace, compilation, &error);
  free(error);
  if (!body) return;
  TraceGraph *graph = body->passes.count ? trace_replay(body, 0, 0) : NULL;
  for (uint32_t pass = 0; pass < body->passes.count; pass++) {
    trace_graph_advance(graph, (int32_t)pass, TRACE_ALL_STEPS);
    for (uint32_t id = 0; id < graph->node_limit; id++)
      if (trace_node(graph, (int32_t)id))
        trace_locate_position(trace, compilation, graph->nodes[id].position);
  }
  if (graph) trace_graph_free(graph);
  trace_body_free(body);
}

void read_all(Trace *trace) {
  if (!trace) return;
  TRACE_EACH (compilation, trace->compilations) {
    TRACE_EACH (call, compilation->calls) trace_locate_position(trace, compilation, call->position);
    replay_all(trace, compilation);
  }
  trace_close(trace);
}

static char folder[] = "/dev/shm/turboscope-fuzz-XXXXXX", path[128];

static void remove_scratch(void) {
  unlink(path);
  rmdir(folder);
}

const char *scratch_path(const char *name) {
  if (!*path) CHECK(mkdtemp(folder) && atexit(remove_scratch) == 0);
  snprintf(path, sizeof path, "%s/%s", folder, name);
  unlink(path);
  return path;
}
