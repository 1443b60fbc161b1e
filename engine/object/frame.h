// Interpreter frames, and walking the stack.
#pragma once

#include "object/vm.h"

// registers[i] is the register with operand i: locals from 0 up, and below them the context (-1),
// the closure (-2), new.target (-3), the receiver (-4) and the declared parameters (-5 down).
struct Frame {
  Frame *caller;      // the next interpreter frame out
  Function *function; // NULL while on-stack replacement runs in its place
  const uint8_t *pc;  // the bytecode being run, at its prefix if it has one
  Value *registers;
  Value *argv; // the actual arguments
  uint32_t argc;
};

// Innermost first, through optimized and inlined code. Natives do not appear.
void stack_walk(ActivationVisitor *visit, void *data);
