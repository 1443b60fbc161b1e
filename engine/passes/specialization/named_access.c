// Loads and stores by name, from the descriptions in their inline caches.
#include "builder/builder.h"
#include "language/runtime_calls.h"
#include "passes/specialization/dispatch.h"
#include "passes/specialization/objects.h"

// An accessor has no call count. It is taken to run once for each invocation of its caller.
static Node *emit_accessor_call(Cursor *at, uint32_t count, Node *const *inputs) {
  const InlinedFunction *caller =
      &at->graph->compilation->inlined.items[at->graph->position.inlining_id];
  return emit_implicit_call(at, caller->frequency, count, inputs);
}

// The cell that holds the property: the object itself, or its slots.
static Node *emit_holder(Cursor *at, const PropertyAccess *access, Node *receiver) {
  Node *holder = access->holder ? graph_cell(at->graph, access->holder) : receiver;
  return access->location > 0 ? holder : emit_load_field(at, &field_slots, holder);
}

static const FieldAccess *field_of(const Cursor *at, const PropertyAccess *access) {
  return property_field(at->graph, access->key, access->location);
}

// ---- Loads ----

static Accessor *own_accessor(const PropertyAccess *access, Object *object) {
  if (!object || shape_of(object) != access->shape) return NULL;
  return as_pointer(object_slot(object, shape_find(access->shape, access->key)));
}

// The shape does not tell the getter, so this is done for a constant object alone.
static Node *emit_own_getter(Cursor *at, const PropertyAccess *access, Node *receiver) {
  Graph *graph = at->graph;
  const Accessor *accessor = own_accessor(access, known_object(receiver));
  FieldAccess *field = arena_copy(graph->arena, field_of(at, access), sizeof *field);
  field->type = type_any();
  Node *present = emit_load_field(at, field, emit_holder(at, access, receiver));
  EMIT_WITH(at, OP_DeoptimizeUnless, INTEGER_PARAM(DEOPT_WrongValue),
            EMIT(at, OP_ReferenceEqual, present, graph_cell(graph, accessor)));
  return emit_accessor_call(at, NODES(graph_constant(graph, accessor->getter), receiver));
}

static Node *emit_named_load(Cursor *at, UNUSED const Node *node, const PropertyAccess *access,
                             Node *receiver) {
  Graph *graph = at->graph;
  switch (access->kind) {
  case ACCESS_CONSTANT: return graph_constant(graph, access->constant);
  case ACCESS_FIELD:
    return emit_load_field(at, field_of(at, access), emit_holder(at, access, receiver));
  case ACCESS_BINDING:
    return EMIT(at, OP_CheckNotHole,
                emit_load_field(at, &field_binding_value, graph_constant(graph, access->constant)));
  case ACCESS_ACCESSOR:
    return emit_accessor_call(at, NODES(graph_constant(graph, access->constant), receiver));
  case ACCESS_OWN_ACCESSOR: return emit_own_getter(at, access, receiver);
  case ACCESS_ARRAY_LENGTH: return emit_load_field(at, &field_array_length, receiver);
  case ACCESS_STRING_LENGTH: return EMIT(at, OP_StringLength, receiver);
  default: UNREACHABLE();
  }
}

// ---- Stores ----

static Value grow_slots(Value object, Value index) {
  object_reserve_slot(as_object(object), as_int32(index));
  return value_of(as_object(object)->slots);
}

static Node *emit_room_for_slot(Cursor *at, Node *object, uint32_t index) {
  Node *slots = emit_load_field(at, &field_slots, object),
       *position = graph_number(at->graph, index);
  Node *fits = EMIT(at, OP_NumberLessThan, position, emit_load_field(at, &field_capacity, slots));
  Cursor full = cursor_branch(at, fits, BRANCH_EITHER);
  Node *grown = emit_leaf(&full, HELPER(grow_slots), TYPE_INTERNAL, NODES(object, position));
  // The helper has stored them already, but load elimination cannot see that.
  emit_store_field(&full, &field_slots, object, grown);
  Join join = {0};
  join_add(&join, at, slots);
  join_add(&join, &full, grown);
  return join_finish(&join, at);
}

static Node *emit_named_store(Cursor *at, const Node *node, const PropertyAccess *access,
                              Node *receiver) {
  Node *value = node_input(node, node->value_count - 1);
  if (access->kind == ACCESS_ACCESSOR) {
    emit_accessor_call(at, NODES(graph_constant(at->graph, access->constant), receiver, value));
  } else if (access->kind == ACCESS_FIELD) {
    emit_store_field(at, field_of(at, access), emit_holder(at, access, receiver), value);
  } else {
    Node *cell =
        access->location > 0 ? receiver : emit_room_for_slot(at, receiver, ~access->location);
    emit_store_field(at, field_of(at, access), cell, value);
    EMIT_WITH(at, OP_StoreShape, POINTER_PARAM(shape_set_new(at->graph, 1, &access->transition)),
              receiver);
  }
  return NULL;
}

