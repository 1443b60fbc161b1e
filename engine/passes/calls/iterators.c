// The `next` of built-in iterators and generators. It is asked for the bare value, and the result
// object is allocated here, where escape analysis can remove it.
#include "ir/frame_state.h"
#include "language/generator.h"
#include "passes/calls/builtin_call.h"
#include "runtime/iterator.h"

static Node *emit_bare_step(BuiltinCall *call, Node *state) {
  Graph *graph = call->graph;
  call->at.frame_state = state;
  Node *step =
      EMIT(&call->at, OP_CallEntry, graph_cell(graph, known_function(node_input(call->node, 0))),
           call->receiver, graph_constant(graph, WANTS_BARE_STEP), call_argument(call, 0));
  graph_set_site(graph, step, call->node->site);
  return step;
}

static Node *emit_result(Cursor *at, Node *value, Node *done) {
  return emit_object(at, vm.iterator_result_shape, (Node *[]){value, done}, NULL);
}

static Value finish_step(UNUSED Value *state, Value step) {
  return step_result(is_same(TRY(step), BARE_STEP_DONE) ? VALUE_HOLE : step, VALUE_UNDEFINED);
}

static Node *reduce_next(BuiltinCall *call) {
  Graph *graph = call->graph;
  Cursor *at = &call->at;
  Node *after = frame_state_after(graph, at->frame_state);
  Node *step =
      emit_bare_step(call, frame_state_continuation(graph, "next", finish_step, after, 0, NULL));
  Node *done = EMIT(at, OP_ReferenceEqual, step, graph_constant(graph, BARE_STEP_DONE));
  Node *value = EMIT(at, OP_Select, done, graph_constant(graph, VALUE_UNDEFINED), step);
  graph_set_type(graph, value, type_of_kinds(TYPE_VALUE));
  return emit_result(at, value, done);
}

// ---- Generators ----

static const FieldAccess field_status =
    ENGINE_FIELD(Generator, status, FIELD_UINT8, .type = {0, UINT8_MAX, TYPE_INTEGER});
static const FieldAccess field_is_delegating =
    ENGINE_FIELD(Generator, is_delegating, FIELD_UINT8, .type = {0, 1, TYPE_INTEGER});

// The state is the generator, and the value if it has come already.
static Value finish_generator_step(Value *state, Value value) {
  return generator_step_result(as_pointer(state[0]), TRY(is_hole(value) ? state[1] : value));
}

static Node *emit_field_is(Cursor *at, const FieldAccess *field, Node *generator, double number) {
  return EMIT(at, OP_NumberEqual, emit_load_field(at, field, generator),
              graph_number(at->graph, number));
}

// Under yield*, the value is another iterator's result object, which must be passed on as it is.
static Node *reduce_generator_next(BuiltinCall *call) {
  Graph *graph = call->graph;
  Cursor *at = &call->at;
  Node *after = frame_state_after(graph, at->frame_state),
       *hole = graph_constant(graph, VALUE_HOLE);
  Node *value = emit_bare_step(call, frame_state_continuation(graph, "next", finish_generator_step,
                                                              after, NODES(call->receiver, hole)));
  graph_set_type(graph, value, type_of_kinds(TYPE_VALUE));
  Node *generator = emit_guard(at, call->receiver, TYPE_OTHER_OBJECT);
  at->frame_state = frame_state_continuation(graph, "next", finish_generator_step, after,
                                             NODES(generator, value));
  EMIT_WITH(at, OP_DeoptimizeIf, INTEGER_PARAM(DEOPT_WrongValue),
            emit_field_is(at, &field_is_delegating, generator, true));
  return emit_result(at, value, emit_field_is(at, &field_status, generator, GENERATOR_FINISHED));
}

const BuiltinReduction iterator_reductions[] = {
    {"Array Iterator", "next", reduce_next, 0, 0},
    {"String Iterator", "next", reduce_next, 0, 0},
    {"Map Iterator", "next", reduce_next, 0, 0},
    {"Set Iterator", "next", reduce_next, 0, 0},
    {"Generator.prototype", "next", reduce_generator_next, 0, 1},
    {0}};
