// How far each function got through the tiers.
#pragma once

#include "base/vector.h"
#include "turboscope/trace.h"

typedef struct {
  const TraceFunction *function;
  const char *tier; // "interpreted", "inlined", "optimized" or "deoptimized"
  VECTOR(int32_t) compilations, inlined_into;
  int32_t deopts;
  const TraceCompilation *last; // that finished and has call sites to tell of; may be NULL
} FunctionStory;

// One for each of the trace's functions, in the same order.
FunctionStory *function_stories(const Trace *trace, Arena *arena);

// Whether `name` is the function's, or the part of it after a dot, as "run" is of "Task.run".
bool function_is_named(const Trace *trace, int32_t function, const char *name);
