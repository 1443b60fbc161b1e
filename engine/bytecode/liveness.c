// A backward data-flow analysis over single instructions, repeated while a loop header changes.
#include "bytecode/liveness.h"

#include "base/vector.h"

typedef struct {
  Liveness *liveness;
  const BytecodeFunction *function;
  VECTOR(Instruction) instructions;
  const HandlerEntry **handlers; // for each instruction
  BitSet scratch;
} Analysis;

static void decode_all(Analysis *analysis, Arena *arena) {
  const BytecodeFunction *function = analysis->function;
  uint32_t *indices = ARENA_ARRAY(arena, uint32_t, function->length + 1);
  BYTECODE_EACH (instruction, function) {
    indices[instruction.offset] = analysis->instructions.count;
    VECTOR_PUSH(&analysis->instructions, instruction);
    analysis->liveness->loop_count += instruction.bytecode == BC_JumpLoop;
  }
  indices[function->length] = analysis->instructions.count;
  analysis->liveness->index_of_offset = indices;

  analysis->handlers = ARENA_ARRAY(arena, const HandlerEntry *, analysis->instructions.count);
  for (uint32_t h = 0; h < function->handler_count; h++) {
    const HandlerEntry *entry = &function->handlers[h];
    for (uint32_t i = indices[entry->start]; i < indices[entry->end]; i++)
      analysis->handlers[i] = entry;
  }
}

// Adds or removes the instruction's register outputs, or its inputs.
static void mark_operands(const Liveness *liveness, const Instruction *instruction, bool outputs,
                          BitSet set, bool present) {
  const BytecodeInfo *info = &bytecode_infos[instruction->bytecode];
  for (uint32_t i = 0; i < info->operand_count; i++) {
    if (!operand_is_register(info->operands[i]) || operand_is_output(info->operands[i]) != outputs)
      continue;
    uint32_t first = liveness_bit(liveness, instruction->operands[i]);
    uint32_t count = instruction_register_count(instruction, i);
    for (uint32_t bit = first; bit < first + count; bit++)
      present ? bitset_add(set, bit) : bitset_remove(set, bit);
  }
}

// ---- Liveness

static void add_handler_needs(const Analysis *analysis, const HandlerEntry *entry, BitSet set) {
  const Liveness *liveness = analysis->liveness;
  bool had_accumulator = liveness_has_accumulator(liveness, set);
  bitset_union(set, liveness_in(liveness, entry->handler));
  bitset_add(set, liveness_bit(liveness, entry->context));
  if (!had_accumulator) bitset_remove(set, liveness_accumulator_bit(liveness));
}

static void add_successor_needs(const Analysis *analysis, const Instruction *instruction,
                                BitSet out) {
  const Liveness *liveness = analysis->liveness;
  bitset_add(out, liveness_bit(liveness, REGISTER_CONTEXT));
  bitset_add(out, liveness_bit(liveness, REGISTER_CLOSURE));
  if (!bytecode_is(instruction->bytecode, BYTECODE_ENDS_BLOCK))
    bitset_union(out, liveness_in(liveness, instruction->next));
  for (uint32_t i = instruction_target_count(instruction); i--;)
    bitset_union(out,
                 liveness_in(liveness, instruction_target(analysis->function, instruction, i)));
}

// Gives whether more is now live before the instruction.
static bool update(const Analysis *analysis, uint32_t index) {
  const Liveness *liveness = analysis->liveness;
  const Instruction *instruction = &analysis->instructions.items[index];
  const BytecodeInfo *info = &bytecode_infos[instruction->bytecode];
  const HandlerEntry *handler = info->flags & BYTECODE_PURE ? NULL : analysis->handlers[index];
  BitSet out = liveness_out(liveness, instruction->offset), in = analysis->scratch;
  add_successor_needs(analysis, instruction, out);
  if (handler) add_handler_needs(analysis, handler, out);

  bitset_assign(in, out);
  if (info->accumulator & ACCUMULATOR_WRITE) bitset_remove(in, liveness_accumulator_bit(liveness));
  mark_operands(liveness, instruction, true, in, false);
  if (info->accumulator & ACCUMULATOR_READ) bitset_add(in, liveness_accumulator_bit(liveness));
  mark_operands(liveness, instruction, false, in, true);
  if (handler) add_handler_needs(analysis, handler, in);
  return bitset_union(liveness_in(liveness, instruction->offset), in);
}

