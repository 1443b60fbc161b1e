// Loads and stores by a computed key: elements of objects, typed arrays and strings.
#include "number/number.h"
#include "passes/matchers.h"
#include "passes/specialization/dispatch.h"
#include "passes/specialization/objects.h"
#include "runtime/access.h"
#include "runtime/operators.h"

static bool saw(const Node *node, uint32_t events) {
  return node_property(node)->cache->state & events;
}

static Node *emit_index(Cursor *at, const Node *node, Node *limit) {
  return EMIT(at, OP_CheckBounds, EMIT(at, OP_CheckInt32, node_input(node, 1)), limit);
}

static Node *emit_any_index(Cursor *at, const Node *node) {
  return emit_index(at, node, graph_number(at->graph, INT32_MAX));
}

// An index below `length`. If feedback saw others, they go to `outside`; else that has no control.
static Node *emit_index_within(Cursor *at, const Node *node, Node *length, Cursor *outside) {
  *outside = (Cursor){.graph = at->graph};
  if (!saw(node, CACHE_SAW_OUT_OF_BOUNDS)) return emit_index(at, node, length);
  Node *index = emit_any_index(at, node);
  *outside = cursor_branch(at, EMIT(at, OP_NumberLessThan, index, length), BRANCH_LIKELY_TRUE);
  return index;
}

// A load gives undefined on the path outside; a store, whose `value` is NULL, does nothing there.
static Node *join_outside(Cursor *at, Node *value, const Cursor *outside) {
  if (!outside->control) return value;
  Join join = {0};
  join_add(&join, at, value);
  join_add(&join, outside, value ? graph_constant(at->graph, VALUE_UNDEFINED) : NULL);
  return join_finish(&join, at);
}

// ---- Dense elements ----

static Node *emit_dense_load(Cursor *at, const Node *node, Node *object) {
  Cursor outside;
  Node *elements = emit_load_field(at, &field_elements, object);
  Node *index =
      emit_index_within(at, node, emit_load_field(at, &field_capacity, elements), &outside);
  bool may_be_absent = saw(node, CACHE_SAW_HOLE | CACHE_SAW_OUT_OF_BOUNDS);
  Node *value = EMIT(at, may_be_absent ? OP_ConvertHoleToUndefined : OP_CheckNotHole,
                     EMIT(at, OP_LoadElement, elements, index));
  return join_outside(at, value, &outside);
}

static void emit_overwrite(Cursor *at, const Node *node, Node *object) {
  Node *elements = emit_load_field(at, &field_elements, object);
  Node *index = emit_index(at, node, emit_load_field(at, &field_capacity, elements));
  EMIT(at, OP_CheckNotHole, EMIT(at, OP_LoadElement, elements, index));
  emit_store_element(at, elements, index, node_input(node, 2));
}

static void emit_raise_length(Cursor *at, Node *array, Node *index) {
  Node *is_inside =
      EMIT(at, OP_NumberLessThan, index, emit_load_field(at, &field_array_length, array));
  Cursor past = cursor_branch(at, is_inside, BRANCH_EITHER);
  emit_store_field(&past, &field_array_length, array,
                   EMIT(at, OP_NumberAdd, index, graph_number(at->graph, 1)));
  join_outside(at, NULL, &past);
}

static void emit_dense_store(Cursor *at, const Node *node, Node *object, bool is_array) {
  Node *elements = emit_load_field(at, &field_elements, object), *index;
  if (saw(node, CACHE_SAW_OUT_OF_BOUNDS)) {
    index = emit_any_index(at, node);
    elements = EMIT(at, OP_MaybeGrowElements, object, elements, index);
  } else {
    index = emit_index(at, node, emit_load_field(at, &field_capacity, elements));
  }
  emit_store_element(at, elements, index, node_input(node, 2));
  if (is_array) emit_raise_length(at, object, index);
}

// An element that is present is an own, writable data property of whatever object has it.
static Node *emit_present_element(Cursor *at, const Node *node, Node *object) {
  if (node->opcode == OP_JSLoadProperty) return emit_dense_load(at, node, object);
  emit_overwrite(at, node, object);
  return NULL;
}

// ---- Typed arrays ----

static Value clamp_to_byte(Value number) {
  return value_from_int32(number_to_uint8_clamped(as_number(number)));
}

static Node *emit_clamped(Cursor *at, Node *value) {
  Graph *graph = at->graph;
  if (may_speculate(graph, TRIES_WITHOUT_FEEDBACK)) {
    value = EMIT(at, OP_NumberMin, EMIT(at, OP_CheckInt32, value), graph_number(graph, UINT8_MAX));
    return EMIT(at, OP_NumberMax, value, graph_number(graph, 0));
  }
  Node *clamped = EMIT_WITH(at, OP_CallPure, HELPER(clamp_to_byte), value);
  graph_set_type(graph, clamped, type_range(0, UINT8_MAX));
  return clamped;
}

