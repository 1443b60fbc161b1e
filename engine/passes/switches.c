// Turns a chain of comparisons of one integer with constants into a Switch.
#include "passes/passes.h"

// Fewer comparisons are as fast one after another.
enum { FEWEST_CASES = 5 };

// The integer that a branch compares with a constant, or NULL.
static Node *tested_value(const Node *branch) {
  if (branch->opcode != OP_Branch) return NULL;
  const Node *condition = node_input(branch, 0);
  if (condition->opcode != OP_Word32Equal || node_input(condition, 1)->opcode != OP_Int32Constant)
    return NULL;
  return node_input(condition, 0);
}

static Param case_of(const Node *branch) { return node_input(node_input(branch, 0), 1)->param; }

// The branches that follow one another from `first`, with nothing between, up to a repeated case.
static NodeVector chain_from(Graph *graph, Node *first) {
  NodeVector chain = {.arena = graph->arena};
  Map cases = {0};
  for (Node *branch = first; tested_value(branch) == tested_value(first);) {
    if (map_insert(&cases, case_of(branch).bits)->number++) break;
    VECTOR_PUSH(&chain, branch);
    Node *otherwise = node_projection(branch, OP_IfFalse);
    if (!node_has_one_use(otherwise)) break;
    branch = otherwise->first_use->user;
  }
  map_free(&cases);
  return chain;
}

static void build_switch(Graph *graph, NodeVector chain) {
  Node *first = chain.items[0], *otherwise = node_projection(VECTOR_LAST(&chain), OP_IfFalse);
  graph->position = first->position;
  Node *dispatch = GRAPH_ADD(graph, OP_Switch, tested_value(first), node_control(first));
  VECTOR_EACH (branch, &chain) {
    Node *match = node_projection(*branch, OP_IfTrue);
    graph_set_operator(graph, match, OP_IfValue, case_of(*branch));
    graph_set_input(graph, match, 0, dispatch);
  }
  graph_set_operator(graph, otherwise, OP_IfDefault, NO_PARAM);
  graph_set_input(graph, otherwise, 0, dispatch);
  VECTOR_EACH (branch, &chain) graph_remove(graph, *branch);
  graph_step(graph, RULE_BuildSwitch, first);
}

static bool continues_chain(const Node *branch) {
  const Node *control = node_control(branch);
  return control->opcode == OP_IfFalse && node_has_one_use(control) &&
         tested_value(node_control(control)) == tested_value(branch);
}

void build_switches(Graph *graph) {
  uint32_t count = graph_id_count(graph);
  for (uint32_t id = 0; id < count; id++) {
    Node *node = graph->nodes.items[id];
    if (node->removed || !tested_value(node) || continues_chain(node)) continue;
    NodeVector chain = chain_from(graph, node);
    if (chain.count >= FEWEST_CASES) build_switch(graph, chain);
  }
  if (graph_id_count(graph) > count) graph_trim(graph);
}
