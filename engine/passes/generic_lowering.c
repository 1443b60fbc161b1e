// Generic lowering: what no earlier pass could specialize becomes a call.
#include "ir/frame_state.h"
#include "ir/js_params.h"
#include "passes/passes.h"
#include "runtime/convert.h"
#include "runtime/operators.h"

static Value string_less_than(String *left, String *right) {
  return value_from_bool(chars_compare(string_chars(left), string_chars(right)) < 0);
}

static String *number_value_to_string(Value number) { return number_to_string(as_number(number)); }

static Value convert_to_string(Value value) { return to_string(value); }
static Value convert_to_object(Value value) { return to_object(value); }

enum { NO_VARIANT = -1 };

// `variant` is a last argument that tells the function which operator is meant.
typedef struct {
  Helper helper;
  int variant;
} GenericCall;

#define VARIANT(opcode, function, variant) [OP_##opcode] = {{#opcode, function, false}, variant}
#define PLAIN(opcode, function) VARIANT(opcode, function, NO_VARIANT)

static const GenericCall generic_calls[OPCODE_COUNT] = {
    VARIANT(JSAdd, operate, OPERATOR_ADD),
    VARIANT(JSSubtract, operate, OPERATOR_SUBTRACT),
    VARIANT(JSMultiply, operate, OPERATOR_MULTIPLY),
    VARIANT(JSDivide, operate, OPERATOR_DIVIDE),
    VARIANT(JSModulus, operate, OPERATOR_MODULO),
    VARIANT(JSExponentiate, operate, OPERATOR_POWER),
    VARIANT(JSBitwiseOr, operate, OPERATOR_OR),
    VARIANT(JSBitwiseXor, operate, OPERATOR_XOR),
    VARIANT(JSBitwiseAnd, operate, OPERATOR_AND),
    VARIANT(JSShiftLeft, operate, OPERATOR_SHIFT_LEFT),
    VARIANT(JSShiftRight, operate, OPERATOR_SHIFT_RIGHT),
    VARIANT(JSShiftRightLogical, operate, OPERATOR_SHIFT_RIGHT_LOGICAL),
    VARIANT(JSIncrement, operate_unary, OPERATOR_INCREMENT),
    VARIANT(JSDecrement, operate_unary, OPERATOR_DECREMENT),
    VARIANT(JSNegate, operate_unary, OPERATOR_NEGATE),
    VARIANT(JSBitwiseNot, operate_unary, OPERATOR_BITWISE_NOT),
    VARIANT(JSLessThan, compare, RELATION_LESS),
    VARIANT(JSGreaterThan, compare, RELATION_GREATER),
    VARIANT(JSLessThanOrEqual, compare, RELATION_LESS_OR_EQUAL),
    VARIANT(JSGreaterThanOrEqual, compare, RELATION_GREATER_OR_EQUAL),
    PLAIN(JSEqual, loose_equal),
    PLAIN(JSToNumeric, to_numeric),
    PLAIN(JSToString, convert_to_string),
    PLAIN(JSToName, to_name),
    PLAIN(JSToObject, convert_to_object),
    PLAIN(JSInstanceOf, instance_of),
    PLAIN(JSTypeOf, type_of),
    PLAIN(StringConcat, string_join),
    PLAIN(StringLessThan, string_less_than),
    PLAIN(NumberToString, number_value_to_string),
};

static void lower_to_helper(Graph *graph, Node *node, const GenericCall *call) {
  graph_set_operator(graph, node, node_has(node, MAY_CALL) ? OP_JSCallRuntime : OP_CallPure,
                     POINTER_PARAM(&call->helper));
  if (call->variant != NO_VARIANT)
    graph_insert_input(graph, node, node->value_count, graph_int32(graph, call->variant));
}

static void drop_used_registers(Graph *graph, Node *call) {
  Node *before = node_frame_state(call);
  if (!before) return;
  graph_set_input(graph, call, call->value_count, frame_state_after(graph, before));
  if (!before->first_use) graph_remove(graph, before);
}

void lower_generic_operators(Graph *graph) {
  for (uint32_t id = 0, count = graph_id_count(graph); id < count; id++) {
    Node *node = graph->nodes.items[id];
    const GenericCall *call = &generic_calls[node->opcode];
    if (node->removed || (!call->helper.address && !node_has(node, MAY_CALL))) continue;
    graph->position = node->position;
    if (call->helper.address) lower_to_helper(graph, node, call);
    if (node->opcode == OP_JSCall) graph_set_operator(graph, node, OP_Call, NO_PARAM);
    if (node->opcode == OP_JSConstruct) graph_set_operator(graph, node, OP_Construct, NO_PARAM);
    drop_used_registers(graph, node);
    graph_step(graph, RULE_LowerToCall, node);
  }
}
