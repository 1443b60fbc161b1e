// Jumps, merges, loops and exceptions.
#include "builder/state.h"

#include "ir/speculation.h"

// ---- Leaving loops ----

// Returns the LoopExit, or NULL if going to `target` leaves no loop that may be peeled.
static Node *exit_loop(Builder *builder, uint32_t target) {
  const OpenLoop *loop = builder->loop;
  if (!loop || !loop->is_innermost || target < loop->bytecode->end) return NULL;
  builder->at.control = GRAPH_ADD(builder->graph, OP_LoopExit, builder->at.control, loop->head);
  cursor_add(&builder->at, OP_LoopExitEffect, NO_PARAM, 0, NULL);
  return builder->at.control;
}

// Ids grow as nodes are built, so a value that is older than the loop's head comes from outside.
static Node *exit_value(Builder *builder, Node *exit, Node *value) {
  if (!exit || !value->input_count || value->id < builder->loop->head->id) return value;
  return GRAPH_ADD(builder->graph, OP_LoopExitValue, value, exit);
}

static void leave_function(Builder *builder, Join *destination, Node *value) {
  value = exit_value(builder, exit_loop(builder, builder->function->length), value);
  if (destination)
    join_add(destination, &builder->at, value);
  else
    cursor_exit(&builder->at, OP_Return, NO_PARAM, value);
  builder->at.control = NULL;
}

void build_return(Builder *builder, Node *value) {
  leave_function(builder, builder->call ? &builder->returns : NULL, value);
}

// ---- Jumps ----

static Path *add_arrival(Builder *builder, uint32_t target) {
  Path *path = builder->spare_paths;
  if (path)
    builder->spare_paths = path->next;
  else
    path = arena_alloc(builder->graph->arena, sizeof *path + builder->value_count * sizeof(Node *));
  path->next = builder->arrivals[target];
  builder->arrivals[target] = path;
  memcpy(path->values, builder->values, builder->value_count * sizeof(Node *));
  return path;
}

static void send_path(Builder *builder, Path *path, uint32_t target) {
  Node *exit = exit_loop(builder, target);
  if (exit) {
    BITSET_EACH (bit, liveness_in(builder->liveness, target)) {
      path->values[bit] = exit_value(builder, exit, path->values[bit]);
    }
  }
  path->effect = builder->at.effect;
  path->control = builder->at.control;
  builder->at.control = NULL;
}

void build_jump(Builder *builder, uint32_t target) {
  send_path(builder, add_arrival(builder, target), target);
}

void build_jump_if(Builder *builder, Node *condition, bool when) {
  uint32_t target = instruction_target(builder->function, &builder->instruction, 0);
  if (condition->opcode == OP_HeapConstant) {
    if (is_true(node_heap_value(condition)) == when) build_jump(builder, target);
    return;
  }
  Cursor if_false = cursor_branch(&builder->at, condition, BRANCH_EITHER), if_true = builder->at;
  builder->at = when ? if_true : if_false;
  build_jump(builder, target);
  builder->at = when ? if_false : if_true;
}

// ---- Switches ----

// Values that are no int32 leave for the next instruction.
static Node *build_switch_index(Builder *builder, Node *value) {
  Graph *graph = builder->graph;
  if (may_speculate(graph, TRIES_WITHOUT_FEEDBACK)) return BUILD(builder, OP_CheckInt32, value);
  Cursor other =
      cursor_branch(&builder->at, GRAPH_ADD(graph, OP_ObjectIsNumber, value), BRANCH_EITHER);
  Node *number = EMIT(&builder->at, OP_TypeGuard, value);
  graph_set_type(graph, number, type_of_kinds(TYPE_NUMBER));
  Node *index = GRAPH_ADD(graph, OP_NumberBitwiseOr, number, graph_number(graph, 0));
  Node *is_exact = GRAPH_ADD(graph, OP_NumberEqual, index, number);
  Cursor inexact = cursor_branch(&builder->at, is_exact, BRANCH_EITHER), exact = builder->at;
  builder->at = other;
  build_jump(builder, builder->instruction.next);
  builder->at = inexact;
  build_jump(builder, builder->instruction.next);
  builder->at = exact;
  return index;
}

void build_switch(Builder *builder) {
  BUILD(builder, OP_Switch, build_switch_index(builder, accumulator(builder)));
  Cursor at_switch = builder->at;
  for (int32_t i = 0; i < operand(builder, 1); i++) {
    uint32_t target = instruction_target(builder->function, &builder->instruction, i);
    if (target == builder->instruction.next) continue;
    cursor_add(&builder->at, OP_IfValue, INTEGER_PARAM(operand(builder, 2) + i), 0, NULL);
    build_jump(builder, target);
    builder->at = at_switch;
  }
  cursor_add(&builder->at, OP_IfDefault, NO_PARAM, 0, NULL);
}

