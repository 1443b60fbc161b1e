// Folding of simplified operators, by constants and by types.
#include "ir/type_test.h"
#include "passes/matchers.h"
#include "passes/reducers.h"
#include "passes/typing/node_types.h"
#include "runtime/convert.h"
#include "runtime/operators.h"

static Type input_type(const Node *node, uint32_t index) { return node_input(node, index)->type; }

// Replaces a node that may be on the effect chain.
static Node *replace(Reducer *self, Rule rule, Node *node, Node *value) {
  if (!value) return NULL;
  graph_replace_with_value(self->graph, node, value, NULL, NULL);
  return reduced(self, rule, node);
}

static Node *rewrite(Reducer *self, Rule rule, Node *node, Opcode opcode) {
  graph_set_operator(self->graph, node, opcode, NO_PARAM);
  return reduced(self, rule, node);
}

static Node *constant_of_type(Graph *graph, Type type) {
  switch (type.kinds) {
  case TYPE_INTEGER: return type.min == type.max ? graph_number(graph, (double)type.min) : NULL;
  case TYPE_MINUS_ZERO: return graph_number(graph, -0.0);
  case TYPE_NAN: return graph_number(graph, NAN);
  case TYPE_UNDEFINED: return graph_constant(graph, VALUE_UNDEFINED);
  case TYPE_NULL: return graph_constant(graph, VALUE_NULL);
  case TYPE_FALSE: return graph_boolean(graph, false);
  case TYPE_TRUE: return graph_boolean(graph, true);
  default: return NULL;
  }
}

// ---- Numbers ----

static double (*const math_functions[])(double) = {
#define MATH_UNARY(name, Name, function) function,
#include "number/math.def"
};

static Value evaluate(const Node *node, double a, double b) {
  static const BinaryOperator binary[] = {
      OPERATOR_ADD,    OPERATOR_SUBTRACT,   OPERATOR_MULTIPLY,    OPERATOR_DIVIDE,
      OPERATOR_MODULO, OPERATOR_POWER,      OPERATOR_OR,          OPERATOR_XOR,
      OPERATOR_AND,    OPERATOR_SHIFT_LEFT, OPERATOR_SHIFT_RIGHT, OPERATOR_SHIFT_RIGHT_LOGICAL};
  switch (node->opcode) {
  case OP_NumberEqual: return value_from_bool(a == b);
  case OP_NumberLessThan: return value_from_bool(a < b);
  case OP_NumberLessThanOrEqual: return value_from_bool(a <= b);
  case OP_NumberImul: return value_from_int32(number_imul(number_to_int32(a), number_to_int32(b)));
  case OP_NumberClz32: return value_from_int32(number_clz32(number_to_uint32(a)));
  case OP_NumberMin: return value_from_number(number_min(a, b));
  case OP_NumberMax: return value_from_number(number_max(a, b));
  case OP_NumberAtan2: return value_from_number(atan2(a, b));
  case OP_NumberMath: return value_from_number(math_functions[node->param.integer](a));
  default: return value_from_number(number_operate(a, b, binary[node->opcode - OP_NumberAdd]));
  }
}

// Whether `value & mask` keeps every bit that a value of this type can have.
static bool mask_covers(const Node *mask, Type type) {
  if (mask->opcode != OP_NumberConstant || !type_is_int32(type)) return false;
  int64_t bits = number_to_int32(mask->param.number);
  return bits == -1 || ((bits & (bits + 1)) == 0 && type.min >= 0 && type.max <= bits);
}

static bool math_is_identity(MathFunction function, const Node *operand) {
  Type type = operand->type;
  switch (function) {
  case MATH_Abs: return type.kinds == TYPE_INTEGER && type.min >= 0;
  case MATH_Ceil:
  case MATH_Floor:
  case MATH_Round:
  case MATH_Trunc: return !type_maybe(type, TYPE_OTHER_NUMBER);
  case MATH_Fround: return operand->opcode == OP_NumberMath && operand->param.integer == function;
  default: return false;
  }
}

// Whether the operation gives back `left`.
static bool is_identity(const Node *node, const Node *left, const Node *right) {
  switch (node->opcode) {
  case OP_NumberAdd: return node_is_number(right, 0) && !type_maybe(left->type, TYPE_MINUS_ZERO);
  case OP_NumberSubtract: return node_is_number(right, 0);
  case OP_NumberMultiply:
  case OP_NumberDivide: return node_is_number(right, 1);
  case OP_NumberBitwiseOr:
  case OP_NumberBitwiseXor:
  case OP_NumberShiftLeft:
  case OP_NumberShiftRight: return node_is_number(right, 0) && type_is_int32(left->type);
  case OP_NumberShiftRightLogical: return node_is_number(right, 0) && type_is_uint32(left->type);
  case OP_NumberBitwiseAnd: return mask_covers(right, left->type);
  case OP_NumberMath: return math_is_identity(node->param.integer, left);
  default: return false;
  }
}

