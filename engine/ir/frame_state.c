// Frame states that are derived from others.
#include "ir/frame_state.h"

Node *frame_state_after(Graph *graph, Node *state) {
  const FrameStateInfo *before = frame_state_info(state);
  if (state->opcode != OP_FrameState || !before->live_after) return state;
  FrameStateInfo *after = arena_copy(graph->arena, before, sizeof *before);
  int32_t *registers = ARENA_ARRAY(graph->arena, int32_t, state->value_count);
  Node **inputs = ARENA_ARRAY(graph->arena, Node *, state->input_count);
  uint32_t count = 0;
  for (uint32_t i = 0; i < state->value_count; i++) {
    if (!before->live_after[i]) continue;
    registers[count] = before->registers[i];
    inputs[count++] = node_input(state, i);
  }
  if (node_frame_state(state)) inputs[count++] = node_frame_state(state);
  after->registers = registers;
  after->live_after = NULL;
  return graph_add(graph, OP_FrameState, POINTER_PARAM(after), count, inputs);
}

Node *frame_state_continuation(Graph *graph, const char *name, Continuation *continuation,
                               Node *outer, uint32_t count, Node *const *inputs) {
  FrameStateInfo *info = ARENA_NEW(graph->arena, FrameStateInfo);
  info->kind = FRAME_STATE_CONTINUATION;
  info->inlining_id = graph->position.inlining_id;
  info->continuation = continuation;
  info->name = name;
  Node *all[count + 1];
  for (uint32_t i = 0; i < count; i++) all[i] = inputs[i];
  all[count] = outer;
  return graph_add(graph, OP_FrameState, POINTER_PARAM(info), count + 1, all);
}
