// Checks a request, replays and lays out its pass, and hands the drawing to a worker.
#include "render/render.h"

#include "layout/layout.h"
#include "render/graphviz.h"

enum { MOST_NODES = 100000 };

static const WorkerLimits LIMITS = {
    .seconds = 60, .memory_bytes = 2UL << 30, .output_bytes = 512 << 20, .log_bytes = 1 << 20};

static const struct {
  const char *name, *media_type;
} FORMATS[FORMAT_COUNT] = {
    [FORMAT_SVG] = {"svg", "image/svg+xml"},
    [FORMAT_PNG] = {"png", "image/png"},
    [FORMAT_PDF] = {"pdf", "application/pdf"},
    [FORMAT_DOT] = {"dot", "text/vnd.graphviz; charset=utf-8"},
};

static Format find_format(const char *name) {
  Format format = 0;
  while (format < FORMAT_COUNT && strcmp(FORMATS[format].name, name) != 0) format++;
  return format;
}

const char *render_media_type(const char *format) {
  Format found = find_format(format);
  return found < FORMAT_COUNT ? FORMATS[found].media_type : NULL;
}

void render_prepare(void) { graphviz_load(); }

static RenderStatus explain_failure(const WorkerResult *result, Text *out) {
  if (result->outcome == WORKER_TIMED_OUT || result->outcome == WORKER_TOO_MUCH_OUTPUT) {
    text_add(out, "The drawing is too large for this format. Try SVG, or a part of the graph.");
    return RENDER_TOO_LARGE;
  }
  const char *log = text_string(&result->log);
  if (result->outcome == WORKER_UNAVAILABLE)
    text_add(out, "No process could be started for Graphviz.");
  else
    text_printf(out, "Graphviz failed%s%.*s.", *log ? ": " : "", (int)strcspn(log, "\n"), log);
  return RENDER_FAILED;
}

static RenderStatus run_graphviz(const Text *job, Text *out) {
  WorkerResult result =
      worker_run(&(WorkerJob){graphviz_job, job->chars, job->length, .limits = LIMITS});
  RenderStatus status = RENDER_DONE;
  if (result.outcome == WORKER_EXITED && result.status == 0)
    text_append(out, result.output.chars, result.output.length);
  else
    status = explain_failure(&result, out);
  worker_result_free(&result);
  return status;
}

static RenderStatus render_graph(const RenderRequest *request, const TraceGraph *graph,
                                 Arena *arena, Text *out) {
  DrawOptions options;
  if (!draw_options_read(&options, request->option, request->context, arena, out))
    return RENDER_BAD_REQUEST;
  if (graph->live_count > MOST_NODES && !options.focus.count) {
    text_printf(out,
                "The pass has %u nodes, and a drawing holds at most %d. Focus on some of them.",
                graph->live_count, MOST_NODES);
    return RENDER_TOO_LARGE;
  }
  const Drawing *drawing =
      layout_graph(request->trace, request->compilation, graph, &options, arena);
  Text job = {0};
  graphviz_pack_job(drawing, options.theme, find_format(request->format), &job);
  RenderStatus status = run_graphviz(&job, out);
  text_free(&job);
  return status;
}

RenderStatus render_pass(const RenderRequest *request, Text *out) {
  if (!render_media_type(request->format)) {
    text_add(out, "A drawing's format is svg, png, pdf or dot.");
    return RENDER_BAD_REQUEST;
  }
  Arena arena = {0};
  TraceGraph *graph = trace_replay(request->body, request->pass, request->step);
  RenderStatus status = render_graph(request, graph, &arena, out);
  trace_graph_free(graph);
  arena_free(&arena);
  return status;
}
