// Which registers still matter at each bytecode, and what each loop assigns.
//
// The sets hold bit r for local register r, and bit `register_count` for the accumulator. The
// parameters, the receiver, the context, the closure and new.target always count as live.
#pragma once

#include "base/bitset.h"
#include "bytecode/bytecode.h"

typedef struct BytecodeLoop {
  uint32_t header, end; // `end` is the offset just after the JumpLoop
  struct BytecodeLoop *parent;
  // Bit `r + parameter_count + 4` for each register r that the loop writes: see loop_assigns.
  BitSet assigned;
} BytecodeLoop;

typedef struct {
  const BytecodeFunction *function;
  uint32_t word_count;
  uint32_t *index_of_offset; // an instruction's number, by its offset
  uint64_t *live_in, *live_out;
  BytecodeLoop *loops; // in order of their headers; no two share one
  uint32_t loop_count;
} Liveness;

Liveness *liveness_analyze(Arena *arena, const BytecodeFunction *function);

// Before and after the instruction at `offset`. Both include what its exception handler needs, if
// it is not a pure bytecode. The sets are shared: do not change them.
static inline BitSet liveness_in(const Liveness *liveness, uint32_t offset) {
  size_t start = (size_t)liveness->index_of_offset[offset] * liveness->word_count;
  return (BitSet){liveness->live_in + start, liveness->word_count};
}
static inline BitSet liveness_out(const Liveness *liveness, uint32_t offset) {
  size_t start = (size_t)liveness->index_of_offset[offset] * liveness->word_count;
  return (BitSet){liveness->live_out + start, liveness->word_count};
}

// The innermost loop that holds `offset`, or NULL.
const BytecodeLoop *liveness_loop_around(const Liveness *liveness, uint32_t offset);

// For any register, REGISTER_CONTEXT and the parameters included.
static inline bool loop_assigns(const Liveness *liveness, const BytecodeLoop *loop, Register r) {
  return bitset_has(loop->assigned, r + liveness->function->parameter_count + 4);
}