// ---- Exceptions ----

static const HandlerEntry *local_handler(const Builder *builder) {
  return bytecode_find_handler(builder->function, builder->instruction.offset);
}

bool has_handler(const Builder *builder) {
  return builder->outer_exceptions || local_handler(builder);
}

void build_throw(Builder *builder, Node *exception) {
  const HandlerEntry *handler = local_handler(builder);
  if (handler) {
    Path *path = add_arrival(builder, handler->handler);
    path->values[builder->value_count - 1] = exception;
    path->values[liveness_bit(builder->liveness, REGISTER_CONTEXT)] =
        *register_slot(builder, handler->context);
    send_path(builder, path, handler->handler);
  } else if (builder->outer_exceptions) {
    leave_function(builder, builder->outer_exceptions, exception);
  } else {
    BUILD(builder, OP_JSThrow, exception);
    cursor_exit(&builder->at, OP_Throw, NO_PARAM, NULL);
  }
}

// ---- Merges ----

// `inputs` has room for the control input.
static Node *merge_inputs(Builder *builder, Opcode phi, Node **inputs, uint32_t count) {
  for (uint32_t i = 1; i < count; i++) {
    if (inputs[i] == inputs[0]) continue;
    inputs[count] = builder->at.control;
    return graph_add(builder->graph, phi, NO_PARAM, count + 1, inputs);
  }
  return inputs[0];
}

void merge_arrivals(Builder *builder) {
  uint32_t offset = builder->instruction.offset, count = 0;
  if (builder->at.control) build_jump(builder, offset);
  for (Path *path = builder->arrivals[offset]; path; path = path->next) count++;
  Path **paths = ARENA_ARRAY(builder->graph->arena, Path *, count);
  Node **inputs = ARENA_ARRAY(builder->graph->arena, Node *, count + 1);
  for (uint32_t i = count; i-- > 0;) {
    paths[i] = builder->arrivals[offset];
    builder->arrivals[offset] = paths[i]->next;
    paths[i]->next = builder->spare_paths;
    builder->spare_paths = paths[i];
    inputs[i] = paths[i]->control;
  }
  builder->at.control =
      count == 1 ? inputs[0] : graph_add(builder->graph, OP_Merge, NO_PARAM, count, inputs);
  for (uint32_t i = 0; i < count; i++) inputs[i] = paths[i]->effect;
  builder->at.effect = merge_inputs(builder, OP_EffectPhi, inputs, count);
  BITSET_EACH (bit, liveness_in(builder->liveness, offset)) {
    for (uint32_t i = 0; i < count; i++) inputs[i] = paths[i]->values[bit];
    builder->values[bit] = merge_inputs(builder, OP_Phi, inputs, count);
  }
}

// ---- Loops. Back edges are Dead until they are built, and stay so if nothing reaches them. ----

void open_loop(Builder *builder, const BytecodeLoop *bytecode) {
  Graph *graph = builder->graph;
  const Liveness *liveness = builder->liveness;
  Node *dead = graph_dead(graph);
  builder->at.frame_state = NULL;
  if (may_speculate(graph, TRIES_WITHOUT_FEEDBACK))
    build_node(builder, OP_LoopEntry, NO_PARAM, 0, NULL);
  OpenLoop *loop = ARENA_NEW(graph->arena, OpenLoop);
  loop->outer = builder->loop;
  loop->bytecode = bytecode;
  loop->is_innermost =
      bytecode + 1 == liveness->loops + liveness->loop_count || bytecode[1].parent != bytecode;
  loop->head = builder->at.control = GRAPH_ADD(graph, OP_Loop, builder->at.control, dead);
  loop->effect_phi = builder->at.effect =
      GRAPH_ADD(graph, OP_EffectPhi, builder->at.effect, dead, loop->head);
  loop->phis = ARENA_ARRAY(graph->arena, Node *, builder->value_count);
  BITSET_EACH (bit, liveness_in(liveness, bytecode->header)) {
    if (bit == builder->value_count - 1 || bitset_has(bytecode->assigned, bit))
      loop->phis[bit] = builder->values[bit] =
          GRAPH_ADD(graph, OP_Phi, builder->values[bit], dead, loop->head);
  }
  graph_add_exit(graph, GRAPH_ADD(graph, OP_Terminate, loop->effect_phi, loop->head));
  builder->loop = loop;
}

void build_back_edge(Builder *builder) {
  const OpenLoop *loop = builder->loop;
  graph_set_input(builder->graph, loop->head, 1, builder->at.control);
  graph_set_input(builder->graph, loop->effect_phi, 1, builder->at.effect);
  for (uint32_t bit = 0; bit < builder->value_count; bit++)
    if (loop->phis[bit]) graph_set_input(builder->graph, loop->phis[bit], 1, builder->values[bit]);
  builder->at.control = NULL;
}
