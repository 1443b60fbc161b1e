// The methods of arrays that take no callback, and the length of typed arrays.
#include "number/number.h"
#include "passes/calls/builtin_call.h"

Shape *expected_array_shape(const BuiltinCall *call) {
  KnownShapes known = infer_shapes(call->receiver, call->at.effect);
  Shape *shape = known.count == 1 ? known.shapes[0] : vm.array_shape;
  if (shape->class->kind != CELL_ARRAY) return NULL;
  const PropertyAccess *access =
      access_lookup(shape, VALUE_HOLE, KEY_NONE, ACCESS_MODE_STORE_STRICT);
  if (access->kind != ACCESS_DENSE_ELEMENT) return NULL;
  compilation_depend_on(call->graph->compilation, access->watch);
  return shape;
}

static Node *plus(Cursor *at, Node *number, double addend) {
  return EMIT(at, OP_NumberAdd, number, graph_number(at->graph, addend));
}

Node *emit_small_length(Cursor *at, Node *array) {
  Node *length = EMIT(at, OP_CheckInt32, emit_load_field(at, &field_array_length, array));
  return EMIT(at, OP_CheckBounds, length, graph_number(at->graph, VALUE_ARRAY_MAX_CAPACITY));
}

Node *emit_append(Cursor *at, Node *array, uint32_t count, Node *const *values) {
  Node *length = emit_small_length(at, array),
       *elements = emit_load_field(at, &field_elements, array);
  elements = EMIT(at, OP_MaybeGrowElements, array, elements, plus(at, length, count - 1));
  for (uint32_t i = 0; i < count; i++)
    emit_store_element(at, elements, plus(at, length, i), values[i]);
  length = plus(at, length, count);
  emit_store_field(at, &field_array_length, array, length);
  return length;
}

static Node *reduce_push(BuiltinCall *call) {
  Shape *shape = call->argument_count ? expected_array_shape(call) : NULL;
  if (!shape) return NULL;
  Node *array = emit_check_shape(&call->at, call->receiver, shape);
  return emit_append(&call->at, array, call->argument_count, call_arguments(call));
}

static Node *reduce_pop(BuiltinCall *call) {
  Graph *graph = call->graph;
  Cursor *at = &call->at;
  Shape *shape = expected_array_shape(call);
  if (!shape) return NULL;
  Node *array = emit_check_shape(at, call->receiver, shape);
  Node *length = emit_small_length(at, array);
  Cursor empty = cursor_branch(at, EMIT(at, OP_NumberLessThan, graph_number(graph, 0), length),
                               BRANCH_LIKELY_TRUE);
  Node *elements = emit_load_field(at, &field_elements, array);
  Node *last = EMIT(at, OP_CheckBounds, plus(at, length, -1),
                    emit_load_field(at, &field_capacity, elements));
  Node *value = EMIT(at, OP_ConvertHoleToUndefined, EMIT(at, OP_LoadElement, elements, last));
  emit_store_element(at, elements, last, graph_constant(graph, VALUE_HOLE));
  emit_store_field(at, &field_array_length, array, last);
  Join join = {0};
  join_add(&join, at, value);
  join_add(&join, &empty, graph_constant(graph, VALUE_UNDEFINED));
  return join_finish(&join, at);
}

// A negative index counts from the end. Slots past the length are holes.
static Node *reduce_at(BuiltinCall *call) {
  Cursor *at = &call->at;
  Shape *shape = expected_array_shape(call);
  if (!shape) return NULL;
  Node *array = emit_check_shape(at, call->receiver, shape), *length = emit_small_length(at, array);
  Node *index = EMIT(at, OP_CheckInt32, call_argument(call, 0));
  Node *is_negative = EMIT(at, OP_NumberLessThan, index, graph_number(call->graph, 0));
  index = EMIT(at, OP_Select, is_negative, EMIT(at, OP_NumberAdd, index, length), index);
  Node *elements = emit_load_field(at, &field_elements, array);
  index = EMIT(at, OP_CheckBounds, EMIT(at, OP_CheckInt32, index),
               emit_load_field(at, &field_capacity, elements));
  return EMIT(at, OP_ConvertHoleToUndefined, EMIT(at, OP_LoadElement, elements, index));
}

