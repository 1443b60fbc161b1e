// Choosing the shapes that an access is specialized for, and testing for them.
#include "passes/specialization/dispatch.h"

#include "passes/matchers.h"
#include "passes/specialization/objects.h"

static bool is_primitive_shape(const Shape *shape) { return shape->class->kind < CELL_OBJECT; }

static bool can_share_code(const PropertyAccess *a, const PropertyAccess *b) {
  if (is_primitive_shape(a->shape) || is_primitive_shape(b->shape)) return false;
  return a->kind == b->kind && a->location == b->location && a->holder == b->holder &&
         is_same(a->constant, b->constant) && a->element_type == b->element_type &&
         (a->kind != ACCESS_DENSE_ELEMENT || a->shape->class->kind == b->shape->class->kind);
}

static void add_access(AccessPlan *plan, const PropertyAccess *access) {
  AccessCase *fitting = plan->cases;
  while (fitting < plan->cases + plan->count && !can_share_code(fitting->accesses[0], access))
    fitting++;
  if (fitting == plan->cases + plan->count) plan->count++;
  fitting->accesses[fitting->count++] = access;
}

static const PropertyAccess *cached_access(const InlineCache *cache, const Shape *shape, Key key) {
  for (const PropertyAccess *access = cache->accesses; access; access = access->next)
    if (access->shape == shape && key_equal(access->key, key)) return access;
  return NULL;
}

// The cache may know more than the shape alone tells, since it saw a receiver.
static const PropertyAccess *access_for(const Node *node, Shape *shape, Key key) {
  const PropertyParam *property = node_property(node);
  const PropertyAccess *cached = cached_access(property->cache, shape, key);
  if (cached && cached->watch->valid) return cached;
  return access_lookup(shape, VALUE_HOLE, key, property->mode);
}

static AccessPlan plan_for_shapes(const Node *node, const KnownShapes *known, Key key) {
  AccessPlan plan = {0};
  for (uint32_t i = 0; i < known->count; i++)
    add_access(&plan, access_for(node, known->shapes[i], key));
  return plan;
}

static AccessPlan plan_for_cache(const Node *node, Key key) {
  AccessPlan plan = {0};
  for (const PropertyAccess *seen = node_property(node)->cache->accesses; seen; seen = seen->next)
    if (!(seen->shape->flags & SHAPE_STALE) && key_equal(seen->key, key))
      add_access(&plan, access_for(node, seen->shape, key));
  return plan;
}

static AccessPlan unless_generic(AccessPlan plan) {
  for (uint32_t i = 0; i < plan.count; i++)
    if (plan.cases[i].accesses[0]->kind == ACCESS_GENERIC) return (AccessPlan){0};
  return plan;
}

// A constant object is likely to keep a shape that this very access has seen. The others that the
// cache holds then came from other callers.
static bool is_trustworthy(const Node *node, const KnownShapes *known, Key key) {
  if (known->certain || !known_object(node_input(node, 0))) return known->certain;
  return cached_access(node_property(node)->cache, known->shapes[0], key);
}

AccessPlan plan_access(Graph *graph, Node *node, Key key, Stage stage) {
  const InlineCache *cache = node_property(node)->cache;
  if (!may_speculate(graph, TRIES_WITH_FEEDBACK)) return (AccessPlan){0};
  bool is_megamorphic = cache->state & CACHE_MEGAMORPHIC;
  if (!is_megamorphic && cache->accesses && !cache->accesses->next)
    return unless_generic(plan_for_cache(node, key));
  KnownShapes known = infer_shapes(node_input(node, 0), node_effect(node));
  if (known.count && is_trustworthy(node, &known, key))
    return unless_generic(plan_for_shapes(node, &known, key));
  bool is_store = node_property(node)->mode != ACCESS_MODE_LOAD;
  if (is_megamorphic || (is_store && stage == BEFORE_INLINING)) return (AccessPlan){0};
  return unless_generic(plan_for_cache(node, key));
}

// ---- Tests ----

static Param shapes_of(Graph *graph, const AccessCase *of) {
  Shape *shapes[MAX_POLYMORPHISM];
  for (uint32_t i = 0; i < of->count; i++) shapes[i] = of->accesses[i]->shape;
  return POINTER_PARAM(shape_set_new(graph, of->count, shapes));
}

static Node *emit_test(Cursor *at, const AccessCase *of, Node *receiver) {
  const Shape *shape = of->accesses[0]->shape;
  if (shape == number_shape()) return EMIT(at, OP_ObjectIsNumber, receiver);
  if (shape == boolean_shape()) return EMIT(at, OP_ObjectIsBoolean, receiver);
  if (shape == vm.string_shape) return EMIT(at, OP_ObjectIsString, receiver);
  return EMIT_WITH(at, OP_CompareShapes, shapes_of(at->graph, of), receiver);
}

static Node *emit_check(Cursor *at, const AccessCase *of, Node *receiver) {
  const Shape *shape = of->accesses[0]->shape;
  if (shape == number_shape()) return EMIT(at, OP_CheckNumber, receiver);
  if (shape == vm.string_shape) return EMIT(at, OP_CheckString, receiver);
  if (shape != boolean_shape())
    return EMIT_WITH(at, OP_CheckShapes, shapes_of(at->graph, of), receiver);
  EMIT_WITH(at, OP_DeoptimizeUnless, INTEGER_PARAM(DEOPT_WrongShape), emit_test(at, of, receiver));
  return receiver;
}

static Node *emit_tested(Cursor *at, const AccessCase *of, Node *receiver) {
  const Shape *shape = of->accesses[0]->shape;
  if (shape == vm.string_shape) return emit_guard(at, receiver, TYPE_STRING);
  return is_primitive_shape(shape) ? receiver : emit_guard(at, receiver, TYPE_RECEIVER);
}

// The case of a constant receiver that is sure to keep its shape, or NULL.
static const PropertyAccess *certain_access(Compilation *compilation, const AccessPlan *plan,
                                            Node *receiver) {
  const Object *object = known_object(receiver);
  const PropertyAccess *access = plan->cases[0].accesses[0];
  if (!object || shape_of(object) != access->shape || !shape_is_stable(access->shape)) return NULL;
  compilation_depend_on(compilation, shape_stability_watch(access->shape));
  compilation_depend_on(compilation, access->watch);
  return access;
}

Node *emit_dispatch(Cursor *at, const Node *node, const AccessPlan *plan, CaseBuilder *build) {
  Node *receiver = node_input(node, 0);
  const PropertyAccess *certain = certain_access(at->graph->compilation, plan, receiver);
  if (certain) return build(at, node, certain, node_origin(receiver));
  Join join = {0};
  for (const AccessCase *of = plan->cases; of < plan->cases + plan->count; of++) {
    for (uint32_t i = 0; i < of->count; i++)
      compilation_depend_on(at->graph->compilation, of->accesses[i]->watch);
    bool is_last = of + 1 == plan->cases + plan->count;
    Cursor next = is_last ? *at : cursor_branch(at, emit_test(at, of, receiver), BRANCH_EITHER);
    Node *checked = is_last ? emit_check(at, of, receiver) : emit_tested(at, of, receiver);
    join_add(&join, at, build(at, node, of->accesses[0], checked));
    *at = next;
  }
  return join_finish(&join, at);
}
