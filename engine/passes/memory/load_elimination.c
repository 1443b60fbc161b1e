// Load elimination. Facts flow once along the effect chain: a loop starts with those that none of
// its writes can touch, so there is no need to go round it.
#include "ir/compilation.h"
#include "passes/matchers.h"
#include "passes/memory/facts.h"
#include "passes/reducers.h"

typedef struct MemoryState {
  const Fact *facts;
  bool visited;
} MemoryState;

static const Fact *facts_after(const LoadElimination *self, const Node *effect) {
  return effect->opcode == OP_Dead ? NULL : self->states[effect->id].facts;
}

// ---- Where paths meet ----

static const Fact *survive_write(const LoadElimination *self, const Fact *facts,
                                 const Node *write) {
  if (!node_writes_one_place(write)) return facts_after_call(self->reducer.graph->arena, facts);
  Place place = place_of(write);
  bool allocated_in_loop =
      place.cell->opcode == OP_Allocate && !self->states[place.cell->id].visited;
  return allocated_in_loop ? facts : facts_forget(self->reducer.graph->arena, facts, place);
}

static const Fact *facts_at_loop(const LoadElimination *self, Node *phi) {
  const Fact *facts = facts_after(self, node_effect_at(phi, 0));
  uint32_t mark = phi->mark = graph_new_mark(self->reducer.graph);
  NodeVector pending = {0};
  VECTOR_PUSH(&pending, node_effect_at(phi, 1));
  while (facts && pending.count) {
    Node *node = VECTOR_POP(&pending);
    if (node->mark == mark) continue;
    node->mark = mark;
    if (node_has(node, MAY_WRITE)) facts = survive_write(self, facts, node);
    for (uint32_t i = 0; i < node_effect_count(node); i++)
      VECTOR_PUSH(&pending, node_effect_at(node, i));
  }
  VECTOR_FREE(&pending);
  return facts;
}

static const Fact *facts_at_phi(const LoadElimination *self, Node *phi) {
  if (node_control(phi)->opcode == OP_Loop) return facts_at_loop(self, phi);
  const Fact *facts = facts_after(self, node_effect_at(phi, 0));
  for (uint32_t i = 1; facts && i < node_effect_count(phi); i++) {
    const Node *effect = node_effect_at(phi, i);
    if (effect->opcode != OP_Dead)
      facts = facts_intersect(self->reducer.graph->arena, facts, facts_after(self, effect));
  }
  return facts;
}

// ---- Learning ----

static Node *stored_value(const Node *store) { return node_input(store, store->value_count - 1); }

static const Fact *learn_allocation(Graph *graph, const Fact *facts, Node *node) {
  facts = facts_add(graph->arena, facts, (Place){.kind = FACT_ALLOCATED, .cell = node}, NULL, NULL);
  uint32_t id = node_allocation(node)->header.shape_id;
  if (!id) return facts;
  return facts_add(graph->arena, facts, (Place){.kind = FACT_SHAPES, .cell = node}, node,
                   shape_set_new(graph, 1, (Shape *[]){shape_from_id(id)}));
}

static const Fact *learn(Graph *graph, const Fact *facts, Node *node) {
  Arena *arena = graph->arena;
  if (node_has(node, MAY_WRITE))
    facts = node_writes_one_place(node) ? facts_forget(arena, facts, place_of(node))
                                        : facts_after_call(arena, facts);
  switch (node->opcode) {
  case OP_Allocate: return learn_allocation(graph, facts, node);
  case OP_CheckShapes: return facts_add(arena, facts, place_of(node), node, node_shapes(node));
  case OP_StoreShape:
    return facts_add(arena, facts, place_of(node), node_input(node, 0), node_shapes(node));
  case OP_StoreField:
  case OP_StoreElement: return facts_add(arena, facts, place_of(node), stored_value(node), NULL);
  case OP_LoadField:
    if (node_field(node)->immutable) return facts; // check elimination has these
    FALLTHROUGH;
  case OP_LoadElement:
  case OP_LoadTypedElement:
  case OP_MaybeGrowElements: return facts_add(arena, facts, place_of(node), node, NULL);
  default: return facts;
  }
}

// ---- Using what is known ----

static Node *known_value(const Fact *fact) {
  return fact && fact->value && !fact->value->removed ? fact->value : NULL;
}

// The users of `node` rely on its type, which `value` may not show.
static Node *replace(LoadElimination *self, Rule rule, Node *node, Node *value) {
  Graph *graph = self->reducer.graph;
  if (value && !type_within(type_without(value->type, TYPE_HOLE | TYPE_INTERNAL), node->type)) {
    value = GRAPH_ADD(graph, OP_TypeGuard, value, node_control(node));
    graph_set_type(graph, value, node->type);
  }
  graph_replace_with_value(graph, node, value, NULL, NULL);
  return reduced(&self->reducer, rule, node);
}

static Node *reduce_shape_test(LoadElimination *self, Node *node, const Fact *fact) {
  if (!fact) return NULL;
  Graph *graph = self->reducer.graph;
  bool passes = shape_set_within(fact->shapes, node_shapes(node));
  bool is_check = node->opcode == OP_CheckShapes;
  if (!passes && (is_check || shape_sets_overlap(fact->shapes, node_shapes(node)))) return NULL;
  if (fact->needs_stability && !graph->compilation) return NULL; // nothing could watch them
  for (uint32_t i = 0; fact->needs_stability && i < fact->shapes->count; i++)
    compilation_depend_on(graph->compilation, shape_stability_watch(fact->shapes->shapes[i]));
  Node *value = is_check ? known_value(fact) ?: node_input(node, 0) : graph_boolean(graph, passes);
  return replace(self, RULE_RemoveKnownShapeTest, node, value);
}

static Node *eliminate(LoadElimination *self, Node *node, const Fact *facts) {
  Node *value;
  switch (node->opcode) {
  case OP_CheckShapes:
  case OP_CompareShapes: return reduce_shape_test(self, node, facts_find(facts, place_of(node)));
  case OP_LoadField:
  case OP_LoadElement:
  case OP_LoadTypedElement:
    value = known_value(facts_find(facts, place_of(node)));
    return value ? replace(self, RULE_RemoveKnownLoad, node, value) : NULL;
  case OP_StoreField:
  case OP_StoreElement:
    value = known_value(facts_find(facts, place_of(node)));
    return value == stored_value(node) ? replace(self, RULE_RemoveIdleStore, node, NULL) : NULL;
  default: return NULL;
  }
}

static Node *reduce(Reducer *reducer, Node *node) {
  LoadElimination *self = (LoadElimination *)reducer;
  if (!node_has(node, EFFECT_OUT) || !node->input_count) return NULL;
  MemoryState *state = &self->states[node->id];
  if (node->opcode == OP_EffectPhi) {
    if (!state->visited) *state = (MemoryState){facts_at_phi(self, node), true};
    return NULL;
  }
  const Fact *facts = facts_after(self, node_effect(node));
  if (facts && eliminate(self, node, facts)) return node;
  if (!state->visited) *state = (MemoryState){learn(reducer->graph, facts, node), true};
  return NULL;
}

LoadElimination load_elimination_reducer(Graph *graph) {
  return (LoadElimination){{.reduce = reduce},
                           ARENA_ARRAY(graph->arena, MemoryState, graph_id_count(graph))};
}
