// Which reducers run in the two passes.
#include "passes/specialization.h"

#include "passes/calls/call_reducer.h"
#include "passes/inlining/construction.h"
#include "passes/inlining/heuristic.h"
#include "passes/inlining/verdicts.h"
#include "passes/reducers.h"
#include "passes/specialization/rules.h"

static Node *specialize(Reducer *self, Node *node) {
  switch (node->opcode) {
  case OP_JSLoadGlobal: return specialize_global_load(self, node);
  case OP_JSStoreGlobal: return specialize_global_store(self, node);
  case OP_JSLoadContext:
  case OP_JSStoreContext: return specialize_context_access(self, node);
  case OP_JSLoadNamed:
  case OP_JSStoreNamed: return specialize_named_access(self, node, BEFORE_INLINING);
  case OP_JSLoadProperty:
  case OP_JSStoreProperty: return specialize_keyed_access(self, node, BEFORE_INLINING);
  case OP_JSLoadSuper: return specialize_super_load(self, node);
  case OP_JSLoadPrototype: return specialize_prototype_load(self, node);
  case OP_JSInstanceOf: return specialize_instance_of(self, node);
  case OP_JSCreateLiteral: return lower_literal(self, node);
  default: return NULL;
  }
}

void run_inlining(Compilation *compilation) {
  Reducer dead_code = dead_code_reducer(), common = common_operator_reducer();
  Reducer folding = constant_folding_reducer(), specialization = {.reduce = specialize};
  Reducer calls = call_reducer();
  InliningHeuristic inlining = inlining_heuristic(compilation);
  GRAPH_REDUCE(compilation->graph, &dead_code, &common, &folding, &specialization, &calls,
               &inlining.reducer);
  if (RECORDING) report_verdicts(compilation);
}

static Node *lower(Reducer *self, Node *node) {
  switch (node->opcode) {
  case OP_JSLoadNamed:
  case OP_JSStoreNamed: return specialize_named_access(self, node, AFTER_INLINING);
  case OP_JSLoadProperty:
  case OP_JSStoreProperty: return specialize_keyed_access(self, node, AFTER_INLINING);
  case OP_JSLoadContext:
  case OP_JSStoreContext: return lower_context_access(self, node);
  case OP_JSLoadSuper: return lower_super_load(self, node);
  case OP_JSLoadPrototype: return lower_prototype_load(self, node);
  case OP_JSForInKey: return lower_for_in_key(self, node);
  case OP_JSHasProperty: return lower_in_operator(self, node);
  case OP_JSConstruct: return lower_construct(self, node);
  case OP_JSCreateClosure: return lower_closure(self, node);
  case OP_JSCreateContext: return lower_context(self, node);
  case OP_JSCreateArguments: return lower_arguments(self, node);
  case OP_JSCallWithSpread:
  case OP_JSConstructWithSpread: return lower_spread_call(self, node);
  default: return NULL;
  }
}

void lower_creation(Compilation *compilation) {
  Reducer dead_code = dead_code_reducer(), lowering = {.reduce = lower};
  GRAPH_REDUCE(compilation->graph, &dead_code, &lowering);
}
