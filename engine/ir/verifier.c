// The rules that every graph obeys between passes.
#include "ir/verifier.h"

#include "ir/graph_text.h"

static bool provides(const Node *input, EdgeKind kind) {
  if (input->opcode == OP_Dead) return true;
  switch (kind) {
  case EDGE_VALUE: return input->rep != REP_NONE;
  case EDGE_EFFECT: return node_has(input, EFFECT_OUT);
  case EDGE_CONTROL: return node_has(input, CONTROL_OUT);
  default: return input->opcode == OP_FrameState;
  }
}

static const char *check_inputs(const Node *node) {
  int expected = (int)operators[node->opcode].value_count;
  if (expected != MANY && node->value_count != (uint32_t)expected)
    return "has the wrong number of value inputs";
  EACH_INPUT (edge, node) {
    if (edge->input->removed) return "uses a removed node";
    if (edge->user != node || *edge->link != edge) return "is missing among its input's uses";
    if (!provides(edge->input, edge_kind(edge))) return "has an input of the wrong kind";
  }
  return NULL;
}

static bool is_exit(const Node *node) {
  return node->opcode == OP_Return || node->opcode == OP_Throw || node->opcode == OP_Deoptimize ||
         node->opcode == OP_Terminate || node->opcode == OP_Dead;
}

static bool control_is(const Node *node, Opcode opcode) {
  return node_control(node)->opcode == opcode || node_control(node)->opcode == OP_Dead;
}

static const char *check_phi(const Node *phi) {
  if (!control_is(phi, OP_Merge) && !control_is(phi, OP_Loop)) return "is not on a merge or loop";
  if (control_is(phi, OP_Dead) || phi->input_count - 1 == node_control(phi)->input_count)
    return NULL;
  return "does not have one input for each path";
}

static const char *check_place(const Node *node) {
  switch (node->opcode) {
  case OP_End:
    EACH_INPUT (edge, node) {
      if (!is_exit(edge->input)) return "has an input that is no exit";
    }
    return NULL;
  case OP_Loop: return node->input_count == 2 ? NULL : "needs an entry and one back edge";
  case OP_Phi:
  case OP_EffectPhi: return check_phi(node);
  case OP_IfTrue:
  case OP_IfFalse: return control_is(node, OP_Branch) ? NULL : "does not follow a branch";
  case OP_IfSuccess:
  case OP_IfException:
    return control_is(node, OP_Dead) || node_has(node_control(node), MAY_THROW)
               ? NULL
               : "follows a node that cannot throw";
  default: return NULL;
  }
}

// Control goes on to one node, or to the two projections of a branch or of a call in a try block.
static const char *check_successors(const Node *node, uint32_t live) {
  if (!node_has(node, CONTROL_OUT) || node->opcode == OP_Dead) return NULL;
  uint32_t successors = 0, projections = 0, effect_phis = 0;
  EACH_USE (use, node) {
    Node *user = use->user;
    if (user->mark != live || edge_kind(use) != EDGE_CONTROL || user->opcode == OP_Terminate)
      continue;
    if (user->opcode == OP_LoopExit && edge_index(use) == 1) continue;
    successors += node_has(user, CONTROL_OUT) || user->opcode == OP_End;
    projections += user->opcode == OP_IfSuccess || user->opcode == OP_IfException;
    effect_phis += user->opcode == OP_EffectPhi;
  }
  if (effect_phis > 1) return "has several effect phis";
  if (projections == 1) return "needs both IfSuccess and IfException, or neither";
  if (node->opcode == OP_Switch) return successors ? NULL : "has no successor";
  uint32_t expected = node->opcode == OP_Branch || projections ? 2 : 1;
  return successors == expected ? NULL : "has the wrong number of successors";
}

// `seen` has the nodes that come earlier in an order where inputs precede users.
static const char *check_acyclic(const Node *node, const bool *seen) {
  for (uint32_t i = 0; i < node->input_count; i++)
    if (!seen[node_input(node, i)->id] && !node_is_back_edge(node, i))
      return "is on a cycle that no loop's head breaks";
  return NULL;
}

bool graph_verify(Graph *graph, Text *problem) {
  NodeVector nodes = graph_live_nodes(graph);
  uint32_t live = graph_new_mark(graph);
  VECTOR_EACH (node, &nodes) (*node)->mark = live;
  bool *seen = ARENA_ARRAY(graph->arena, bool, graph_id_count(graph));
  VECTOR_EACH (each, &nodes) {
    const Node *node = *each;
    const char *fault = check_inputs(node);
    if (!fault) fault = check_place(node);
    if (!fault) fault = check_successors(node, live);
    if (!fault) fault = check_acyclic(node, seen);
    seen[node->id] = true;
    if (!fault) continue;
    node_print(problem, node);
    text_printf(problem, " %s", fault);
    return false;
  }
  return true;
}
