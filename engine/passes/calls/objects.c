// Object and its prototype.
#include "passes/calls/builtin_call.h"
#include "passes/matchers.h"

// As in `for (key in object) if (object.hasOwnProperty(key))`. Else NULL.
static Node *emit_has_listed_key(BuiltinCall *call, Node *object, Node *key) {
  key = node_origin(key);
  if (key->opcode != OP_JSForInKey) return NULL;
  // For-in has converted its operand to an object.
  Node *listed = node_origin(node_input(key, 1));
  if (listed->opcode == OP_JSToObject) listed = node_origin(node_input(listed, 0));
  if (listed != node_origin(object)) return NULL;
  Node *is_unchanged =
      EMIT(&call->at, OP_HasShape, EMIT(&call->at, OP_CheckReceiver, object), node_input(key, 2));
  EMIT_WITH(&call->at, OP_DeoptimizeUnless, INTEGER_PARAM(DEOPT_WrongShape), is_unchanged);
  return graph_boolean(call->graph, true);
}

static Node *reduce_has_own_property(BuiltinCall *call) {
  return emit_has_listed_key(call, call->receiver, call_argument(call, 0));
}

static Node *reduce_has_own(BuiltinCall *call) {
  return emit_has_listed_key(call, call_argument(call, 0), call_argument(call, 1));
}

// Libraries write `Object(value)` for values that are nearly always objects.
static Node *reduce_object_constructor(BuiltinCall *call) {
  if (call->node->opcode == OP_JSConstruct && call->receiver != node_input(call->node, 0))
    return NULL;
  if (!call->argument_count) return emit_object(&call->at, vm.empty_object_shape, NULL, NULL);
  return EMIT(&call->at, OP_CheckReceiver, call_argument(call, 0));
}

const BuiltinReduction object_reductions[] = {
    {"Object.prototype", "hasOwnProperty", reduce_has_own_property, 0, 1},
    {"Object", "hasOwn", reduce_has_own, 0, 1},
    {NULL, "Object", reduce_object_constructor, 0, 1},
    {0}};
