// Values that cost something to make, and that frame states alone may want. Those get a recipe
// instead, so the value is made only where it is really used, or on deoptimization.
#include "ir/access.h"
#include "passes/matchers.h"
#include "passes/passes.h"
#include "runtime/convert.h"
#include "runtime/operators.h"

static Value make_type_name(Value *inputs, UNUSED uint32_t count) { return type_of(inputs[0]); }

static Value make_unit_string(Value *inputs, UNUSED uint32_t count) {
  return value_of(string_from_unit((uint16_t)number_value_to_int32(inputs[0])));
}

static Value make_receiver(Value *inputs, UNUSED uint32_t count) {
  return convert_receiver(inputs[0]);
}

static void defer(Graph *graph, Node *node, const char *what, Value (*make)(Value *, uint32_t)) {
  Node *recipe = NULL;
  graph->position = node->position;
  EACH_USE (use, node) {
    if (!node_is_state(use->user)) continue;
    if (!recipe) recipe = graph_deferred_value(graph, node, what, make, NODES(node_input(node, 0)));
    graph_set_input(graph, use->user, edge_index(use), recipe);
  }
}

// A wrapper or the global object would be what the conversion makes of something else.
static bool needs_no_conversion(const ShapeSet *set) {
  for (uint32_t i = 0; i < set->count; i++) {
    const Shape *shape = set->shapes[i];
    if (shape->flags & SHAPE_GLOBAL ||
        (shape->class->kind != CELL_OBJECT && shape->class->kind != CELL_ARRAY))
      return false;
  }
  return true;
}

// The check of shapes that is the first thing to use a converted receiver, or NULL.
static Node *first_check_of(const Node *receiver) {
  Node *next = node_next_effect(receiver);
  while (next && next->opcode == OP_LoadField && node_input(next, 0) != receiver)
    next = node_next_effect(next);
  bool checks_it = next && next->opcode == OP_CheckShapes && node_input(next, 0) == receiver &&
                   node_control(next) == node_control(receiver);
  return checks_it && needs_no_conversion(node_shapes(next)) ? next : NULL;
}

// A sloppy method's `this` that passes such a check was an object already. A user that floats could
// be in the check's own frame state.
static void defer_receiver(Graph *graph, Node *receiver) {
  Node *check = first_check_of(receiver);
  if (!check || node_has_floating_use(receiver)) return;
  defer(graph, receiver, "this", make_receiver);
  graph_set_input(graph, check, 0, node_input(receiver, 0));
  graph_replace_with_value(graph, receiver, check, NULL, NULL);
}

void defer_values(Graph *graph) {
  for (uint32_t id = 0, count = graph_id_count(graph); id < count; id++) {
    Node *node = graph->nodes.items[id];
    if (node->removed) continue;
    switch (node->opcode) {
    case OP_JSTypeOf: defer(graph, node, "typeof", make_type_name); break;
    case OP_StringFromCharCode: defer(graph, node, "string of one unit", make_unit_string); break;
    case OP_ConvertReceiver: defer_receiver(graph, node); break;
    default: continue;
    }
    graph_step(graph, RULE_DeferValue, node);
  }
}
