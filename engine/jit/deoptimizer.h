// Leaving optimized code for the interpreter.
#pragma once

#include "jit/optimized_code.h"

Deoptimizer deoptimize;

// An optimized frame, stopped at a deoptimization point.
typedef struct {
  OptimizedCode *code;
  const DeoptPoint *point;
  const uint64_t *registers;
  ValueList objects; // by turns, the id of a removed object and the object built for it
} StoppedFrame;

// The value as the program sees it. It may allocate.
Value stopped_frame_value(StoppedFrame *frame, const SavedValue *saved);

// For the recorder. `exit` is NULL for a lazy deoptimization.
void report_deoptimization(StoppedFrame *frame, const DeoptExit *exit);
void report_invalidation(const OptimizedCode *code, const char *cause);
