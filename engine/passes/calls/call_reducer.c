// Finds the reduction for a call's target, and applies it.
#include "passes/calls/call_reducer.h"

#include "passes/calls/builtin_call.h"
#include "passes/inlining/verdicts.h"
#include "runtime/call.h"

static bool describes(const BuiltinReduction *reduction, const Function *function) {
  if (reduction->owner) return is_builtin(function, reduction->owner, reduction->name);
  const SharedFunction *shared = function->shared;
  return shared->flags & FUNCTION_CONSTRUCTOR && string_equals_ascii(shared->name, reduction->name);
}

static const BuiltinReduction *search_tables(const Function *function) {
  static const BuiltinReduction *const tables[] = {
      number_reductions,     string_reductions,     array_reductions,
      array_loop_reductions, collection_reductions, iterator_reductions,
      object_reductions,     data_view_reductions,  function_reductions};
  for (size_t i = 0; i < COUNT_OF(tables); i++)
    for (const BuiltinReduction *reduction = tables[i]; reduction->name; reduction++)
      if (describes(reduction, function)) return reduction;
  return NULL;
}

// NULL if there is none. Natives with a context are made at run time, under any name.
static const BuiltinReduction *reduction_for(const Function *function) {
  if (!(function->shared->flags & FUNCTION_NATIVE) || function->context) return NULL;
  return search_tables(function);
}

// Makes the callee a constant if feedback saw one built-in that is worth it.
static Node *check_target(Reducer *self, Node *node, Function *function) {
  Graph *graph = self->graph;
  if (!may_speculate(graph, TRIES_WITH_FEEDBACK)) return NULL;
  Cursor at = cursor_before(graph, node);
  Node *callee = node_input(node, 0), *constant = graph_cell(graph, function);
  EMIT_WITH(&at, OP_DeoptimizeUnless, INTEGER_PARAM(DEOPT_WrongCallTarget),
            EMIT(&at, OP_ReferenceEqual, callee, constant));
  graph_set_input(graph, node, node->first_effect, at.effect);
  graph_set_input(graph, node, 0, constant);
  if (node->opcode == OP_JSConstruct && node_input(node, 1) == callee)
    graph_set_input(graph, node, 1, constant);
  return reduced(self, RULE_CheckCallTarget, node);
}

static Node *apply_reduction(Reducer *self, Node *node, const BuiltinReduction *reduction,
                             Targets targets) {
  Graph *graph = self->graph;
  if (reduction->tries && !may_speculate(graph, reduction->tries)) return NULL;
  if (node->opcode == OP_JSConstruct && reduction->owner) return NULL;
  BuiltinCall call = {graph,
                      node,
                      cursor_before(graph, node),
                      node_input(node, 1),
                      node->value_count - 2,
                      reduction->variant};
  Node *result = reduction->reduce(&call);
  if (!result) return NULL;
  SiteDecision decision = decision_new(VERDICT_REDUCED, targets);
  decide_site(graph->compilation, node->site, &decision);
  if (result == node) return reduced(self, RULE_ForwardCall, node);
  return reduced(self, RULE_ReduceBuiltin, cursor_replace(&call.at, node, result));
}

static Node *reduce_call(Reducer *self, Node *node) {
  Targets targets = find_targets(node);
  if (targets.count != 1 || targets.saw_others || targets.targets[0].kind != TARGET_CLOSURE)
    return NULL;
  Function *function = targets.targets[0].function;
  const BuiltinReduction *reduction = reduction_for(function);
  bool is_bound = function->shared->flags & FUNCTION_BOUND && node->opcode == OP_JSCall;
  if (!reduction && !is_bound) return NULL;
  if (!targets.is_proven) return check_target(self, node, function);
  if (is_bound)
    return reduced(self, RULE_ForwardCall, forward_bound_call(self->graph, node, function));
  return apply_reduction(self, node, reduction, targets);
}

static Node *reduce(Reducer *self, Node *node) {
  switch (node->opcode) {
  case OP_JSCall:
  case OP_JSConstruct: return reduce_call(self, node);
  case OP_JSCallWithSpread:
  case OP_JSConstructWithSpread:
    return reduced(self, RULE_ExpandSpread, expand_spread(self->graph, node));
  default: return NULL;
  }
}

Reducer call_reducer(void) { return (Reducer){.reduce = reduce}; }
