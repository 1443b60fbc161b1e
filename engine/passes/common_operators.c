// Rules for the operators of common.def, which hold at every level.
#include "passes/matchers.h"
#include "passes/reducers.h"

static Node *reduce_branch(Reducer *self, Node *branch) {
  Graph *graph = self->graph;
  Node *condition = node_input(branch, 0);
  bool truth;
  if (match_truth(condition, &truth)) {
    Node *taken = node_projection(branch, truth ? OP_IfTrue : OP_IfFalse);
    if (taken) graph_replace_with_value(graph, taken, NULL, NULL, node_control(branch));
    return reduced(self, RULE_FoldBranch, graph_dead(graph));
  }
  if (condition->opcode != OP_BooleanNot) return NULL;
  EACH_USE (use, branch) {
    graph_set_operator(graph, use->user, use->user->opcode == OP_IfTrue ? OP_IfFalse : OP_IfTrue,
                       NO_PARAM);
  }
  static const BranchHint opposite[] = {BRANCH_EITHER, BRANCH_LIKELY_FALSE, BRANCH_LIKELY_TRUE};
  graph_set_operator(graph, branch, OP_Branch, INTEGER_PARAM(opposite[branch->param.integer]));
  graph_set_input(graph, branch, 0, node_input(condition, 0));
  return reduced(self, RULE_InvertCondition, branch);
}

static Node *reduce_switch(Reducer *self, Node *node) {
  const Node *value = node_input(node, 0);
  if (value->opcode != OP_NumberConstant || !type_is_int32(value->type)) return NULL;
  Node *taken = node_projection(node, OP_IfDefault);
  EACH_USE (use, node) {
    if (use->user->opcode == OP_IfValue && use->user->param.integer == value->type.min)
      taken = use->user;
  }
  if (taken) graph_replace_with_value(self->graph, taken, NULL, NULL, node_control(node));
  return reduced(self, RULE_FoldBranch, graph_dead(self->graph));
}

// One that always fails stays: the control chain cannot be cut in the middle of a block.
static Node *reduce_conditional_deoptimize(Reducer *self, Node *node) {
  Node *condition = node_input(node, 0);
  bool fails_if = node->opcode == OP_DeoptimizeIf, truth;
  if (match_truth(condition, &truth) && truth != fails_if)
    return reduced(self, RULE_RemoveProvenCheck, node_effect(node));
  if (condition->opcode != OP_BooleanNot) return NULL;
  graph_set_operator(self->graph, node, fails_if ? OP_DeoptimizeUnless : OP_DeoptimizeIf,
                     node->param);
  graph_set_input(self->graph, node, 0, node_input(condition, 0));
  return reduced(self, RULE_InvertCondition, node);
}

// The branch whose two sides do nothing but lead to `merge`, or NULL.
static Node *empty_diamond(const Node *merge) {
  if (merge->opcode != OP_Merge || merge->input_count != 2) return NULL;
  Node *left = node_input(merge, 0), *right = node_input(merge, 1);
  if (left->opcode != OP_IfTrue && left->opcode != OP_IfFalse) return NULL;
  if (right->opcode != OP_IfTrue && right->opcode != OP_IfFalse) return NULL;
  bool empty = node_has_one_use(left) && node_has_one_use(right);
  return empty && node_control(left) == node_control(right) ? node_control(left) : NULL;
}

static Node *reduce_merge(Reducer *self, Node *merge) {
  Node *branch = empty_diamond(merge);
  if (!branch) return NULL;
  EACH_USE (use, merge) {
    if (node_is_phi(use->user)) return NULL;
  }
  Node *control = node_control(branch), *left = node_input(merge, 0), *right = node_input(merge, 1);
  graph_replace_with_value(self->graph, merge, NULL, NULL, control);
  graph_remove(self->graph, left);
  graph_remove(self->graph, right);
  graph_remove(self->graph, branch);
  // What ended in the branch may now be the side of an empty diamond itself.
  EACH_USE (use, control) graph_revisit(self->graph, use->user);
  return reduced(self, RULE_RemoveEmptyDiamond, merge);
}

// `condition ? true : false` and its opposite.
static Node *choice_of_booleans(Graph *graph, Node *condition, Node *if_true, Node *if_false) {
  bool first, second;
  if (!match_truth(if_true, &first) || !match_truth(if_false, &second) || first == second)
    return NULL;
  return first ? condition : GRAPH_ADD(graph, OP_BooleanNot, condition);
}

// The one input of a phi besides itself, or NULL.
static Node *sole_input(const Node *phi) {
  Node *sole = NULL;
  for (uint32_t i = 0; i < phi->first_control; i++) {
    Node *input = node_input(phi, i);
    if (input == phi || input == sole) continue;
    if (sole) return NULL;
    sole = input;
  }
  return sole;
}

static Node *reduce_phi(Reducer *self, Node *phi) {
  Node *merge = node_control(phi), *replacement = sole_input(phi), *branch = empty_diamond(merge);
  if (!replacement && phi->opcode == OP_Phi && branch) {
    uint32_t true_side = node_input(merge, 0)->opcode == OP_IfFalse;
    replacement = choice_of_booleans(self->graph, node_input(branch, 0), node_input(phi, true_side),
                                     node_input(phi, !true_side));
  }
  if (!replacement) return NULL;
  graph_revisit(self->graph, merge);
  return reduced(self, RULE_RemoveRedundantPhi, replacement);
}

static Node *reduce_select(Reducer *self, Node *select) {
  Node *condition = node_input(select, 0);
  Node *if_true = node_input(select, 1), *if_false = node_input(select, 2);
  bool truth = true;
  if (if_true == if_false || match_truth(condition, &truth))
    return reduced(self, RULE_FoldSelect, truth ? if_true : if_false);
  Node *boolean = choice_of_booleans(self->graph, condition, if_true, if_false);
  return boolean ? reduced(self, RULE_FoldSelect, boolean) : NULL;
}

static Node *reduce(Reducer *self, Node *node) {
  switch (node->opcode) {
  case OP_Branch: return reduce_branch(self, node);
  case OP_Switch: return reduce_switch(self, node);
  case OP_DeoptimizeIf:
  case OP_DeoptimizeUnless: return reduce_conditional_deoptimize(self, node);
  case OP_Merge: return reduce_merge(self, node);
  case OP_Phi:
  case OP_EffectPhi: return reduce_phi(self, node);
  case OP_Select: return reduce_select(self, node);
  case OP_BooleanNot:
    if (node_input(node, 0)->opcode != OP_BooleanNot) return NULL;
    return reduced(self, RULE_InvertCondition, node_input(node_input(node, 0), 0));
  default: return NULL;
  }
}

Reducer common_operator_reducer(void) { return (Reducer){.reduce = reduce}; }
