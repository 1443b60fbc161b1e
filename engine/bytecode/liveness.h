// Which registers still matter at each bytecode, and what each loop assigns.
#pragma once

#include "base/bitset.h"
#include "bytecode/bytecode.h"

typedef struct BytecodeLoop {
  uint32_t header, end; // `end` is the offset just after the JumpLoop
  struct BytecodeLoop *parent;
  BitSet assigned; // the registers that it writes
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

// The sets have a bit for every register, from the last parameter up to the last local, and then
// one for the accumulator. The context and the closure are always live.
static inline uint32_t liveness_bit(const Liveness *liveness, Register r) {
  return (uint32_t)(r - REGISTER_THIS) + liveness->function->parameter_count;
}
static inline uint32_t liveness_accumulator_bit(const Liveness *liveness) {
  return liveness_bit(liveness, (Register)liveness->function->register_count);
}
static inline bool liveness_has(const Liveness *liveness, BitSet set, Register r) {
  return bitset_has(set, liveness_bit(liveness, r));
}
static inline bool liveness_has_accumulator(const Liveness *liveness, BitSet set) {
  return bitset_has(set, liveness_accumulator_bit(liveness));
}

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

static inline bool loop_assigns(const Liveness *liveness, const BytecodeLoop *loop, Register r) {
  return liveness_has(liveness, loop->assigned, r);
}
