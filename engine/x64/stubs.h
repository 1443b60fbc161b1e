// Routines that all optimized code shares, so that its slow paths stay short. Each keeps every
// register but the two scratch registers.
#pragma once

typedef struct {
  // Call the C function in SCRATCH with two arguments that were pushed, last first, and pop them.
  // The result is in SCRATCH. The first does not keep floating-point registers.
  const void *call_keeping_general, *call_keeping_all;

  // These three leave an int32 in the low half of SCRATCH.
  // From any value in SCRATCH but an int32. Sets the zero flag if it is a double that equals one.
  const void *exact_int32;
  // As ToInt32, from a double, a boolean, null or undefined in SCRATCH.
  const void *truncate_tagged;
  // The same from FLOAT_SCRATCH.
  const void *truncate_float;

  // Called by a call that was itself just called: passes the registers and that earlier return
  // address to the Deoptimizer in SCRATCH. Keeps only the callee-saved registers.
  const void *deoptimize;
} Stubs;

// Generates them on the first call.
const Stubs *stubs_get(void);