static const FieldAccess field_kind =
    ENGINE_FIELD(Cell, kind, FIELD_UINT8, .immutable = true, .type = {0, UINT8_MAX, TYPE_INTEGER});

static Node *reduce_is_array(BuiltinCall *call) {
  Cursor *at = &call->at;
  Node *value = call_argument(call, 0), *no = graph_constant(call->graph, VALUE_FALSE);
  Join join = {0};
  Cursor other = cursor_branch(at, EMIT(at, OP_ObjectIsArray, value), BRANCH_EITHER);
  join_add(&join, at, graph_constant(call->graph, VALUE_TRUE));
  Cursor primitive = cursor_branch(&other, EMIT(at, OP_ObjectIsReceiver, value), BRANCH_EITHER);
  join_add(&join, &primitive, no);
  // It may be a proxy of an array.
  Node *kind = emit_load_field(&other, &field_kind, emit_guard(&other, value, TYPE_RECEIVER));
  EMIT_WITH(&other, OP_DeoptimizeIf, INTEGER_PARAM(DEOPT_WrongShape),
            EMIT(at, OP_NumberEqual, kind, graph_number(call->graph, CELL_PROXY)));
  join_add(&join, &other, no);
  return join_finish(&join, at);
}

// ---- Array(...) ----

enum { LONGEST_PREALLOCATED = 1 << 16 };

static Value holes(Value length) { return value_of(value_array_new((uint32_t)as_number(length))); }

Node *emit_array_of_holes(Cursor *at, Node *length) {
  return emit_array(at, emit_leaf(at, HELPER(holes), TYPE_INTERNAL, NODES(length)), length);
}

static Node *emit_array_of_length(Cursor *at, Node *length) {
  Graph *graph = at->graph;
  double known = length->opcode == OP_NumberConstant ? length->param.number : -1;
  if (number_is_int32(known) && known >= 0 && known <= LARGEST_INLINE_CAPACITY)
    return emit_array(at, emit_value_array(at, (uint32_t)known, NULL), length);
  length = EMIT(at, OP_CheckBounds, EMIT(at, OP_CheckInt32, length),
                graph_number(graph, LONGEST_PREALLOCATED));
  return emit_array_of_holes(at, length);
}

static Node *reduce_array_constructor(BuiltinCall *call) {
  uint32_t count = call->argument_count;
  bool is_subclass =
      call->node->opcode == OP_JSConstruct && call->receiver != node_input(call->node, 0);
  if (is_subclass || count > LARGEST_INLINE_CAPACITY) return NULL;
  if (count == 1) return emit_array_of_length(&call->at, call_argument(call, 0));
  return emit_array(&call->at, emit_value_array(&call->at, count, call_arguments(call)),
                    graph_number(call->graph, count));
}

// ---- Typed arrays ----

// A view on a resizable buffer pretends to be empty, so empty ones are left to the getter.
static Node *reduce_typed_length(BuiltinCall *call) {
  Graph *graph = call->graph;
  Cursor *at = &call->at;
  KnownShapes known = infer_shapes(call->receiver, at->effect);
  if (!known.count || known.shapes[0]->class->kind != CELL_TYPED_ARRAY) return NULL;
  if (!vm.no_detached_buffers->valid) return NULL;
  compilation_depend_on(graph->compilation, vm.no_detached_buffers);
  const TypedArray *constant = known_typed_array(call->receiver);
  if (constant && constant->fast_length) return graph_number(graph, constant->fast_length);
  Node *array = emit_receiver_of_class(call, known.shapes[0]->class);
  if (!array) return NULL;
  Node *length = emit_load_field(at, &field_typed_array_length, array);
  EMIT_WITH(at, OP_DeoptimizeIf, INTEGER_PARAM(DEOPT_WrongValue),
            EMIT(at, OP_NumberEqual, length, graph_number(graph, 0)));
  return length;
}

const BuiltinReduction array_reductions[] = {
    {"Array.prototype", "push", reduce_push, 0, 1},
    {"Array.prototype", "pop", reduce_pop, 0, 1},
    {"Array.prototype", "at", reduce_at, 0, 1},
    {"Array", "isArray", reduce_is_array, 0, 1},
    {NULL, "Array", reduce_array_constructor, 0, 1},
    {"TypedArray.prototype", "get length", reduce_typed_length, 0, TRIES_WITH_FEEDBACK},
    {0}};
