// What changed between two runs. Of a function that was compiled several times, the last
// compilation counts. Index 0 is the run before, and 1 the run after.
#pragma once

#include "insight/calls.h"
#include "insight/deopts.h"
#include "insight/functions.h"

// A call is hot if it runs in at least every other invocation of the compiled function.
#define HOT_FREQUENCY 0.5

typedef struct {
  const char
      *change; // "no-longer-inlined", "now-inlined", "reason", "frequency", "added", "removed"
  bool hot;
  Site sites[2]; // `call` is NULL where the run has none
} CallChange;

typedef struct {
  DeoptStory story; // from the later run, if it has one
  int32_t counts[2];
  bool loops[2];
} DeoptChange;

typedef struct {
  const Trace *trace; // of the later story that there is
  const FunctionStory *stories[2];
} FunctionChange;

typedef struct {
  Arena arena; // the caller frees it
  VECTOR(CallChange) calls;
  VECTOR(DeoptChange) deopts;
  VECTOR(FunctionChange) functions;
  VECTOR(const char *) regressions; // sentences
} RunDiff;

void run_diff(RunDiff *diff, const Trace *before, const Trace *after, double hot_frequency);