static Node *emit_typed_value(Cursor *at, const Node *node, ElementType type) {
  Opcode check = saw(node, CACHE_SAW_NON_NUMBER) ? OP_CheckNumberOrOddball : OP_CheckNumber;
  Node *value = EMIT(at, check, node_input(node, 2));
  return type == ELEMENT_UINT8_CLAMPED ? emit_clamped(at, value) : value;
}

static bool can_access_typed(ElementType type) {
  return vm.no_detached_buffers->valid && type != ELEMENT_FLOAT16 && type < ELEMENT_BIGINT64;
}

static Node *emit_typed_access(Cursor *at, const Node *node, Node *array, ElementType type) {
  Graph *graph = at->graph;
  compilation_depend_on(graph->compilation, vm.no_detached_buffers);
  const TypedArray *known = known_typed_array(array);
  Node *value = node->opcode == OP_JSStoreProperty ? emit_typed_value(at, node, type) : NULL;
  Node *length = known ? graph_number(graph, known->fast_length)
                       : emit_load_field(at, &field_typed_array_length, array);
  Node *data = known ? graph_address(graph, known->data)
                     : emit_load_field(at, &field_typed_array_data, array);
  Cursor outside;
  Node *index = emit_index_within(at, node, length, &outside);
  // A view on a resizable buffer pretends to be empty.
  if (outside.control)
    EMIT_WITH(&outside, OP_DeoptimizeIf, INTEGER_PARAM(DEOPT_OutOfBounds),
              EMIT(at, OP_NumberEqual, length, graph_number(graph, 0)));
  if (!value)
    return join_outside(
        at, EMIT_WITH(at, OP_LoadTypedElement, INTEGER_PARAM(type), array, data, index), &outside);
  EMIT_WITH(at, OP_StoreTypedElement, INTEGER_PARAM(type), array, data, index, value);
  return join_outside(at, NULL, &outside);
}

// ---- Strings ----

static Node *emit_string_unit(Cursor *at, const Node *node, Node *string) {
  Cursor outside;
  Node *index = emit_index_within(at, node, EMIT(at, OP_StringLength, string), &outside);
  if (outside.control)
    compilation_depend_on(at->graph->compilation, object_watch(vm.intrinsics.string_prototype));
  Node *unit = EMIT(at, OP_StringFromCharCode, EMIT(at, OP_StringCharCodeAt, string, index));
  return join_outside(at, unit, &outside);
}

// ---- The rule ----

static Node *emit_element_access(Cursor *at, const Node *node, const PropertyAccess *access,
                                 Node *receiver) {
  if (access->kind == ACCESS_STRING_UNIT) return emit_string_unit(at, node, receiver);
  if (access->kind == ACCESS_TYPED_ELEMENT)
    return emit_typed_access(at, node, receiver, access->element_type);
  if (node->opcode == OP_JSLoadProperty || !saw(node, CACHE_SAW_HOLE | CACHE_SAW_OUT_OF_BOUNDS))
    return emit_present_element(at, node, receiver);
  emit_dense_store(at, node, receiver, access->shape->class->kind == CELL_ARRAY);
  return NULL;
}

static bool is_supported(const Node *node, const PropertyAccess *access) {
  const Shape *strings = shape_of(vm.intrinsics.string_prototype);
  switch (access->kind) {
  case ACCESS_DENSE_ELEMENT: return true;
  case ACCESS_TYPED_ELEMENT: return can_access_typed(access->element_type);
  case ACCESS_STRING_UNIT:
    return !saw(node, CACHE_SAW_OUT_OF_BOUNDS) ||
           (!(strings->flags & SHAPE_HAS_INDEX_KEYS) && shape_inherits_no_elements(strings));
  default: return false;
  }
}

// Where several shapes came but only ever with elements that were present, the shape is no matter.
static bool needs_no_shape(const Graph *graph, const Node *node) {
  const InlineCache *cache = node_property(node)->cache;
  if (saw(node, CACHE_SAW_OTHER_INDEXED | CACHE_SAW_HOLE | CACHE_SAW_OUT_OF_BOUNDS)) return false;
  bool is_polymorphic = saw(node, CACHE_MEGAMORPHIC) || (cache->accesses && cache->accesses->next);
  return saw(node, CACHE_SAW_DENSE) && is_polymorphic && may_speculate(graph, TRIES_WITH_FEEDBACK);
}

