// Loop-invariant code motion for checks and loads; pure nodes are the scheduler's to place.
//
// What every whole iteration does with the same inputs is done once, before the loop. A check there
// can fail for a loop that would have ended first. The code then deoptimizes at the loop's head,
// and next time the loop has no LoopEntry and is peeled instead.
#include "passes/dominators.h"
#include "passes/loops/entry.h"
#include "passes/matchers.h"
#include "passes/memory/facts.h"
#include "passes/passes.h"
#include "passes/specialization/objects.h"

// Past the first, a loop is taken to write everything; past the second, a value to vary.
enum { MOST_WRITES = 48, DEEPEST_EXPRESSION = 16 };

// Each field says for which loop it holds, so that nothing needs clearing.
typedef struct {
  uint32_t position; // in an order where inputs come first
  const Node *inside, *varies_in, *invariant_in, *tested_in;
} NodeState;

typedef struct {
  Graph *graph;
  Dominators control_tree;
  NodeState *states;

  Node *loop, *effect_phi, *entry;
  NodeVector effects; // all in the loop, in order
  VECTOR(Place) writes;
} Hoister;

// ---- The loop's body ----

// Walks a chain backward from the back edge to the head, and returns what it met.
static NodeVector collect_body(Hoister *self, Node *head, EdgeKind chain) {
  NodeVector body = {.arena = self->graph->arena};
  uint32_t mark = head->mark = graph_new_mark(self->graph);
  VECTOR_PUSH(&body, head);
  for (uint32_t i = 0; i < body.count; i++) {
    EACH_INPUT (edge, body.items[i]) {
      if (edge_kind(edge) != chain || edge->input->mark == mark ||
          (i == 0 && edge_index(edge) == 0))
        continue;
      edge->input->mark = mark;
      VECTOR_PUSH(&body, edge->input);
    }
  }
  return body;
}

static int compare_positions(const void *a, const void *b, void *states) {
  const NodeState *by_id = states;
  return (int)by_id[(*(Node *const *)a)->id].position -
         (int)by_id[(*(Node *const *)b)->id].position;
}

static bool is_inside(const Hoister *self, const Node *node) {
  return self->states[node_control(node)->id].inside == self->loop;
}

// Returns false for a loop that calls out: it is slow anyway, and nothing in memory stays put.
static bool survey(Hoister *self) {
  self->effects = collect_body(self, self->effect_phi, EDGE_EFFECT);
  VECTOR_EACH (node, &self->effects) {
    if (node_has(*node, MAY_WRITE) && !node_writes_one_place(*node)) return false;
  }
  NodeVector controls = collect_body(self, self->loop, EDGE_CONTROL);
  VECTOR_EACH (node, &controls) self->states[(*node)->id].inside = self->loop;
  qsort_r(self->effects.items, self->effects.count, sizeof(Node *), compare_positions,
          self->states);
  self->writes.count = 0;
  VECTOR_EACH (each, &self->effects) {
    const Node *node = *each;
    if (node->opcode == OP_CompareShapes)
      self->states[place_of(node).cell->id].tested_in = self->loop;
    if (!node_has(node, MAY_WRITE) || node->opcode == OP_StoreTypedElement) continue;
    Place place = place_of(node);
    if (place.cell->opcode != OP_Allocate || !is_inside(self, place.cell))
      VECTOR_PUSH(&self->writes, place);
  }
  return true;
}

// ---- What may move ----

static bool is_invariant(Hoister *self, const Node *node, uint32_t depth);

static bool inputs_are_invariant(Hoister *self, const Node *node, uint32_t depth) {
  for (uint32_t i = 0; i < node->value_count; i++)
    if (!is_invariant(self, node_input(node, i), depth)) return false;
  return true;
}

// What is asked about comes later in the order than its inputs, so their fates are sealed.
static bool is_invariant(Hoister *self, const Node *node, uint32_t depth) {
  if (node_control(node)) return !is_inside(self, node);
  NodeState *state = &self->states[node->id];
  if (state->invariant_in == self->loop) return true;
  if (state->varies_in == self->loop || depth == DEEPEST_EXPRESSION) return false;
  bool invariant = inputs_are_invariant(self, node, depth + 1);
  *(invariant ? &state->invariant_in : &state->varies_in) = self->loop;
  return invariant;
}