static bool is_natural_int32(Type type) { return type_within(type, type_range(0, INT32_MAX)); }

// Operations on doubles that have an exact twin on integers, or NULL.
static Node *as_bit_operation(Graph *graph, const Node *node, Node *left, const Node *right) {
  if (node->opcode == OP_NumberModulus && right->opcode == OP_NumberConstant &&
      type_within(right->type, type_range(1, 1LL << 31)) &&
      __builtin_popcountll(right->type.min) == 1 &&
      type_within(left->type, type_range(0, TYPE_MAX_INTEGER)))
    return GRAPH_ADD(graph, OP_NumberBitwiseAnd, left,
                     graph_number(graph, right->param.number - 1));
  bool floors = node->opcode == OP_NumberMath &&
                (node->param.integer == MATH_Floor || node->param.integer == MATH_Trunc);
  if (floors && left->opcode == OP_NumberDivide && is_natural_int32(input_type(left, 0)) &&
      type_within(input_type(left, 1), type_range(1, INT32_MAX)))
    return GRAPH_ADD(graph, OP_NumberBitwiseOr, left, graph_number(graph, 0));
  return NULL;
}

// The x of `x << n >> n`, if it loses no bits; else NULL.
static Node *already_sign_extended(const Node *node, const Node *left, const Node *count) {
  if (node->opcode != OP_NumberShiftRight || left->opcode != OP_NumberShiftLeft ||
      node_input(left, 1) != count || count->opcode != OP_NumberConstant)
    return NULL;
  int64_t limit = INT32_MAX >> (number_to_int32(count->param.number) & 31);
  return type_within(input_type(left, 0), type_range(~limit, limit)) ? node_input(left, 0) : NULL;
}

static Node *fold_number_operation(Reducer *self, Node *node) {
  Node *left = node_input(node, 0), *right = node_input(node, node->value_count - 1);
  if (left->opcode == OP_NumberConstant && right->opcode == OP_NumberConstant) {
    Value result = evaluate(node, left->param.number, right->param.number);
    return reduced(self, RULE_FoldConstants, graph_constant(self->graph, result));
  }
  if (node->opcode == OP_NumberEqual && left == right && !type_maybe(left->type, TYPE_NAN))
    return reduced(self, RULE_FoldComparison, graph_boolean(self->graph, true));
  if (node->opcode == OP_NumberPow && node_is_number(right, 2)) // as number_power has it
    return reduced(self, RULE_ReduceStrength,
                   GRAPH_ADD(self->graph, OP_NumberMultiply, left, left));
  if (is_identity(node, left, right)) return reduced(self, RULE_RemoveIdentity, left);
  if (node_has(node, COMMUTATIVE) && is_identity(node, right, left))
    return reduced(self, RULE_RemoveIdentity, right);
  return replace(self, RULE_RemoveIdentity, node, already_sign_extended(node, left, right))
             ?: replace(self, RULE_ReduceStrength, node,
                        as_bit_operation(self->graph, node, left, right));
}

static Node *fold_checked_arithmetic(Reducer *self, Node *node) {
  Opcode unchecked = number_opcode_of(node->opcode);
  Type exact = type_of_number_operation(unchecked, input_type(node, 0), input_type(node, 1));
  if (!type_is_int32(exact) || type_is_none(exact)) return NULL;
  return rewrite(self, RULE_RemoveOverflowCheck, node, unchecked);
}

// ---- Checks ----

static bool check_is_proven(const Node *node) {
  Type type = input_type(node, 0);
  switch (node->opcode) {
  case OP_CheckInt32: return type_is_int32(type);
  case OP_CheckBounds: return type_within(type, type_range(0, input_type(node, 1).min - 1));
  case OP_CheckNumberOrOddball:
  case OP_OddballToNumber: return type_is(type, TYPE_NUMBER);
  case OP_ConvertHoleToUndefined: return !type_maybe(type, TYPE_HOLE);
  case OP_JSConvertReceiver:
  case OP_ConvertReceiver: return type_is(type, TYPE_RECEIVER);
  case OP_JSToBoolean:
  case OP_ToBoolean: return type_is(type, TYPE_BOOLEAN);
  case OP_TypeGuard: return type_within(type, node->type);
  default: return type_is(type, opcode_tested_kinds(node->opcode));
  }
}

