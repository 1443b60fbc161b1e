// The methods of arrays that take a callback, as loops into which the callback can be inlined.
// A deoptimization in the middle finishes the method in the built-in's own loop.
#include "builder/builder.h"
#include "builtins/array/elements.h"
#include "builtins/array/visitors.h"
#include "ir/frame_state.h"
#include "passes/calls/builtin_call.h"
#include "passes/inlining/targets.h"

typedef struct {
  BuiltinCall *call;
  VisitKind kind;
  Node *caller_state;
  Node *array, *callback, *this_argument, *length;
  Node *index, *total; // phis
  Node *checked_index;
  Node *head, *effect_phi;
  Join results;
} ArrayLoop;

static Node *hole(const ArrayLoop *loop) { return graph_constant(loop->call->graph, VALUE_HOLE); }

typedef struct {
  ArrayVisit visit;
  Value answer; // if the callback has given it already; else the hole
} SuspendedLoop;

static Value finish_loop(Value *state, Value result) {
  SuspendedLoop *loop = (SuspendedLoop *)state;
  ArrayVisit *visit = &loop->visit;
  Value answer = TRY(is_hole(result) ? loop->answer : result);
  if (as_int32(visit->variant) == VISIT_FILTER)
    visit->kept = value_from_int64(as_array(visit->result)->length);
  return is_hole(answer) ? array_visit_run(visit) : array_visit_resume(visit, answer);
}

// In the order of SuspendedLoop.
static void set_frame_state(ArrayLoop *loop, Node *element, Node *answer) {
  Graph *graph = loop->call->graph;
  loop->call->at.frame_state = frame_state_continuation(
      graph, "array loop", finish_loop, loop->caller_state,
      NODES(graph_number(graph, loop->kind), loop->array, loop->callback, loop->this_argument,
            loop->index, loop->length, loop->total, hole(loop), element, answer));
}

// A hole deoptimizes. So does an array that has shrunk, which has holes past its length.
static Node *emit_element(ArrayLoop *loop, Node *index) {
  Cursor *at = &loop->call->at;
  Node *elements = emit_load_field(at, &field_elements, loop->array);
  loop->checked_index =
      EMIT(at, OP_CheckBounds, index, emit_load_field(at, &field_capacity, elements));
  return EMIT(at, OP_CheckNotHole, EMIT(at, OP_LoadElement, elements, loop->checked_index));
}

static void open_loop(ArrayLoop *loop, Node *first_index, Node *first_total) {
  Graph *graph = loop->call->graph;
  Cursor *at = &loop->call->at;
  Node *dead = graph_dead(graph);
  loop->head = at->control = GRAPH_ADD(graph, OP_Loop, at->control, dead);
  loop->effect_phi = at->effect = GRAPH_ADD(graph, OP_EffectPhi, at->effect, dead, loop->head);
  loop->index = GRAPH_ADD(graph, OP_Phi, first_index, dead, loop->head);
  loop->total = loop->kind == VISIT_REDUCE ? GRAPH_ADD(graph, OP_Phi, first_total, dead, loop->head)
                                           : first_total;
  graph_add_exit(graph, GRAPH_ADD(graph, OP_Terminate, loop->effect_phi, loop->head));
}

static void close_loop(ArrayLoop *loop, Node *total) {
  Graph *graph = loop->call->graph;
  Cursor *at = &loop->call->at;
  graph_set_input(graph, loop->index, 1,
                  EMIT(at, OP_NumberAdd, loop->checked_index, graph_number(graph, 1)));
  if (loop->kind == VISIT_REDUCE) graph_set_input(graph, loop->total, 1, total);
  graph_set_input(graph, loop->head, 1, at->control);
  graph_set_input(graph, loop->effect_phi, 1, at->effect);
}

static void leave_loop(ArrayLoop *loop, Cursor from, Node *result) {
  from.control = GRAPH_ADD(from.graph, OP_LoopExit, from.control, loop->head);
  cursor_add(&from, OP_LoopExitEffect, NO_PARAM, 0, NULL);
  if (result->input_count && result->id > loop->head->id)
    result = EMIT(&from, OP_LoopExitValue, result);
  join_add(&loop->results, &from, result);
}

// ---- What each method does with the callback's answer ----

// The array is the method's own, so its length is its count of elements.
static void emit_keep_if(ArrayLoop *loop, Node *element, Node *answer) {
  Cursor *at = &loop->call->at,
         dropped = cursor_branch(at, EMIT(at, OP_JSToBoolean, answer), BRANCH_EITHER);
  set_frame_state(loop, element, graph_constant(at->graph, VALUE_TRUE));
  emit_append(at, loop->total, 1, &element);
  Join join = {0};
  join_add(&join, at, NULL);
  join_add(&join, &dropped, NULL);
  join_finish(&join, at);
}

static void emit_stop_if(ArrayLoop *loop, Node *answer, bool when, Node *result) {
  Cursor *at = &loop->call->at;
  Cursor if_false = cursor_branch(at, EMIT(at, OP_JSToBoolean, answer), BRANCH_EITHER);
  leave_loop(loop, when ? *at : if_false, result);
  if (when) *at = if_false;
}