// ---- The rules ----

static bool is_supported(const Node *node, const AccessCase *of) {
  const PropertyAccess *access = of->accesses[0];
  if (node_property(node)->mode != ACCESS_MODE_LOAD)
    return access->kind == ACCESS_FIELD || access->kind == ACCESS_ADD ||
           access->kind == ACCESS_ACCESSOR;
  if (access->kind != ACCESS_OWN_ACCESSOR) return true;
  const Accessor *accessor = own_accessor(access, known_object(node_input(node, 0)));
  return accessor && is_function(accessor->getter);
}

AccessPlan plan_named_access(Graph *graph, Node *node, Key name, Stage stage) {
  AccessPlan plan = plan_access(graph, node, name, stage);
  for (uint32_t i = 0; i < plan.count; i++)
    if (!is_supported(node, &plan.cases[i])) return (AccessPlan){0};
  return plan;
}

Node *emit_named_access(Cursor *at, const Node *node, const AccessPlan *plan) {
  bool is_load = node_property(node)->mode == ACCESS_MODE_LOAD;
  return emit_dispatch(at, node, plan, is_load ? emit_named_load : emit_named_store);
}

// Not at a megamorphic site: an object that keeps changing would invalidate the code each time.
static Node *fold_property(Reducer *self, Node *node) {
  Object *object = known_object(node_input(node, 0));
  if (!object || node_property(node)->cache->state & CACHE_MEGAMORPHIC) return NULL;
  Value value = rely_on_property(self->graph->compilation, object, node_property(node)->name);
  if (is_hole(value)) return NULL;
  graph_replace_with_value(self->graph, node, graph_constant(self->graph, value), NULL, NULL);
  return reduced(self, RULE_FoldProperty, node);
}

Node *specialize_named_access(Reducer *self, Node *node, Stage stage) {
  if (node_input(node, 0)->opcode == OP_JSCreateArguments) return fold_arguments_load(self, node);
  if (node->opcode == OP_JSLoadNamed && fold_property(self, node)) return node;
  AccessPlan plan = plan_named_access(self->graph, node, node_property(node)->name, stage);
  if (!plan.count) return NULL;
  Cursor at = cursor_before(self->graph, node);
  Node *value = emit_named_access(&at, node, &plan);
  return reduced(self, RULE_SpecializeProperty, cursor_replace(&at, node, value));
}

// ---- super ----

// Finds the data property or the getter in a chain of prototypes that object_watch guards.
static Value constant_in_chain(Object *object, Key key, bool *is_getter) {
  for (; object && !(shape_of(object)->flags & SHAPE_EXOTIC);
       object = shape_of(object)->prototype) {
    int32_t slot = object_find(object, key);
    if (slot == SLOT_NONE) continue;
    *is_getter = shape_flags(shape_of(object), slot) & PROPERTY_ACCESSOR;
    if (!*is_getter) return object_constant(object, key);
    Value getter = ((const Accessor *)as_pointer(object_slot(object, slot)))->getter;
    return is_function(getter) ? getter : VALUE_HOLE;
  }
  return VALUE_HOLE;
}

Node *specialize_super_load(Reducer *self, Node *node) {
  Graph *graph = self->graph;
  Object *prototype = known_object(node_input(node, 0));
  if (!prototype || !(shape_of(prototype)->flags & SHAPE_UNIQUE)) return NULL;
  bool is_getter = false;
  Value found = constant_in_chain(prototype, node_property(node)->name, &is_getter);
  if (is_hole(found)) return NULL;
  compilation_depend_on(graph->compilation, object_watch(prototype));
  Cursor at = cursor_before(graph, node);
  Node *value = graph_constant(graph, found);
  if (is_getter) value = emit_accessor_call(&at, NODES(value, node_input(node, 1)));
  return reduced(self, RULE_FoldProperty, cursor_replace(&at, node, value));
}

Node *lower_super_load(Reducer *self, Node *node) {
  Node *name = graph_constant(self->graph, key_pack(node_property(node)->name));
  graph_rewrite(self->graph, node, OP_JSCallRuntime, LIST_HELPER(runtime_load_keyed_super),
                NODES(node_input(node, 1), node_input(node, 0), name));
  return reduced(self, RULE_CallHelper, node);
}

Node *lower_for_in_key(Reducer *self, Node *node) {
  graph_rewrite(self->graph, node, OP_TypeGuard, NO_PARAM, NODES(node_input(node, 0)));
  return reduced(self, RULE_ForgetListing, node);
}