// A load that may be out of bounds is a phi of a number and undefined. Converting the constant
// lets the number stay unboxed.
static Node *convert_phi(Reducer *self, Node *phi) {
  if (phi->opcode != OP_Phi || node_control(phi)->opcode != OP_Merge) return NULL;
  Node *inputs[phi->input_count];
  for (uint32_t i = 0; i < phi->value_count; i++) {
    Node *input = node_input(phi, i);
    inputs[i] = type_is(input->type, TYPE_NUMBER)
                    ? input
                    : constant_of_type(self->graph, type_to_number(input->type));
    if (!inputs[i]) return NULL;
  }
  inputs[phi->value_count] = node_control(phi);
  Node *converted = graph_add(self->graph, OP_Phi, NO_PARAM, phi->input_count, inputs);
  return reduced(self, RULE_ConvertOnEachPath, node_narrow_type(self->graph, converted));
}

static Node *fold_to_boolean(Reducer *self, Node *node) {
  Node *value = node_input(node, 0);
  if (!type_is(value->type, TYPE_RECEIVER | TYPE_NULLISH)) return NULL;
  return reduced(
      self, RULE_ReduceStrength,
      GRAPH_ADD(self->graph, OP_BooleanNot, GRAPH_ADD(self->graph, OP_ObjectIsNullish, value)));
}

// A value of the empty type comes from a check that always fails. Its own checks stay, so that
// what follows them never gets an input of the wrong kind.
static Node *fold_check(Reducer *self, Node *node) {
  if (type_is_none(input_type(node, 0))) return NULL;
  if (check_is_proven(node))
    return replace(self, RULE_RemoveProvenCheck, node, node_input(node, 0));
  if (node->opcode == OP_CheckNumberOrOddball &&
      type_is(input_type(node, 0), TYPE_NUMBER_OR_ODDBALL))
    return rewrite(self, RULE_RemoveProvenCheck, node, OP_OddballToNumber);
  return NULL;
}

// ---- Comparisons ----

static Node *fold_reference_equal(Reducer *self, Node *node) {
  Node *left = node_origin(node_input(node, 0)), *right = node_origin(node_input(node, 1));
  if (left == right || origins_differ(left, right))
    return reduced(self, RULE_FoldComparison, graph_boolean(self->graph, left == right));
  bool truth;
  if (!type_is(input_type(node, 0), TYPE_BOOLEAN) || !match_truth(right, &truth)) return NULL;
  Node *boolean = node_input(node, 0);
  return reduced(self, RULE_FoldComparison,
                 truth ? boolean : GRAPH_ADD(self->graph, OP_BooleanNot, boolean));
}

// The code unit of a string that is known to have just one, or NULL.
static Node *sole_code_unit(Graph *graph, Node *string) {
  if (string->opcode == OP_StringFromCharCode)
    return GRAPH_ADD(graph, OP_NumberBitwiseAnd, node_input(string, 0),
                     graph_number(graph, UINT16_MAX));
  if (string->opcode != OP_HeapConstant || !type_is(string->type, TYPE_STRING)) return NULL;
  String *text = as_string(node_heap_value(string));
  return text->length == 1 ? graph_number(graph, chars_at(string_chars(text), 0)) : NULL;
}

// As where the result of typeof was kept in a variable. NULL unless these are that and a constant.
static Node *as_type_test(Graph *graph, const Node *type_name, const Node *text) {
  if (type_name->opcode != OP_JSTypeOf || text->opcode != OP_HeapConstant ||
      !type_is(text->type, TYPE_STRING))
    return NULL;
  for (TypeTest test = 0; test < TYPE_TEST_RECEIVER; test++)
    if (string_equals_ascii(as_string(node_heap_value(text)), type_test_name(test)))
      return graph_type_test(graph, node_input(type_name, 0), test);
  return graph_boolean(graph, false);
}

static Node *fold_string_equal(Reducer *self, Node *node) {
  Node *left = node_input(node, 0), *right = node_input(node, 1);
  if (left->opcode == OP_HeapConstant && right->opcode == OP_HeapConstant) {
    bool equal = strict_equal(node_heap_value(left), node_heap_value(right));
    return reduced(self, RULE_FoldComparison, graph_boolean(self->graph, equal));
  }
  return replace(self, RULE_TestTypeDirectly, node,
                 as_type_test(self->graph, left, right) ?: as_type_test(self->graph, right, left));
}

static Node *fold_string_comparison(Reducer *self, Node *node) {
  Node *left = node_input(node, 0), *right = node_input(node, 1);

  if (left->opcode != OP_StringFromCharCode && right->opcode != OP_StringFromCharCode) return NULL;
  left = sole_code_unit(self->graph, left);
  right = sole_code_unit(self->graph, right);
  if (!left || !right) return NULL;
  Opcode opcode = node->opcode == OP_StringEqual ? OP_NumberEqual : OP_NumberLessThan;
  return reduced(self, RULE_CompareCodeUnits, GRAPH_ADD(self->graph, opcode, left, right));
}