static void emit_use_of_answer(ArrayLoop *loop, Node *element, Node *answer) {
  Cursor *at = &loop->call->at;
  switch (loop->kind) {
  case VISIT_MAP:
    emit_store_element(at, emit_load_field(at, &field_elements, loop->total), loop->checked_index,
                       answer);
    break;
  case VISIT_FILTER: emit_keep_if(loop, element, answer); break;
  case VISIT_SOME: emit_stop_if(loop, answer, true, graph_constant(at->graph, VALUE_TRUE)); break;
  case VISIT_EVERY:
    emit_stop_if(loop, answer, false, graph_constant(at->graph, VALUE_FALSE));
    break;
  case VISIT_FIND: emit_stop_if(loop, answer, true, element); break;
  case VISIT_FIND_INDEX: emit_stop_if(loop, answer, true, loop->index); break;
  default: break;
  }
}

// What the method gives if it runs to the end; for `reduce`, what it starts from.
static Node *emit_first_total(ArrayLoop *loop) {
  BuiltinCall *call = loop->call;
  Node *zero = graph_number(call->graph, 0);
  switch (loop->kind) {
  case VISIT_MAP: return emit_array_of_holes(&call->at, loop->length);
  case VISIT_FILTER: return emit_array(&call->at, NULL, zero);
  case VISIT_REDUCE:
    return call->argument_count > 1 ? call_argument(call, 1) : emit_element(loop, zero);
  case VISIT_SOME: return graph_constant(call->graph, VALUE_FALSE);
  case VISIT_EVERY: return graph_constant(call->graph, VALUE_TRUE);
  case VISIT_FIND_INDEX: return graph_number(call->graph, -1);
  default: return graph_constant(call->graph, VALUE_UNDEFINED);
  }
}

// ---- The loop ----

// The callback has no call count here. Its invocations for each call of the method are the best
// guess at the array's length.
static float callback_frequency(const CallSite *site, const SharedFunction *callback) {
  float invocations =
      callback->feedback ? (float)callback->feedback->words[FEEDBACK_INVOCATION_COUNT] : 0;
  return site->frequency * MAX(1, invocations / (float)MAX(site->call_count, 1));
}

static Node *emit_callback(ArrayLoop *loop, const SharedFunction *callback, Node *element) {
  Cursor *at = &loop->call->at;
  float frequency = callback_frequency(loop->call->node->site, callback);
  if (loop->kind == VISIT_REDUCE)
    return emit_implicit_call(
        at, frequency,
        NODES(loop->callback, loop->this_argument, loop->total, element, loop->index, loop->array));
  return emit_implicit_call(
      at, frequency, NODES(loop->callback, loop->this_argument, element, loop->index, loop->array));
}

static bool rely_on_default_species(Compilation *compilation) {
  if (!array_has_default_species(&array_new(0)->object)) return false;
  Value constructor =
      rely_on_property(compilation, vm.intrinsics.array_prototype, KEY("constructor"));
  compilation_depend_on(compilation, object_watch(vm.intrinsics.array));
  return !is_hole(constructor);
}

static bool can_make_result(const BuiltinCall *call, const Shape *shape) {
  if (call->variant != VISIT_MAP && call->variant != VISIT_FILTER) return true;
  return shape == vm.array_shape && rely_on_default_species(call->graph->compilation);
}

// With a callback that is not known, the built-in's own loop is as good.
static Node *reduce_array_loop(BuiltinCall *call) {
  Graph *graph = call->graph;
  Cursor *at = &call->at;
  Targets callbacks = targets_from_graph(call_argument(call, 0));
  Shape *shape = callbacks.count == 1 ? expected_array_shape(call) : NULL;
  if (!shape || !can_make_result(call, shape)) return NULL;
  ArrayLoop loop = {call, call->variant, frame_state_after(graph, at->frame_state),
                    emit_check_shape(at, call->receiver, shape),
                    .callback = call_argument(call, 0)};
  bool is_reduce = loop.kind == VISIT_REDUCE;
  loop.this_argument = is_reduce ? graph_constant(graph, VALUE_UNDEFINED) : call_argument(call, 1);
  loop.length = emit_small_length(at, loop.array);
  open_loop(&loop, graph_number(graph, is_reduce && call->argument_count < 2),
            emit_first_total(&loop));
  leave_loop(&loop,
             cursor_branch(at, EMIT(at, OP_NumberLessThan, loop.index, loop.length), BRANCH_EITHER),
             loop.total);
  set_frame_state(&loop, hole(&loop), hole(&loop));
  Node *element = emit_element(&loop, loop.index);
  set_frame_state(&loop, element, hole(&loop));
  Node *answer = emit_callback(&loop, callbacks.targets[0].shared, element);
  emit_use_of_answer(&loop, element, answer);
  close_loop(&loop, answer);
  return join_finish(&loop.results, at);
}

const BuiltinReduction array_loop_reductions[] = {
    {"Array.prototype", "forEach", reduce_array_loop, VISIT_FOR_EACH, 1},
    {"Array.prototype", "map", reduce_array_loop, VISIT_MAP, 1},
    {"Array.prototype", "filter", reduce_array_loop, VISIT_FILTER, 1},
    {"Array.prototype", "some", reduce_array_loop, VISIT_SOME, 1},
    {"Array.prototype", "every", reduce_array_loop, VISIT_EVERY, 1},
    {"Array.prototype", "find", reduce_array_loop, VISIT_FIND, 1},
    {"Array.prototype", "findIndex", reduce_array_loop, VISIT_FIND_INDEX, 1},
    {"Array.prototype", "reduce", reduce_array_loop, VISIT_REDUCE, 1},
    {0}};