static bool is_written(const Hoister *self, const Node *access) {
  if (self->writes.count > MOST_WRITES) return true;
  Place place = place_of(access);
  VECTOR_EACH (write, &self->writes) {
    if (places_may_overlap(*write, place)) return true;
  }
  return false;
}

// A load can rely on a branch or a deoptimization that it does not have as an input. These two
// admit only loads whose inputs alone make them safe.
static bool field_exists(const Hoister *self, const Node *load) {
  const FieldAccess *field = node_field(load);
  Node *cell = node_input(load, 0);
  if (field->family == FAMILY_CONTEXT || field->family == FAMILY_BINDING ||
      field == &field_previous)
    return true;
  if (field == &field_slots || field == &field_elements || field == &field_capacity)
    return type_is(cell->type, TYPE_RECEIVER | TYPE_INTERNAL) && !type_is_none(cell->type);
  if (cell->opcode == OP_LoadField && node_field(cell) == &field_slots) cell = node_input(cell, 0);
  if (cell->opcode == OP_CheckShapes)
    return self->states[node_origin(cell)->id].tested_in != self->loop;
  return false;
}

static bool element_exists(const Node *load) {
  const Node *index = node_input(load, 1);
  if (index->opcode != OP_CheckBounds) return false;
  const Node *limit = node_input(index, 1);
  return limit->opcode == OP_LoadField && node_field(limit) == &field_capacity &&
         node_input(limit, 0) == node_input(load, 0);
}

static bool can_move(const Hoister *self, const Node *node) {
  switch (node->opcode) {
  case OP_CheckInt32 ... OP_CheckNumberOrOddball:
  case OP_CheckString ... OP_CheckReceiver:
  case OP_CheckNotHole:
  case OP_CheckBounds:
  case OP_CheckedInt32Add ... OP_CheckedInt32Mod:
  case OP_DeoptimizeIf:
  case OP_DeoptimizeUnless: return true;
  case OP_CheckShapes: return !is_written(self, node);
  case OP_LoadField:
    return field_exists(self, node) && (node_field(node)->immutable || !is_written(self, node));
  case OP_LoadElement: return element_exists(node) && !is_written(self, node);
  default: return false;
  }
}

// ---- Moving ----

static void put_before_loop(const Hoister *self, Node *node) {
  Graph *graph = self->graph;
  if (node_frame_state(node))
    graph_set_input(graph, node, node->value_count, node_frame_state(self->entry));
  graph_set_input(graph, node, node->first_effect, node_effect(self->effect_phi));
  graph_set_input(graph, node, node->first_control, node_control(self->loop));
  graph_set_input(graph, self->effect_phi, 0, node);
}

static void hoist(const Hoister *self, Node *node) {
  EACH_USE (use, node) {
    if (edge_kind(use) == EDGE_EFFECT)
      graph_set_input(self->graph, use->user, edge_index(use), node_effect(node));
  }
  put_before_loop(self, node);
  graph_step(self->graph, RULE_HoistInvariant, node);
}

static void hoist_from(Hoister *self, Node *entry) {
  self->entry = entry;
  self->effect_phi = loop_after(entry);
  if (!self->effect_phi) return;
  self->loop = node_control(self->effect_phi);
  if (!survey(self)) return;
  VECTOR_EACH (node, &self->effects) {
    if (dominates(self->control_tree, node_control(*node), node_input(self->loop, 1)) &&
        can_move(self, *node) && inputs_are_invariant(self, *node, 0))
      hoist(self, *node);
  }
}

static bool is_loop_entry(const Node *node) { return node->opcode == OP_LoopEntry; }

// Inner loops come first, so that what leaves them can go on to leave the outer ones.
void hoist_invariants(Graph *graph) {
  if (!graph_has(graph, is_loop_entry)) return;
  check_first_values(graph);
  NodeVector order = graph_live_nodes(graph);
  Hoister self = {.graph = graph, .writes.arena = graph->arena};
  self.control_tree = dominators_compute(graph, order, EDGE_CONTROL);

  self.states = ARENA_ARRAY(graph->arena, NodeState, graph_id_count(graph));
  for (uint32_t i = 0; i < order.count; i++) self.states[order.items[i]->id].position = i;
  for (uint32_t i = order.count; i-- > 0;) {
    Node *entry = order.items[i];
    if (!is_loop_entry(entry)) continue;
    hoist_from(&self, entry);
    graph_replace_with_value(graph, entry, NULL, NULL, NULL);
    graph_step(graph, RULE_RemoveLoopEntry, entry);
  }
}
