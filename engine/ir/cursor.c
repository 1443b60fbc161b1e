// Straight-line code and diamonds.
#include "ir/cursor.h"

Cursor cursor_before(Graph *graph, const Node *node) {
  bool in_try = node_has(node, MAY_THROW) && node_projection(node, OP_IfException);
  return (Cursor){graph, node_effect(node), node_control(node), node_frame_state(node),
                  in_try ? ARENA_NEW(graph->arena, Join) : NULL};
}

static void split_off_exception(Cursor *at) {
  Cursor thrown = *at;
  Node *exception = cursor_add(&thrown, OP_IfException, NO_PARAM, 0, NULL);
  join_add(at->exceptions, &thrown, exception);
  cursor_add(at, OP_IfSuccess, NO_PARAM, 0, NULL);
}

Node *cursor_add(Cursor *at, Opcode opcode, Param param, uint32_t count, Node *const *values) {
  if (!at->control && opcode_has(opcode, CONTROL_IN)) return graph_dead(at->graph);
  Node *inputs[count + 3];
  for (uint32_t i = 0; i < count; i++) inputs[i] = values[i];
  if (opcode_has(opcode, FRAME_STATE_IN)) inputs[count++] = at->frame_state;
  if (opcode_has(opcode, EFFECT_IN)) inputs[count++] = at->effect;
  if (opcode_has(opcode, CONTROL_IN)) inputs[count++] = at->control;
  Node *node = graph_add(at->graph, opcode, param, count, inputs);
  if (opcode_has(opcode, EFFECT_OUT)) at->effect = node;
  if (opcode_has(opcode, CONTROL_OUT)) at->control = node;
  if (at->exceptions && opcode_has(opcode, MAY_THROW)) split_off_exception(at);
  return node;
}

Cursor cursor_branch(Cursor *at, Node *condition, BranchHint hint) {
  EMIT_WITH(at, OP_Branch, INTEGER_PARAM(hint), condition);
  Cursor otherwise = *at;
  cursor_add(at, OP_IfTrue, NO_PARAM, 0, NULL);
  cursor_add(&otherwise, OP_IfFalse, NO_PARAM, 0, NULL);
  return otherwise;
}

void cursor_exit(Cursor *at, Opcode opcode, Param param, Node *value) {
  if (!at->control) return;
  graph_add_exit(at->graph, cursor_add(at, opcode, param, value != NULL, &value));
  at->control = NULL;
}

void cursor_deoptimize(Cursor *at, DeoptReason reason) {
  cursor_exit(at, OP_Deoptimize, INTEGER_PARAM(reason), NULL);
}

static void redirect_handler(const Cursor *at, const Node *node) {
  Cursor caught = *at;
  Node *exception = join_finish(at->exceptions, &caught);
  graph_replace_with_value(at->graph, node_projection(node, OP_IfException), exception,
                           caught.effect, caught.control);
}

Node *cursor_replace(const Cursor *at, Node *node, Node *value) {
  if (at->exceptions && at->exceptions->controls.count) redirect_handler(at, node);
  if (at->control) {
    graph_replace_with_value(at->graph, node, value, at->effect, at->control);
  } else {
    Node *dead = graph_dead(at->graph);
    graph_replace_with_value(at->graph, node, dead, dead, dead);
  }
  return node;
}

void join_add(Join *join, const Cursor *from, Node *value) {
  if (!from->control) return;
  join->controls.arena = join->effects.arena = join->values.arena = from->graph->arena;
  VECTOR_PUSH(&join->controls, from->control);
  VECTOR_PUSH(&join->effects, from->effect);
  if (value) VECTOR_PUSH(&join->values, value);
}

static Node *join_inputs(Graph *graph, Opcode phi, NodeVector *inputs, Node *merge) {
  for (uint32_t i = 1; i < inputs->count; i++) {
    if (inputs->items[i] == inputs->items[0]) continue;
    VECTOR_PUSH(inputs, merge);
    return graph_add(graph, phi, NO_PARAM, inputs->count, inputs->items);
  }
  return inputs->count ? inputs->items[0] : NULL;
}

Node *join_finish(Join *join, Cursor *at) {
  Graph *graph = at->graph;
  uint32_t count = join->controls.count;
  if (count == 0) {
    at->control = NULL;
    return at->effect = graph_dead(graph);
  }
  at->control = count == 1 ? join->controls.items[0]
                           : graph_add(graph, OP_Merge, NO_PARAM, count, join->controls.items);
  at->effect = join_inputs(graph, OP_EffectPhi, &join->effects, at->control);
  return join_inputs(graph, OP_Phi, &join->values, at->control);
}
