// Allocating objects and reaching into them.
#include "passes/specialization/objects.h"

#include "runtime/errors.h"

const FieldAccess field_previous =
    ENGINE_FIELD(Context, previous, FIELD_TAGGED, .immutable = true, .type = INTERNAL_TYPE);
const FieldAccess field_shared =
    ENGINE_FIELD(Function, shared, FIELD_TAGGED, .immutable = true, .type = INTERNAL_TYPE);

Node *emit_load_field(Cursor *at, const FieldAccess *field, Node *cell) {
  return EMIT_WITH(at, OP_LoadField, POINTER_PARAM(field), cell);
}

void emit_store_field(Cursor *at, const FieldAccess *field, Node *cell, Node *value) {
  EMIT_WITH(at, OP_StoreField, POINTER_PARAM(field), cell, value);
}

void emit_store_element(Cursor *at, Node *elements, Node *index, Node *value) {
  EMIT_WITH(at, OP_StoreElement, INTEGER_PARAM(WITH_BARRIER), elements, index, value);
}

Node *emit_check_shape(Cursor *at, Node *value, Shape *shape) {
  return EMIT_WITH(at, OP_CheckShapes, POINTER_PARAM(shape_set_new(at->graph, 1, &shape)), value);
}

Node *emit_guard(Cursor *at, Node *value, uint64_t kinds) {
  Node *guard = EMIT(at, OP_TypeGuard, value);
  if (at->control) graph_set_type(at->graph, guard, type_of_kinds(kinds));
  return guard;
}

Node *emit_leaf(Cursor *at, Param helper, uint64_t kinds, uint32_t count, Node *const *inputs) {
  Node *call = cursor_add(at, OP_CallLeaf, helper, count, inputs);
  if (at->control) graph_set_type(at->graph, call, type_of_kinds(kinds));
  return call;
}

const FieldAccess *property_field(Graph *graph, Key key, SlotLocation location) {
  size_t offset = location > 0 ? (size_t)location : sizeof(ValueArray) + ~location * sizeof(Value);
  const char *name = graph->recording ? arena_strdup(graph->arena, describe_key(key)) : "property";
  return field_of_property(graph, key.bits, name, (uint32_t)offset);
}

Node *emit_allocate(Cursor *at, const char *what, size_t size, Cell header) {
  const Allocation *allocation = allocation_new(at->graph, what, (uint32_t)size, header);
  return cursor_add(at, OP_Allocate, POINTER_PARAM(allocation), 0, NULL);
}

static Node *emit_storage(Cursor *at, const char *what, uint32_t capacity) {
  if (!capacity) return graph_cell(at->graph, &empty_value_array);
  Node *storage = emit_allocate(at, what, sizeof(ValueArray) + capacity * sizeof(Value),
                                (Cell){.kind = CELL_VALUE_ARRAY, .traced = TRACE_ALL});
  emit_store_field(at, &field_capacity, storage, graph_number(at->graph, capacity));
  return storage;
}

Node *emit_value_array(Cursor *at, uint32_t capacity, Node *const *values) {
  Node *storage = emit_storage(at, "elements", capacity);
  for (uint32_t i = 0; values && i < capacity; i++)
    if (values[i]) emit_store_element(at, storage, graph_number(at->graph, i), values[i]);
  return storage;
}

static const char *describe_object(Graph *graph, const Shape *shape) {
  if (shape->class->kind == CELL_ARRAY) return "array";
  if (!graph->recording) return "object";
  Text text = {0};
  shape_describe(&text, shape);
  const char *what = arena_printf(graph->arena, "object %s", text_string(&text));
  text_free(&text);
  return what;
}

// Stores the properties from `first` to before `end`.
static void emit_properties(Cursor *at, Node *cell, const Shape *shape, Node *const *values,
                            uint32_t first, uint32_t end) {
  for (uint32_t slot = first; slot < end; slot++)
    emit_store_field(at,
                     property_field(at->graph, shape_key(shape, slot), slot_location(shape, slot)),
                     cell, values[slot]);
}

Node *emit_object(Cursor *at, Shape *shape, Node *const *values, Node *elements) {
  uint32_t count = shape->property_count, inline_count = MIN(count, shape->inline_capacity);
  Node *slots = emit_storage(at, "slots", count - inline_count);
  emit_properties(at, slots, shape, values, inline_count, count);
  Node *object = emit_allocate(at, describe_object(at->graph, shape), object_size(shape),
                               object_header(shape));
  emit_store_field(at, &field_slots, object, slots);
  emit_store_field(at, &field_elements, object,
                   elements ? elements : graph_cell(at->graph, &empty_value_array));
  emit_properties(at, object, shape, values, 0, inline_count);
  return object;
}

Node *emit_array(Cursor *at, Node *elements, Node *length) {
  Node *array = emit_object(at, vm.array_shape, NULL, elements);
  emit_store_field(at, &field_array_length, array, length);
  return array;
}
