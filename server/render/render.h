// Draws a pass: lays it out on the calling thread, then has Graphviz render it in a worker.
// Both functions need `worker_start(render_prepare)` to have been called, and are thread-safe.
#pragma once

#include "base/text.h"
#include "turboscope/trace.h"

// Loads Graphviz into the worker helper, so that no job has to.
void render_prepare(void);

typedef struct {
  const Trace *trace;
  const TraceCompilation *compilation;
  const TraceBody *body;
  int32_t pass, step; // as for trace_replay
  const char *format; // "svg", "png", "pdf" or "dot"
  // Gives the value of a drawing option, or NULL for its default. May be NULL itself.
  // layout/options.def lists the options.
  const char *(*option)(void *context, const char *name);
  void *context;
} RenderRequest;

typedef enum {
  RENDER_DONE,
  RENDER_BAD_REQUEST, // an unknown format, or a wrong value for an option
  RENDER_TOO_LARGE,
  RENDER_FAILED,
} RenderStatus;

// Appends the drawing to `out` or, if it is not RENDER_DONE, a sentence that says why not.
RenderStatus render_pass(const RenderRequest *request, Text *out);

// NULL for a format that is not a drawing's.
const char *render_media_type(const char *format);
