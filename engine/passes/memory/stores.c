// Stores that nobody sees, and barriers that the collector does not need.
#include "passes/matchers.h"
#include "passes/memory/facts.h"
#include "passes/passes.h"

// How far along the effect chain a store is followed.
enum { LOOKAHEAD = 48 };

// Anything that can deoptimize sees all of memory. The collector does not count: it is content
// with a field's old value, or the zero that it starts with.
static bool may_see(const Node *node, Place place) {
  switch (node->opcode) {
  case OP_Allocate:
  case OP_StoreField:
  case OP_StoreShape:
  case OP_StoreElement:
  case OP_StoreTypedElement:
  case OP_LoadTypedElement: return false;
  case OP_LoadElement: return place.kind != FACT_SHAPES;
  case OP_LoadField:
    return place.kind == FACT_ELEMENT ||
           (place.kind == FACT_FIELD && place.detail == node_field(node)->offset);
  default: return true;
  }
}

// The store that overwrites `place` after `node`, before anything can see it; or NULL.
static Node *overwriting_store(const Node *node, Place place) {
  Node *next = node_next_effect(node);
  for (uint32_t i = 0; i < LOOKAHEAD && next && !may_see(next, place);
       i++, next = node_next_effect(next)) {
    if (!node_has(next, MAY_WRITE)) continue;
    Place other = place_of(next);
    if (other.kind == place.kind && other.cell == place.cell && other.detail == place.detail &&
        (place.kind != FACT_ELEMENT || other.index == place.index))
      return next;
  }
  return NULL;
}

static bool is_store(const Node *node) {
  return !node->removed && (node->opcode == OP_StoreField || node->opcode == OP_StoreShape ||
                            node->opcode == OP_StoreElement);
}

void eliminate_stores(Graph *graph) {
  bool removed = false;
  VECTOR_EACH (node, &graph->nodes) {
    if (!is_store(*node) || !overwriting_store(*node, place_of(*node))) continue;
    graph_replace_with_value(graph, *node, NULL, NULL, NULL);
    graph_step(graph, RULE_RemoveOverwrittenStore, *node);
    removed = true;
  }
  if (removed) graph_trim(graph);
}

// Transitions keep the size of an object, so it may as well start with its later shape.
static void fold_shape_into_allocation(Graph *graph, Node *node) {
  Node *store = overwriting_store(node, (Place){.kind = FACT_SHAPES, .cell = node});
  if (!store) return;
  const Shape *shape = node_shapes(store)->shapes[0];
  Cell header = node_allocation(node)->header;
  header.shape_id = shape_id(shape);
  Text text = {0};
  shape_describe(&text, shape);
  const char *what = arena_printf(graph->arena, "object %s", text_string(&text));
  text_free(&text);
  graph_set_operator(
      graph, node, OP_Allocate,
      POINTER_PARAM(allocation_new(graph, what, node_allocation(node)->size, header)));
  graph_replace_with_value(graph, store, NULL, NULL, NULL);
  graph_step(graph, RULE_FoldShapeIntoAllocation, node);
}

static Param without_barrier(Graph *graph, const Node *store) {
  if (store->opcode == OP_StoreElement) return INTEGER_PARAM(NO_BARRIER);
  if (store->opcode == OP_StoreShape) {
    ShapeSet *set =
        arena_copy(graph->arena, node_shapes(store), sizeof(ShapeSet) + sizeof(Shape *));
    set->no_barrier = true;
    return POINTER_PARAM(set);
  }
  FieldAccess *field = arena_copy(graph->arena, node_field(store), sizeof *field);
  field->no_barrier = true;
  return POINTER_PARAM(field);
}

// Code that stores into an Allocate has held it ever since: see heap_write_barrier.
static void remove_needless_barrier(Graph *graph, Node *store) {
  bool fresh = node_origin(node_input(store, 0))->opcode == OP_Allocate;
  bool stores_cell = store->opcode == OP_StoreShape ||
                     type_maybe(node_input(store, store->value_count - 1)->type, TYPE_CELL);
  if (!node_needs_barrier(store) || (stores_cell && !fresh)) return;
  graph_set_operator(graph, store, store->opcode, without_barrier(graph, store));
  graph_step(graph, RULE_RemoveBarrier, store);
}

void optimize_memory(Graph *graph) {
  VECTOR_EACH (node, &graph->nodes) {
    if ((*node)->opcode == OP_Allocate && !(*node)->removed)
      fold_shape_into_allocation(graph, *node);
    if (is_store(*node)) remove_needless_barrier(graph, *node);
  }
}
