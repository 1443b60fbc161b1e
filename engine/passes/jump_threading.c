// Jump threading. Where paths meet only to branch at once on the value that they bring, as after an
// inlined predicate, each path gets a branch of its own. Most of those then fold.
#include "passes/dominators.h"
#include "passes/matchers.h"
#include "passes/passes.h"

enum { MOST_PATHS = 8 };

typedef struct {
  Graph *graph;
  Dominators control_tree;
  Node *merge, *branch;
  Node *condition; // the phi itself, or a pure test of it
  Node *sides[2];  // IfTrue and IfFalse, which become merges
} Threader;

static bool is_phi_of(const Node *node, const Node *merge) {
  return node_is_phi(node) && node_control(node) == merge;
}

static bool has_constant_input(const Node *phi) {
  for (uint32_t i = 0; i < phi->value_count; i++)
    if (!node_input(phi, i)->input_count) return true;
  return false;
}

static bool depends_on_path(const Node *condition, const Node *merge) {
  if (is_phi_of(condition, merge)) return true;
  if (node_has(condition, ~COMMUTATIVE) || !node_has_one_use(condition)) return false;
  EACH_INPUT (edge, condition) {
    if (is_phi_of(edge->input, merge) && has_constant_input(edge->input)) return true;
  }
  return false;
}

static bool is_part_of_test(const Threader *self, const Node *user) {
  return user == self->branch || (user == self->condition && !node_is_phi(user));
}

// The side of the branch that a use lies on, or -1 if it floats or comes after the sides meet.
static int side_of_use(const Threader *self, const Edge *use) {
  const Node *control = node_control(use->user);
  if (!control) return -1;
  if (node_is_phi(use->user)) control = node_input(control, edge_index(use));
  for (int side = 0; side < 2; side++)
    if (dominates(self->control_tree, self->sides[side], control)) return side;
  return -1;
}

static bool can_split_phis(const Threader *self) {
  EACH_USE (attached, self->merge) {
    if (attached->user == self->branch) continue;
    if (!node_is_phi(attached->user)) return false;
    EACH_USE (use, attached->user) {
      if (!is_part_of_test(self, use->user) && side_of_use(self, use) < 0) return false;
    }
  }
  return true;
}

static Node *condition_on_path(const Threader *self, uint32_t path) {
  if (is_phi_of(self->condition, self->merge)) return node_input(self->condition, path);
  Node *copy = graph_clone(self->graph, self->condition);
  EACH_INPUT (edge, copy) {
    if (is_phi_of(edge->input, self->merge))
      graph_set_input(self->graph, copy, edge_index(edge), node_input(edge->input, path));
  }
  return copy;
}

static void split_phi(const Threader *self, Node *phi) {
  Node *copies[2] = {0};
  EACH_USE (use, phi) {
    if (is_part_of_test(self, use->user)) continue;
    int side = side_of_use(self, use);
    if (!copies[side]) {
      copies[side] = graph_clone(self->graph, phi);
      graph_set_input(self->graph, copies[side], phi->first_control, self->sides[side]);
    }
    graph_set_input(self->graph, use->user, edge_index(use), copies[side]);
  }
}

static void thread(const Threader *self) {
  Graph *graph = self->graph;
  graph->position = self->branch->position;
  uint32_t count = self->merge->input_count;
  Node *outcomes[2][MOST_PATHS];
  for (uint32_t path = 0; path < count; path++) {
    Node *branch = GRAPH_ADD_WITH(graph, OP_Branch, self->branch->param,
                                  condition_on_path(self, path), node_input(self->merge, path));
    outcomes[0][path] = GRAPH_ADD(graph, OP_IfTrue, branch);
    outcomes[1][path] = GRAPH_ADD(graph, OP_IfFalse, branch);
  }
  NodeVector phis = {.arena = graph->arena};
  EACH_USE (use, self->merge) {
    if (use->user != self->branch) VECTOR_PUSH(&phis, use->user);
  }
  VECTOR_EACH (phi, &phis) split_phi(self, *phi);
  for (int side = 0; side < 2; side++) {
    graph_set_operator(graph, self->sides[side], OP_Merge, NO_PARAM);
    graph_set_inputs(graph, self->sides[side], count, outcomes[side]);
  }
  graph_remove(graph, self->branch);
  if (!self->condition->first_use) graph_remove(graph, self->condition);
  VECTOR_EACH (phi, &phis) graph_remove(graph, *phi);
  graph_remove(graph, self->merge);
  graph_step(graph, RULE_ThreadJumps, self->branch);
}

static bool is_candidate(const Node *node) {
  if (node->opcode != OP_Branch || node->removed) return false;
  const Node *merge = node_control(node);
  return merge->opcode == OP_Merge && merge->input_count <= MOST_PATHS &&
         depends_on_path(node_input(node, 0), merge);
}

// The two sides keep their nodes, so the dominator tree stays right for all that follows them.
void thread_jumps(Graph *graph) {
  if (!graph_has(graph, is_candidate)) return;
  NodeVector order = graph_live_nodes(graph);
  Dominators control_tree = dominators_compute(graph, order, EDGE_CONTROL);
  VECTOR_EACH (each, &order) {
    Node *branch = *each;
    if (!is_candidate(branch)) continue;
    Threader self = {graph,
                     control_tree,
                     node_control(branch),
                     branch,
                     node_input(branch, 0),
                     {node_projection(branch, OP_IfTrue), node_projection(branch, OP_IfFalse)}};
    if (can_split_phis(&self)) thread(&self);
  }
}
