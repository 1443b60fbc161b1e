// Once a value has been checked to be a number, what follows can use the unboxed number. Otherwise
// frame states keep the boxed value alive beside it, and phis stay boxed.
#include "passes/dominators.h"
#include "passes/matchers.h"
#include "passes/passes.h"

// Bounds the work for one check.
enum { MOST_USES_VISITED = 256 };

typedef struct {
  Graph *graph;
  Dominators effect_tree;
  const Node **effect_phis; // by the id of their merge
  Node *check;
  uint32_t visits;
} Forwarder;

// Whether the check has passed whenever this use matters.
static bool follows_check(Forwarder *self, const Edge *use) {
  const Node *user = use->user;
  if (++self->visits > MOST_USES_VISITED) return false;
  if (node_is_state(user)) {
    EACH_USE (outer, user) {
      if (!follows_check(self, outer)) return false;
    }
    return true;
  }
  const Node *effect = node_effect(user);
  if (user->opcode == OP_Phi) {
    const Node *effect_phi = self->effect_phis[node_control(user)->id];
    effect = effect_phi ? node_effect_at(effect_phi, edge_index(use)) : NULL;
  }
  return effect && dominates(self->effect_tree, self->check, effect);
}

static bool only_carries(const Node *user) { return node_is_state(user) || user->opcode == OP_Phi; }

// Boxing a double again is dear, and so is unboxing one that was only to be truncated.
static bool is_worth_forwarding(const Node *check) {
  if (check->opcode == OP_CheckInt32) return true;
  EACH_USE (use, node_input(check, 0)) {
    if (edge_kind(use) == EDGE_VALUE && use->user != check && !only_carries(use->user))
      return false;
  }
  EACH_USE (use, check) {
    if (use->user->opcode >= OP_NumberAdd && use->user->opcode <= OP_NumberDivide) return true;
  }
  return false;
}

static void forward(Forwarder *self) {
  self->visits = 0;
  EACH_USE (use, node_input(self->check, 0)) {
    if (self->visits > MOST_USES_VISITED) break;
    if (edge_kind(use) == EDGE_VALUE && follows_check(self, use))
      graph_set_input(self->graph, use->user, edge_index(use), self->check);
  }
  graph_step(self->graph, RULE_ForwardCheckedValue, self->check);
}

// The hole is no number, so the check of a number can take the place of a check for the hole that
// it always follows. A user that floats could then see the hole.
static void absorb_hole_check(Graph *graph, Node *check) {
  Node *hole_check = node_input(check, 0), *effect = node_effect(check);
  if (hole_check->opcode != OP_CheckNotHole || node_control(hole_check) != node_control(check) ||
      node_has_floating_use(hole_check))
    return;
  EACH_USE (use, check) {
    if (edge_kind(use) == EDGE_EFFECT) graph_set_input(graph, use->user, edge_index(use), effect);
  }
  Node *value = node_input(hole_check, 0), *old_state = node_frame_state(check);
  graph_set_inputs(
      graph, check,
      NODES(value, node_frame_state(hole_check), node_effect(hole_check), node_control(check)));
  graph_replace_with_value(graph, hole_check, value, check, NULL);
  if (!old_state->first_use) graph_remove(graph, old_state);
  graph_step(graph, RULE_AbsorbHoleCheck, check);
}

void forward_checked_values(Graph *graph) {
  NodeVector checks = {.arena = graph->arena};
  VECTOR_EACH (node, &graph->nodes) {
    if ((*node)->removed || ((*node)->opcode != OP_CheckInt32 && (*node)->opcode != OP_CheckNumber))
      continue;
    absorb_hole_check(graph, *node);
    // What is known to be a number is unboxed already.
    if (!type_is(node_input(*node, 0)->type, TYPE_NUMBER)) VECTOR_PUSH(&checks, *node);
  }
  if (!checks.count) return;

  NodeVector order = graph_live_nodes(graph);
  Forwarder self = {graph, dominators_compute(graph, order, EDGE_EFFECT),
                    ARENA_ARRAY(graph->arena, const Node *, graph_id_count(graph)), NULL, 0};
  VECTOR_EACH (node, &order) {
    if ((*node)->opcode == OP_EffectPhi) self.effect_phis[node_control(*node)->id] = *node;
  }
  VECTOR_EACH (check, &checks) {
    self.check = *check;
    if (is_worth_forwarding(*check)) forward(&self);
  }
}
