// What rests on prototypes staying as they are: super and instanceof.
#include "ir/js_params.h"
#include "ir/speculation.h"
#include "passes/matchers.h"
#include "passes/specialization/knowledge.h"
#include "passes/specialization/objects.h"
#include "passes/specialization/rules.h"

static Value prototype_of(Value object) {
  return value_or_null(shape_of(as_object(object))->prototype);
}

Node *specialize_prototype_load(Reducer *self, Node *node) {
  Graph *graph = self->graph;
  Object *object = known_object(node_input(node, 0));
  if (!object || !(shape_of(object)->flags & SHAPE_UNIQUE)) return NULL;
  compilation_depend_on(graph->compilation, object_watch(object));
  graph_replace_with_value(graph, node, graph_constant(graph, prototype_of(value_of(object))), NULL,
                           NULL);
  return reduced(self, RULE_FoldPrototype, node);
}

Node *lower_prototype_load(Reducer *self, Node *node) {
  graph_set_operator(self->graph, node, OP_CallLeaf, HELPER(prototype_of));
  graph_set_type(self->graph, node, type_of_kinds(TYPE_RECEIVER | TYPE_NULL));
  return reduced(self, RULE_CallHelper, node);
}

// ---- instanceof ----

static Function *expected_constructor(const Node *node) {
  Function *known = known_function(node_input(node, 1));
  Cell *seen = ((const CallSlot *)node->param.pointer)->target;
  return known ? known : seen && seen->kind == CELL_FUNCTION ? (Function *)seen : NULL;
}

// NULL unless instanceof is sure to search for this one object. A bound function passes the
// question on.
static Object *searched_prototype(Compilation *compilation, Function *constructor) {
  if (constructor->shared->flags & FUNCTION_BOUND) return NULL;
  Value prototype = rely_on_property(compilation, &constructor->object, KEY("prototype"));
  if (is_hole(prototype) || !is_object(prototype)) return NULL;
  Value method = rely_on_inherited(compilation, shape_of(constructor), SYMBOL(has_instance));
  return is_same(method, INTRINSIC_VALUE(function_has_instance)) ? as_object(prototype) : NULL;
}

// True or false, or undefined if a proxy hides the answer.
static Value search_chain(const Shape *shape, const Object *wanted) {
  for (; shape->prototype != wanted; shape = shape_of(shape->prototype)) {
    if (!shape->prototype) return VALUE_FALSE;
    if (is_proxy(value_of(shape->prototype))) return VALUE_UNDEFINED;
  }
  return VALUE_TRUE;
}

// For an object that was just allocated, so that asking does not make it escape. Else NULL.
static Node *emit_known_answer(Cursor *at, Node *value, const Object *prototype) {
  if (node_origin(value)->opcode != OP_Allocate) return NULL;
  KnownShapes known = infer_shapes(value, at->effect);
  if (known.count != 1 || !known.certain || !known.shapes[0]->prototype) return NULL;
  Value answer = search_chain(known.shapes[0], prototype);
  if (is_undefined(answer)) return NULL;
  compilation_depend_on(at->graph->compilation, object_watch(known.shapes[0]->prototype));
  emit_check_shape(at, value, known.shapes[0]);
  return graph_constant(at->graph, answer);
}

Node *specialize_instance_of(Reducer *self, Node *node) {
  Graph *graph = self->graph;
  Function *constructor = expected_constructor(node);
  if (!constructor || !may_speculate(graph, TRIES_WITHOUT_FEEDBACK)) return NULL;
  Object *prototype = searched_prototype(graph->compilation, constructor);
  if (!prototype) return NULL;
  Cursor at = cursor_before(graph, node);
  if (!known_function(node_input(node, 1)))
    EMIT_WITH(&at, OP_DeoptimizeUnless, INTEGER_PARAM(DEOPT_WrongValue),
              EMIT(&at, OP_ReferenceEqual, node_input(node, 1), graph_cell(graph, constructor)));
  Node *value = node_input(node, 0), *answer = emit_known_answer(&at, value, prototype);
  if (!answer) answer = EMIT(&at, OP_HasInPrototypeChain, value, graph_cell(graph, prototype));
  return reduced(self, RULE_SpecializeInstanceOf, cursor_replace(&at, node, answer));
}