static Node *specialize_element_access(Reducer *self, Node *node, Stage stage) {
  Cursor at = cursor_before(self->graph, node);
  const TypedArray *known = known_typed_array(node_input(node, 0));
  if (known && can_access_typed(known->type) && may_speculate(self->graph, TRIES_WITH_FEEDBACK)) {
    Node *value = emit_typed_access(&at, node, node_origin(node_input(node, 0)), known->type);
    return reduced(self, RULE_SpecializeElement, cursor_replace(&at, node, value));
  }
  if (needs_no_shape(self->graph, node)) {
    Node *value = emit_present_element(&at, node, EMIT(&at, OP_CheckReceiver, node_input(node, 0)));
    return reduced(self, RULE_SpecializeElement, cursor_replace(&at, node, value));
  }
  AccessPlan plan = plan_access(self->graph, node, KEY_NONE, stage);
  if (!plan.count) return NULL;
  for (uint32_t i = 0; i < plan.count; i++)
    if (!is_supported(node, plan.cases[i].accesses[0])) return NULL;
  Node *value = emit_dispatch(&at, node, &plan, emit_element_access);
  return reduced(self, RULE_SpecializeElement, cursor_replace(&at, node, value));
}

// KEY_NONE unless the key is a constant that is no index.
static Key constant_name(Node *key) {
  key = node_origin(key);
  if (key->opcode != OP_HeapConstant || !type_is(key->type, TYPE_NAME)) return KEY_NONE;
  Value name = node_heap_value(key);
  Key found = is_symbol(name) ? key_unpack(name) : key_from_string(as_string(name));
  return key_is_index(found) ? KEY_NONE : found;
}

// KEY_NONE unless the key is a constant name, or feedback saw just one.
static Key sole_name(const Graph *graph, const Node *node) {
  Node *key = node_input(node, 1);
  if (node_origin(key)->opcode == OP_HeapConstant) return constant_name(key);
  const PropertyAccess *first = node_property(node)->cache->accesses;
  if (!first || !may_speculate(graph, TRIES_WITHOUT_FEEDBACK)) return KEY_NONE;
  if (saw(node, CACHE_MEGAMORPHIC | CACHE_SAW_DENSE | CACHE_SAW_OTHER_INDEXED | CACHE_SAW_ODD_KEY))
    return KEY_NONE;
  for (const PropertyAccess *access = first; access; access = access->next)
    if (!key_equal(access->key, first->key)) return KEY_NONE;
  return first->key;
}

// The node stays keyed unless it can be specialized too, since a cache serves one kind of access.
static Node *specialize_as_named(Reducer *self, Node *node, Stage stage) {
  Graph *graph = self->graph;
  Key name = sole_name(graph, node);
  AccessPlan plan = name.bits ? plan_named_access(graph, node, name, stage) : (AccessPlan){0};
  if (!plan.count) return NULL;
  Cursor at = cursor_before(graph, node);
  Node *key = node_input(node, 1);
  if (node_origin(key)->opcode != OP_HeapConstant)
    EMIT_WITH(&at, OP_DeoptimizeUnless, INTEGER_PARAM(DEOPT_WrongName),
              EMIT(&at, key_is_symbol(name) ? OP_ReferenceEqual : OP_StrictEqual, key,
                   graph_constant(graph, key_pack(name))));
  return reduced(self, RULE_NameKey,
                 cursor_replace(&at, node, emit_named_access(&at, node, &plan)));
}

Node *specialize_keyed_access(Reducer *self, Node *node, Stage stage) {
  if (node_input(node, 0)->opcode == OP_JSCreateArguments) return fold_arguments_load(self, node);
  if (saw(node, CACHE_SAW_NAME)) return specialize_as_named(self, node, stage);
  return saw(node, CACHE_SAW_ODD_KEY) ? NULL : specialize_element_access(self, node, stage);
}

// ---- in ----

static Node *emit_presence(Cursor *at, UNUSED const Node *node, const PropertyAccess *access,
                           UNUSED Node *object) {
  return graph_boolean(at->graph, access_finds_property(access));
}

static bool is_for_objects(const AccessPlan *plan) {
  for (uint32_t i = 0; i < plan->count; i++)
    if (plan->cases[i].accesses[0]->shape->class->kind < CELL_OBJECT) return false;
  return plan->count;
}

Node *lower_in_operator(Reducer *self, Node *node) {
  Graph *graph = self->graph;
  Node *key = node_input(node, 1);
  Key name = constant_name(key);
  AccessPlan plan = name.bits ? plan_access(graph, node, name, AFTER_INLINING) : (AccessPlan){0};
  if (is_for_objects(&plan)) {
    Cursor at = cursor_before(graph, node);
    return reduced(self, RULE_SpecializeProperty,
                   cursor_replace(&at, node, emit_dispatch(&at, node, &plan, emit_presence)));
  }
  graph_rewrite(graph, node, OP_JSCallRuntime, HELPER(operator_in),
                NODES(key, node_input(node, 0)));
  return reduced(self, RULE_CallHelper, node);
}
