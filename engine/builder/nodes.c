// Adding the nodes of an instruction, with its frame state and its exception edge.
#include "builder/state.h"

#include "ir/frame_state.h"

static uint32_t count_members(BitSet set) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < set.word_count; i++) count += __builtin_popcountll(set.words[i]);
  return count;
}

// Only live registers are inputs. What the instruction overwrites is not needed after it, unless
// an exception handler reads it.
static Node *build_frame_state(Builder *builder) {
  Arena *arena = builder->graph->arena;
  uint32_t offset = builder->instruction.offset, first_local = liveness_bit(builder->liveness, 0);
  BitSet live = liveness_in(builder->liveness, offset);
  BitSet live_after = liveness_out(builder->liveness, offset);
  bool writes_accumulator =
      bytecode_infos[builder->instruction.bytecode].accumulator & ACCUMULATOR_WRITE;
  uint32_t capacity = count_members(live), count = 0;
  int32_t *registers = ARENA_ARRAY(arena, int32_t, capacity);
  bool *needed_after = ARENA_ARRAY(arena, bool, capacity);
  Node *inputs[capacity + 1];
  BITSET_EACH (bit, live) {
    bool is_accumulator = bit == builder->value_count - 1;
    registers[count] = is_accumulator ? FRAME_STATE_ACCUMULATOR : (int32_t)(bit - first_local);
    needed_after[count] = bitset_has(live_after, bit) && !(is_accumulator && writes_accumulator);
    needed_after[count] |= registers[count] == REGISTER_CLOSURE;
    inputs[count++] = builder->values[bit];
  }
  if (builder->call) inputs[count++] = builder->call->outer_state;
  FrameStateInfo *info = ARENA_NEW(arena, FrameStateInfo);
  *info = (FrameStateInfo){.inlining_id = builder->inlining_id,
                           .shared = builder->shared,
                           .bytecode_offset = offset,
                           .registers = registers,
                           .live_after = needed_after};
  return graph_add(builder->graph, OP_FrameState, POINTER_PARAM(info), count, inputs);
}

static void need_frame_state(Builder *builder) {
  if (!builder->at.frame_state) builder->at.frame_state = build_frame_state(builder);
}

Node *build_node(Builder *builder, Opcode opcode, Param param, uint32_t count,
                 Node *const *values) {
  if (opcode_has(opcode, FRAME_STATE_IN)) need_frame_state(builder);
  Node *node = cursor_add(&builder->at, opcode, param, count, values);
  if (!opcode_has(opcode, MAY_THROW) || !has_handler(builder)) return node;
  Cursor normal = builder->at;
  build_throw(builder, cursor_add(&builder->at, OP_IfException, NO_PARAM, 0, NULL));
  builder->at = normal;
  cursor_add(&builder->at, OP_IfSuccess, NO_PARAM, 0, NULL);
  return node;
}

bool skip_unless_run(Builder *builder, bool has_run) {
  if (has_run || builder->compilation->compile_cold_code) return false;
  need_frame_state(builder);
  cursor_deoptimize(&builder->at, DEOPT_InsufficientFeedback);
  return true;
}