static Node *fold_strict_equal(Reducer *self, Node *node) {
  Type left = input_type(node, 0), right = input_type(node, 1), either = type_union(left, right);
  if (type_is(left, TYPE_UNIQUE) || type_is(right, TYPE_UNIQUE))
    return rewrite(self, RULE_SpecializeEquality, node, OP_ReferenceEqual);
  if (type_is(either, TYPE_NUMBER))
    return rewrite(self, RULE_SpecializeEquality, node, OP_NumberEqual);
  if (type_is(either, TYPE_STRING))
    return rewrite(self, RULE_SpecializeEquality, node, OP_StringEqual);
  return NULL;
}

// ---- Constant cells ----

static Node *constant_field(Graph *graph, const Node *cell, const FieldAccess *field) {
  if (!field->immutable || !type_is(cell->type, TYPE_CELL)) return NULL;
  const void *address = (char *)as_pointer(node_heap_value(cell)) + field->offset;
  switch (field->storage) {
  case FIELD_TAGGED: return graph_constant(graph, *(const Value *)address);
  case FIELD_ADDRESS: return graph_address(graph, *(void *const *)address);
  case FIELD_UINT32: return graph_number(graph, *(const uint32_t *)address);
  default: return graph_number(graph, *(const uint8_t *)address);
  }
}

// The result of a unary operator on a HeapConstant, or NULL.
static Node *apply_to_constant(Graph *graph, const Node *node, const Node *constant) {
  Value value = node_heap_value(constant);
  switch (node->opcode) {
  case OP_LoadField: return constant_field(graph, constant, node_field(node));
  case OP_StringLength:
    return is_string(value) ? graph_number(graph, as_string(value)->length) : NULL;
  case OP_JSTypeOf: return graph_constant(graph, type_of(value));
  default: return graph_boolean(graph, to_boolean(value));
  }
}

static Node *fold_unary(Reducer *self, Node *node) {
  Node *operand = node_origin(node_input(node, 0));
  if (operand->opcode != OP_HeapConstant || type_is(operand->type, TYPE_HOLE)) return NULL;
  // Behind a check that may fail, the constant need not be the kind of cell that has the field.
  if (node->opcode == OP_LoadField && operand != node_input(node, 0)) return NULL;
  return replace(self, RULE_FoldConstants, node, apply_to_constant(self->graph, node, operand));
}

static Node *fold_operator(Reducer *self, Node *node) {
  switch (node->opcode) {
  case OP_NumberAdd ... OP_NumberMath: return fold_number_operation(self, node);
  case OP_SpeculativeInt32Add ... OP_SpeculativeInt32Mod:
  case OP_CheckedInt32Add ... OP_CheckedInt32Mod: return fold_checked_arithmetic(self, node);
  case OP_OddballToNumber: return fold_check(self, node) ?: convert_phi(self, node_input(node, 0));
  case OP_CheckInt32 ... OP_CheckNumberOrOddball:
  case OP_CheckString ... OP_CheckReceiver:
  case OP_CheckNotHole:
  case OP_CheckBounds:
  case OP_ConvertHoleToUndefined:
  case OP_JSConvertReceiver:
  case OP_ConvertReceiver:
  case OP_TypeGuard: return fold_check(self, node);
  case OP_JSToBoolean:
  case OP_ToBoolean:
    return fold_unary(self, node) ?: fold_check(self, node) ?: fold_to_boolean(self, node);
  case OP_ReferenceEqual: return fold_reference_equal(self, node);
  case OP_JSStrictEqual:
  case OP_StrictEqual: return fold_strict_equal(self, node);
  case OP_StringEqual: return fold_string_equal(self, node) ?: fold_string_comparison(self, node);
  case OP_StringLessThan: return fold_string_comparison(self, node);
  case OP_LoadField:
  case OP_StringLength:
  case OP_JSTypeOf: return fold_unary(self, node);
  default: return NULL;
  }
}

// Phis are left to the typer: narrowing round a loop might take a step for every integer.
static Node *narrow(Reducer *self, Node *node) {
  Type before = node->type;
  if (node->opcode == OP_Phi || type_equal(before, node_narrow_type(self->graph, node)->type))
    return NULL;
  graph_step(self->graph, RULE_NarrowType, node);
  return reduced_silently(self, node);
}

static Node *reduce(Reducer *self, Node *node) {
  if (node->rep == REP_NONE || !node->input_count || node->opcode == OP_ObjectState) return NULL;
  Node *narrowed = narrow(self, node);
  if (!node_has(node, EFFECT_OUT) || node->opcode == OP_JSStrictEqual) {
    Node *constant = constant_of_type(self->graph, node->type);
    if (constant) return replace(self, RULE_FoldByType, node, constant);
  }
  return fold_operator(self, node) ?: narrowed;
}

Reducer constant_folding_reducer(void) { return (Reducer){.reduce = reduce}; }
