// When to optimize a function, and when to give its code up. Only counters decide, never a clock,
// so a program gets the same decisions on every run.
#pragma once

#include "jit/optimized_code.h"

// What SharedFunction.optimized points to.
typedef struct {
  Cell cell;
  OptimizedCode *code; // all that is valid: for the entry, and for loops
  uint16_t discarded;  // how often its code had to be given up
  uint16_t soft_deopts;
  bool is_warm;                        // it has run long enough to pay for compiling
  bool entry_requested, osr_requested; // by the program
} Tiering;

Tiering *tiering_of(SharedFunction *shared);
// `reason` is a static clause, such as "it is too large".
void tiering_forbid(SharedFunction *shared, const char *reason);
// Takes the code out of use. Its frames deoptimize when control returns to them.
void tiering_discard(OptimizedCode *code);
// After a soft deoptimization.
void tiering_left_for_new_code(OptimizedCode *code);

// With --stress-deopt: the guards left to pass before one deoptimizes.
extern int32_t stress_countdown;
