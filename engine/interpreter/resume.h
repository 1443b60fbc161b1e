// Continuing in the interpreter what optimized code began.
#pragma once

#include "object/frame.h"

// Finishes the work of something inlined that has no bytecode: a built-in's loop, or the check of a
// constructor's result. `result` is that of the call it was in (the exception sentinel too), or the
// hole if it was in none.
typedef Value Continuation(Value *state, Value result);

// Images and what they point to must be where the collector sees them, such as on the C stack.
typedef struct {
  Continuation *continuation; // if set, `registers` is its state and the rest is unused
  Value *registers; // laid out as in a Frame, with all of the function's; dead ones may be 0
  Value accumulator;
  uint32_t offset; // of a bytecode, at its prefix if it has one
  uint32_t argc;
  Value *argv;
} FrameImage;

// Runs `frames`, outermost first in the array, to the end and returns the outermost one's result.
// Each outer frame is in the middle of its bytecode: it takes the inner frame's result where that
// bytecode would put it (accumulator, output register or nowhere), or unwinds if that threw.
// So does the innermost with `result`, unless that is the hole: then it runs its bytecode afresh.
Value interpreter_resume(const FrameImage *frames, uint32_t count, Value result);

// For an inlined base constructor; state[0] is the receiver.
Value continue_construct(Value *state, Value result);
