// Puts off and removes moves between registers.
//
// Ldar, Star and Mov only note that their target now equals their source. A member of such a set is
// *materialized* if it really holds the value. A variable's register is materialized at once; a
// temporary or the accumulator when it is needed, or when it becomes the last hope of its set.
#pragma once

#include "bytecode/peephole.h"

typedef struct {
  uint32_t next, previous; // the ring of registers that are equal to it
  uint32_t set;            // equal within a ring
  bool is_materialized, is_allocated, is_listed;
} RegisterState;

typedef struct {
  Peephole *peephole;
  // In the order in which V8 prefers them: the receiver, the parameters, the accumulator, the
  // context, the closure, new.target, then the locals.
  VECTOR(RegisterState) states;
  VECTOR(uint32_t) listed; // all that have joined a set since the last flush
  uint32_t accumulator;    // its place in `states`
  uint32_t set_count;
  Register first_temporary;
  uint32_t register_count; // enough for all that was really written
} RegisterOptimizer;

void register_optimizer_init(RegisterOptimizer *optimizer, Arena *scratch, Peephole *peephole,
                             uint32_t parameter_count, uint32_t fixed_register_count);
// A free temporary is never materialized.
void register_optimizer_set_allocated(RegisterOptimizer *optimizer, Register first, uint32_t count,
                                      bool is_allocated);
// Not for jumps: flush, and pass them by.
void register_optimizer_write(RegisterOptimizer *optimizer, Operation *operation);
// Materializes everything and forgets all equalities.
void register_optimizer_flush(RegisterOptimizer *optimizer);
