// Constants and shapes, as far as they can be told from the graph.
#include "passes/specialization/knowledge.h"

#include "passes/matchers.h"
#include "runtime/inline_cache.h"

Object *known_object(Node *node) {
  node = node_origin(node);
  if (node->opcode != OP_HeapConstant || is_hole(node_heap_value(node))) return NULL;
  return is_object(node_heap_value(node)) ? as_object(node_heap_value(node)) : NULL;
}

Function *known_function(Node *node) {
  Object *object = known_object(node);
  return object && object->cell.kind == CELL_FUNCTION ? (Function *)object : NULL;
}

const TypedArray *known_typed_array(Node *node) {
  const Object *object = known_object(node);
  return object && object->cell.kind == CELL_TYPED_ARRAY ? (const TypedArray *)object : NULL;
}

Value rely_on_property(Compilation *compilation, Object *object, Key key) {
  Value value = object_constant(object, key);
  if (!is_hole(value)) compilation_depend_on(compilation, object_watch(object));
  return value;
}

Value rely_on_inherited(Compilation *compilation, Shape *shape, Key key) {
  const PropertyAccess *access = access_lookup(shape, VALUE_HOLE, key, ACCESS_MODE_LOAD);
  if (access->kind != ACCESS_CONSTANT) return VALUE_HOLE;
  compilation_depend_on(compilation, access->watch);
  return access->constant;
}

// ---- Shapes ----

// How far up the effect chain to look, so that compile time stays linear.
enum { LONGEST_SEARCH = 48 };

// Arithmetic could call valueOf, but typed lowering will nearly always rule that out.
static bool is_likely_to_call(const Node *node) {
  return node_has(node, MAY_CALL) && (node->opcode < OP_JSAdd || node->opcode > OP_JSToNumeric);
}

static KnownShapes from_set(const ShapeSet *set, bool certain) {
  KnownShapes known = {.certain = certain};
  for (; set->count <= MAX_POLYMORPHISM && known.count < set->count; known.count++)
    known.shapes[known.count] = set->shapes[known.count];
  return known;
}

KnownShapes infer_shapes(Node *object, Node *effect) {
  object = node_origin(object);
  bool certain = true;
  for (uint32_t steps = 0; steps < LONGEST_SEARCH && node_effect_count(effect) == 1; steps++) {
    bool tells_shapes = effect->opcode == OP_CheckShapes || effect->opcode == OP_StoreShape;
    if (tells_shapes && node_origin(node_input(effect, 0)) == object)
      return from_set(node_shapes(effect), certain);
    if (effect == object && effect->opcode == OP_Allocate)
      return (KnownShapes){{shape_from_id(node_allocation(effect)->header.shape_id)}, 1, certain};
    if (effect == object) break;
    certain &= !is_likely_to_call(effect);
    effect = node_effect(effect);
  }
  Object *constant = known_object(object);
  return constant ? (KnownShapes){{shape_of(constant)}, 1, false} : (KnownShapes){0};
}

Node *checked_value(Node *value, Node *effect) {
  Node *origin = node_origin(value);
  if (origin->opcode == OP_HeapConstant || origin->opcode == OP_Allocate) return origin;
  for (uint32_t steps = 0; steps < LONGEST_SEARCH && node_effect_count(effect) == 1; steps++) {
    if (effect == value) break;
    if (node_renames(effect) && node_origin(effect) == origin) return effect;
    effect = node_effect(effect);
  }
  return value;
}
