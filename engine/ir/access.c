// Descriptions of fields, shapes and allocations.
#include "ir/access.h"

#include "ir/compilation.h"
#include "object/binding.h"
#include "object/reshape.h"

#define LENGTH_TYPE(longest)                                                                       \
  { 0, longest, TYPE_INTEGER }

const FieldAccess field_slots = ENGINE_FIELD(Object, slots, FIELD_TAGGED, .type = INTERNAL_TYPE);
const FieldAccess field_elements =
    ENGINE_FIELD(Object, elements, FIELD_TAGGED, .type = INTERNAL_TYPE);
const FieldAccess field_array_length =
    ENGINE_FIELD(Array, length, FIELD_UINT32, .type = LENGTH_TYPE(UINT32_MAX));
const FieldAccess field_capacity =
    ENGINE_FIELD(ValueArray, capacity, FIELD_UINT32, .immutable = true,
                 .type = LENGTH_TYPE(VALUE_ARRAY_MAX_CAPACITY));
const FieldAccess field_typed_array_data =
    ENGINE_FIELD(TypedArray, data, FIELD_ADDRESS, .immutable = true, .type = INTERNAL_TYPE);
const FieldAccess field_typed_array_length = ENGINE_FIELD(
    TypedArray, fast_length, FIELD_UINT32, .immutable = true, .type = LENGTH_TYPE(INT32_MAX));
const FieldAccess field_context =
    ENGINE_FIELD(Function, context, FIELD_TAGGED, .immutable = true, .type = INTERNAL_TYPE);
const FieldAccess field_binding_value =
    ENGINE_FIELD(Binding, value, FIELD_TAGGED, .family = FAMILY_BINDING,
                 .type = {-TYPE_MAX_INTEGER, TYPE_MAX_INTEGER, TYPE_VALUE | TYPE_HOLE});

const FieldAccess *field_of_property(Graph *graph, uint64_t key_bits, const char *name,
                                     uint32_t offset) {
  FieldAccess *field = ARENA_NEW(graph->arena, FieldAccess);
  *field = (FieldAccess){name, offset, .family = key_bits, .type = type_of_kinds(TYPE_VALUE)};
  return field;
}

const FieldAccess *field_of_context(Graph *graph, uint32_t index, bool immutable) {
  FieldAccess *field = ARENA_NEW(graph->arena, FieldAccess);
  *field = (FieldAccess){"slot", index * 8, .immutable = immutable, .family = FAMILY_CONTEXT,
                         .type = type_any()};
  return field;
}

Representation field_representation(const FieldAccess *field) {
  if (field->storage == FIELD_TAGGED) return REP_TAGGED;
  return field->storage == FIELD_ADDRESS ? REP_WORD64 : REP_WORD32;
}

const ShapeSet *shape_set_new(Graph *graph, uint32_t count, Shape *const *shapes) {
  ShapeSet *set = arena_alloc(graph->arena, sizeof *set + count * sizeof(Shape *));
  for (; set->count < count; set->count++) {
    set->shapes[set->count] = shapes[set->count];
    if (graph->compilation) compilation_retain(graph->compilation, shapes[set->count]);
  }
  return set;
}

bool shape_set_has(const ShapeSet *set, const Shape *shape) {
  for (uint32_t i = 0; i < set->count; i++)
    if (set->shapes[i] == shape) return true;
  return false;
}

const Allocation *allocation_new(Graph *graph, const char *what, uint32_t size, Cell header) {
  Allocation *allocation = ARENA_NEW(graph->arena, Allocation);
  *allocation = (Allocation){what, size, header};
  if (graph->compilation && header.shape_id)
    compilation_retain(graph->compilation, shape_from_id(header.shape_id));
  return allocation;
}

Node *graph_deferred_value(Graph *graph, const Node *original, const char *what,
                           Value (*convert)(Value *inputs, uint32_t count), uint32_t count,
                           Node *const *inputs) {
  VirtualObject *object = arena_alloc(graph->arena, sizeof *object + count * sizeof(FieldAccess *));
  object->id = original->id;
  object->allocation = (Allocation){
      what, sizeof(Cell) + count * sizeof(Value), {.kind = CELL_RECORD, .traced = TRACE_ALL}};
  object->convert = convert;
  for (uint32_t i = 0; i < count; i++) object->fields[i] = field_of_context(graph, 1 + i, false);
  return graph_add(graph, OP_ObjectState, POINTER_PARAM(object), count, inputs);
}

bool node_needs_barrier(const Node *store) {
  if (store->opcode == OP_StoreElement) return store->param.integer == WITH_BARRIER;
  if (store->opcode == OP_StoreShape) return !node_shapes(store)->no_barrier;
  const FieldAccess *field = node_field(store);
  return !field->no_barrier && field_representation(field) != REP_WORD32;
}

CellKindRange opcode_cell_kinds(Opcode opcode) {
  switch (opcode) {
  case OP_ObjectIsString:
  case OP_CheckString: return (CellKindRange){CELL_STRING, CELL_STRING};
  case OP_ObjectIsSymbol:
  case OP_CheckSymbol: return (CellKindRange){CELL_SYMBOL, CELL_SYMBOL};
  case OP_ObjectIsBigInt: return (CellKindRange){CELL_BIGINT, CELL_BIGINT};
  case OP_ObjectIsArray: return (CellKindRange){CELL_ARRAY, CELL_ARRAY};
  case OP_ObjectIsCallable: return (CellKindRange){CELL_FUNCTION, CELL_CALLABLE_PROXY};
  case OP_ObjectIsReceiver:
  case OP_CheckReceiver: return (CellKindRange){CELL_OBJECT, CELL_CALLABLE_PROXY};
  default: UNREACHABLE();
  }
}

ValueArray *elements_grow_for(Object *object, uint32_t index) {
  enum { LEAST_CAPACITY = 16 };
  if (!elements_should_stay_dense(object, index)) return NULL;
  if (index < LEAST_CAPACITY)
    object_reserve_elements(object, LEAST_CAPACITY);
  else
    object_grow_elements(object, index);
  return object->elements;
}
