// Truncation analysis, and its first use: deciding which integer operations need their checks.
#include "passes/matchers.h"
#include "passes/passes.h"
#include "passes/representation/plan.h"
#include "passes/typing/node_types.h"

typedef struct {
  Plan *plans;
  bool *visited;
  NodeVector revisits; // what a loop's back edge asks more of, after its visit
} Analysis;

bool node_is_essential(const Node *node) {
  switch (node->opcode) {
  case OP_Allocate:
  case OP_LoadField:
  case OP_LoadArgument:
  case OP_LoadElement:
  case OP_LoadTypedElement:
  case OP_StringCharCodeAt:
  case OP_CompareShapes:
  case OP_ConvertReceiver: return false;
  default: return node_has(node, EFFECT_OUT | CONTROL_OUT);
  }
}

static void ask_of(Analysis *self, Node *node, Need need) {
  if (need <= self->plans[node->id].need) return;
  self->plans[node->id].need = need;
  if (!self->visited[node->id]) return;
  self->visited[node->id] = false;
  VECTOR_PUSH(&self->revisits, node);
}

static void visit(Analysis *self, const Node *node) {
  Plan *plan = &self->plans[node->id];
  self->visited[node->id] = true;
  if (plan->need == NEED_NOTHING && !node_is_essential(node)) return;
  *plan = plan_node(node, plan->need);
  if (plan->need == NEED_NOTHING && !opcode_has(plan->opcode, EFFECT_OUT | CONTROL_OUT)) return;
  for (uint32_t i = 0; i < node->value_count; i++)
    ask_of(self, node_input(node, i), plan_use(plan, i).need);
  if (opcode_has(plan->opcode, FRAME_STATE_IN) && node_frame_state(node))
    ask_of(self, node_frame_state(node), NEED_EXACT);
}

Plan *plan_graph(Graph *graph, NodeVector order) {
  Analysis self = {ARENA_ARRAY(graph->arena, Plan, graph_id_count(graph)),
                   ARENA_ARRAY(graph->arena, bool, graph_id_count(graph)),
                   {.arena = graph->arena}};
  for (uint32_t i = order.count; i-- > 0;) visit(&self, order.items[i]);
  while (self.revisits.count) visit(&self, VECTOR_POP(&self.revisits));
  return self.plans;
}

static void settle(Graph *graph, Node *node, const Plan *plan) {
  bool checked = opcode_has(plan->opcode, FRAME_STATE_IN);
  bool ignores_minus_zero = node->opcode >= OP_SpeculativeInt32Mul &&
                            (plan->need != NEED_EXACT || !type_maybe(node->type, TYPE_MINUS_ZERO));
  graph_set_operator(graph, node, plan->opcode,
                     INTEGER_PARAM(ignores_minus_zero ? IGNORE_MINUS_ZERO : CHECK_MINUS_ZERO));
  if (ignores_minus_zero) graph_set_type(graph, node, type_identify_zeros(node->type));
  if (checked) graph_set_type(graph, node, type_intersect(node->type, type_int32()));
  graph_step(graph, checked ? RULE_CheckInt32Result : RULE_TruncateSum, node);
}

// This comes before any type relies on those checks. Later, a check could look needless just
// because its own guarantee had folded its users away.
void settle_speculation(Graph *graph) {
  if (!graph_has(graph, node_is_speculative)) return;
  NodeVector order = graph_live_nodes(graph);
  const Plan *plans = plan_graph(graph, order);
  bool dropped_states = false;
  VECTOR_EACH (node, &order) {
    if (!node_is_speculative(*node)) continue;
    settle(graph, *node, &plans[(*node)->id]);
    dropped_states |= !node_frame_state(*node);
  }
  if (dropped_states) graph_trim(graph);
}