static bool some_back_edge_is_stale(const Analysis *analysis) {
  const Liveness *liveness = analysis->liveness;
  bool is_stale = false;
  VECTOR_EACH (instruction, &analysis->instructions)
    if (instruction->bytecode == BC_JumpLoop)
      is_stale |= update(analysis, liveness->index_of_offset[instruction->offset]);
  return is_stale;
}

static void solve(const Analysis *analysis) {
  do {
    for (uint32_t index = analysis->instructions.count; index--;) update(analysis, index);
  } while (some_back_edge_is_stale(analysis));
}

// ---- Loops

static int compare_headers(const void *a, const void *b) {
  return (int)(((const BytecodeLoop *)a)->header - ((const BytecodeLoop *)b)->header);
}

static void find_loops(const Analysis *analysis, Arena *arena) {
  Liveness *liveness = analysis->liveness;
  BytecodeLoop *loop = liveness->loops = ARENA_ARRAY(arena, BytecodeLoop, liveness->loop_count);
  VECTOR_EACH (instruction, &analysis->instructions)
    if (instruction->bytecode == BC_JumpLoop)
      *loop++ =
          (BytecodeLoop){instruction_target(analysis->function, instruction, 0), instruction->next,
                         NULL, bitset_new(arena, liveness_accumulator_bit(liveness) + 1)};
  qsort(liveness->loops, liveness->loop_count, sizeof *loop, compare_headers);
}

static void find_assignments(const Analysis *analysis) {
  const Liveness *liveness = analysis->liveness;
  BytecodeLoop *loop = NULL, *next = liveness->loops, *end = next + liveness->loop_count;
  VECTOR_EACH (instruction, &analysis->instructions) {
    if (next < end && next->header == instruction->offset) {
      next->parent = loop;
      loop = next++;
    }
    if (!loop) continue;
    mark_operands(liveness, instruction, true, loop->assigned, true);
    if (bytecode_changes_context(instruction->bytecode))
      bitset_add(loop->assigned, liveness_bit(liveness, REGISTER_CONTEXT));
    if (instruction->next != loop->end) continue;
    if (loop->parent) bitset_union(loop->parent->assigned, loop->assigned);
    loop = loop->parent;
  }
}

Liveness *liveness_analyze(Arena *arena, const BytecodeFunction *function) {
  Liveness *liveness = ARENA_NEW(arena, Liveness);
  liveness->function = function;
  Analysis analysis = {.liveness = liveness, .function = function};
  decode_all(&analysis, arena);
  analysis.scratch = bitset_new(arena, liveness_accumulator_bit(liveness) + 1);
  liveness->word_count = analysis.scratch.word_count;
  // One more set than instructions: unreachable code may run off the end.
  size_t words = (size_t)(analysis.instructions.count + 1) * liveness->word_count;
  liveness->live_in = ARENA_ARRAY(arena, uint64_t, words);
  liveness->live_out = ARENA_ARRAY(arena, uint64_t, words);
  solve(&analysis);
  find_loops(&analysis, arena);
  find_assignments(&analysis);
  VECTOR_FREE(&analysis.instructions);
  return liveness;
}

const BytecodeLoop *liveness_loop_around(const Liveness *liveness, uint32_t offset) {
  uint32_t low = 0, high = liveness->loop_count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (liveness->loops[middle].header <= offset)
      low = middle + 1;
    else
      high = middle;
  }
  const BytecodeLoop *loop = low ? &liveness->loops[low - 1] : NULL;
  while (loop && offset >= loop->end) loop = loop->parent;
  return loop;
}
