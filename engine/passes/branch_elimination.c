// Removes the branches and checks that earlier branches have decided: a repeated condition, the
// bounds check after `i < length`, the overflow check of `i + 1` after `i < n`.
#include "passes/conditions.h"
#include "passes/matchers.h"
#include "passes/passes.h"
#include "passes/typing/node_types.h"

typedef struct {
  Graph *graph;
  Dominators control_tree;
} Eliminator;

static void decide_condition(Eliminator *self, Node *node) {
  bool truth;
  if (!condition_is_known(self->control_tree, node_input(node, 0), node_control(node), &truth))
    return;
  graph_set_input(self->graph, node, 0, graph_boolean(self->graph, truth));
  graph_step(self->graph, RULE_UseKnownCondition, node);
}

// Of the node's first input, which is an integer.
static Type bounded_type(const Node *node, const Bounds *bounds) {
  Type type = node_input(node, 0)->type;
  for (uint32_t i = 0; i < bounds->count; i++)
    type = type_intersect(type, bound_range(bounds->items[i]));
  return type;
}

static bool is_below(const Bounds *bounds, Node *length) {
  for (uint32_t i = 0; i < bounds->count; i++) {
    Bound bound = bounds->items[i];
    if (bound.is_upper && bound.is_strict && node_origin(bound.limit) == node_origin(length))
      return true;
  }
  return false;
}

static bool always_passes(const Node *check, Type operand, const Bounds *bounds) {
  if (check->opcode == OP_CheckInt32) return type_is_int32(operand);
  Node *other = node_input(check, 1);
  if (check->opcode == OP_CheckBounds)
    return operand.min >= 0 && (operand.max < other->type.min || is_below(bounds, other));
  return type_is_int32(
      type_of_number_operation(number_opcode_of(check->opcode), operand, other->type));
}

static void decide_check(Eliminator *self, Node *check) {
  Graph *graph = self->graph;
  if (node_input(check, 0)->type.kinds != TYPE_INTEGER) return;
  Bounds bounds = bounds_at(self->control_tree, node_input(check, 0), node_control(check));
  Type type = bounded_type(check, &bounds);
  if (!bounds.count || type_is_none(type) || !always_passes(check, type, &bounds)) return;
  graph->position = check->position;
  Node *guard = GRAPH_ADD(graph, OP_TypeGuard, node_input(check, 0), node_control(check));
  if (node_renames(check)) {
    graph_set_type(graph, guard, type_intersect(type, check->type));
    graph_replace_with_value(graph, check, guard, NULL, NULL);
  } else {
    graph_set_type(graph, guard, type);
    graph_set_input(graph, check, 0, guard);
    graph_set_operator(graph, check, number_opcode_of(check->opcode), NO_PARAM);
  }
  graph_step(graph, RULE_UseKnownBounds, check);
}

void eliminate_branches(Graph *graph) {
  NodeVector order = graph_live_nodes(graph);
  Eliminator self = {graph, dominators_compute(graph, order, EDGE_CONTROL)};

  VECTOR_EACH (node, &order) {
    switch ((*node)->opcode) {
    case OP_Branch:
    case OP_DeoptimizeIf:
    case OP_DeoptimizeUnless: decide_condition(&self, *node); break;
    case OP_CheckInt32:
    case OP_CheckBounds:
    case OP_CheckedInt32Add ... OP_CheckedInt32Mod: decide_check(&self, *node); break;
    default: break;
    }
  }
}
