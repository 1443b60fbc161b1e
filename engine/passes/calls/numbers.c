// Math, and the tests and conversions of numbers.
#include "number/number.h"
#include "passes/calls/builtin_call.h"

// After one failure, booleans, null and undefined are converted too.
static Node *number_argument(BuiltinCall *call, uint32_t index) {
  bool is_first_try = may_speculate(call->graph, 1) && index < call->argument_count;
  return EMIT(&call->at, is_first_try ? OP_CheckNumber : OP_CheckNumberOrOddball,
              call_argument(call, index));
}

static Node *reduce_unary(BuiltinCall *call) {
  return EMIT_WITH(&call->at, OP_NumberMath, INTEGER_PARAM(call->variant),
                   number_argument(call, 0));
}

static Node *reduce_clz32(BuiltinCall *call) {
  return EMIT(&call->at, OP_NumberClz32, number_argument(call, 0));
}

static Node *reduce_binary(BuiltinCall *call) {
  Node *left = number_argument(call, 0);
  return EMIT(&call->at, call->variant, left, number_argument(call, 1));
}

static Node *reduce_extreme(BuiltinCall *call) {
  if (!call->argument_count) return NULL;
  Node *extreme = number_argument(call, 0);
  for (uint32_t i = 1; i < call->argument_count; i++)
    extreme = EMIT(&call->at, call->variant, extreme, number_argument(call, i));
  return extreme;
}

static Value random_number(void) { return value_from_double(number_random()); }

static Node *reduce_random(BuiltinCall *call) {
  return emit_leaf(&call->at, HELPER(random_number), TYPE_INTEGER | TYPE_OTHER_NUMBER, 0, NULL);
}

static Node *reduce_is_nan(BuiltinCall *call) {
  Node *number = number_argument(call, 0);
  return EMIT(&call->at, OP_BooleanNot, EMIT(&call->at, OP_NumberEqual, number, number));
}

// The tests of Number convert nothing, so they take numbers alone.
static Node *reduce_number_is_nan(BuiltinCall *call) {
  return call->argument_count ? reduce_is_nan(call) : NULL;
}

// The difference is NaN for NaN and the infinities.
static Node *emit_differs_by_zero(Cursor *at, Node *left, Node *right) {
  return EMIT(at, OP_NumberEqual, EMIT(at, OP_NumberSubtract, left, right),
              graph_number(at->graph, 0));
}

static Node *reduce_is_finite(BuiltinCall *call) {
  Node *number = EMIT(&call->at, OP_CheckNumber, call_argument(call, 0));
  return emit_differs_by_zero(&call->at, number, number);
}

static Node *reduce_is_integer(BuiltinCall *call) {
  Node *number = EMIT(&call->at, OP_CheckNumber, call_argument(call, 0));
  Node *whole = EMIT_WITH(&call->at, OP_NumberMath, INTEGER_PARAM(MATH_Trunc), number);
  return emit_differs_by_zero(&call->at, number, whole);
}

static Node *reduce_to_boolean(BuiltinCall *call) {
  if (call->node->opcode != OP_JSCall) return NULL;
  return EMIT(&call->at, OP_JSToBoolean, call_argument(call, 0));
}

const BuiltinReduction number_reductions[] = {
#define MATH_UNARY(name, Name, function) {"Math", #name, reduce_unary, MATH_##Name, 2},
#include "number/math.def"
    {"Math", "clz32", reduce_clz32, 0, 2},
    {"Math", "imul", reduce_binary, OP_NumberImul, 2},
    {"Math", "pow", reduce_binary, OP_NumberPow, 2},
    {"Math", "atan2", reduce_binary, OP_NumberAtan2, 2},
    {"Math", "min", reduce_extreme, OP_NumberMin, 2},
    {"Math", "max", reduce_extreme, OP_NumberMax, 2},
    {"Math", "random", reduce_random, 0, 0},
    {"globalThis", "isNaN", reduce_is_nan, 0, 2},
    {"globalThis", "isFinite", reduce_is_finite, 0, 1},
    {"Number", "isNaN", reduce_number_is_nan, 0, 1},
    {"Number", "isFinite", reduce_is_finite, 0, 1},
    {"Number", "isInteger", reduce_is_integer, 0, 1},
    {NULL, "Boolean", reduce_to_boolean, 0, 0},
    {0}};
