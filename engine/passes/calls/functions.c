// Calls that lead to other calls: call, apply, bind, and spreads of arguments that are known.
#include "passes/calls/builtin_call.h"
#include "passes/calls/call_reducer.h"
#include "passes/specialization/arguments.h"
#include "runtime/bound_function.h"
#include "runtime/call.h"

static void push_inputs(NodeVector *list, const Node *node, uint32_t first, uint32_t end) {
  for (uint32_t i = first; i < end; i++) VECTOR_PUSH(list, node_input(node, i));
}

static void push_known_arguments(Graph *graph, NodeVector *list, const Node *arguments) {
  push_inputs(list, arguments, first_argument_input(graph, arguments), arguments->value_count);
}

// The start of a call of the receiver, with the first argument as its own receiver.
static NodeVector shifted_inputs(const BuiltinCall *call) {
  NodeVector inputs = {.arena = call->graph->arena};
  VECTOR_PUSH(&inputs, call->receiver);
  VECTOR_PUSH(&inputs, call_argument(call, 0));
  return inputs;
}

static Node *forward(Graph *graph, Node *call, NodeVector inputs) {
  graph_rewrite(graph, call, OP_JSCall, INTEGER_PARAM(CALLEE_NOT_IN_FEEDBACK), inputs.count,
                inputs.items);
  return call;
}

static Node *reduce_function_call(BuiltinCall *call) {
  NodeVector inputs = shifted_inputs(call);
  push_inputs(&inputs, call->node, 3, call->node->value_count);
  return forward(call->graph, call->node, inputs);
}

static Node *reduce_function_apply(BuiltinCall *call) {
  NodeVector inputs = shifted_inputs(call);
  Node *list = call_argument(call, 1);
  if (arguments_are_known(call->graph, list))
    push_known_arguments(call->graph, &inputs, list);
  else if (!type_is(list->type, TYPE_NULLISH))
    return NULL;
  return forward(call->graph, call->node, inputs);
}

const BuiltinReduction function_reductions[] = {
    {"Function.prototype", "call", reduce_function_call, 0, 0},
    {"Function.prototype", "apply", reduce_function_apply, 0, 0},
    {0}};

Node *forward_bound_call(Graph *graph, Node *call, const Function *bound) {
  enum { MOST_ARGUMENTS = 64 };
  const Value *captured = bound->context->slots;
  const ValueArray *arguments = as_pointer(captured[BOUND_ARGUMENTS]);
  if (call->value_count + arguments->capacity > MOST_ARGUMENTS) return NULL;
  NodeVector inputs = {.arena = graph->arena};
  VECTOR_PUSH(&inputs, graph_constant(graph, captured[BOUND_TARGET]));
  VECTOR_PUSH(&inputs, graph_constant(graph, captured[BOUND_THIS]));
  for (uint32_t i = 0; i < arguments->capacity; i++)
    VECTOR_PUSH(&inputs, graph_constant(graph, arguments->items[i]));
  push_inputs(&inputs, call, 2, call->value_count);
  return forward(graph, call, inputs);
}

// ---- Spreads ----

Node *expand_spread(Graph *graph, Node *call) {
  Node *spread = node_input(call, call->value_count - 1);
  if (!arguments_are_known(graph, spread)) return NULL;
  NodeVector inputs = {.arena = graph->arena};
  push_inputs(&inputs, call, 0, call->value_count - 1);
  push_known_arguments(graph, &inputs, spread);
  graph_rewrite(graph, call, call->opcode == OP_JSCallWithSpread ? OP_JSCall : OP_JSConstruct,
                call->param, inputs.count, inputs.items);
  return call;
}

// Both take the inputs of their operator.

static Value call_spreading(Value *inputs, uint32_t count) {
  return call_with_spread(inputs[0], inputs[1], count - 2, inputs + 2);
}

static Value construct_spreading(Value *inputs, uint32_t count) {
  return construct_with_spread(inputs[0], count - 2, inputs + 2, inputs[1]);
}

Node *lower_spread_call(Reducer *self, Node *node) {
  Param helper = node->opcode == OP_JSCallWithSpread ? LIST_HELPER(call_spreading)
                                                     : LIST_HELPER(construct_spreading);
  graph_set_operator(self->graph, node, OP_JSCallRuntime, helper);
  return reduced(self, RULE_CallHelper, node);
}
