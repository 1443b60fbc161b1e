// The type that each operator gives.
#include "passes/typing/node_types.h"

#include "passes/matchers.h"

static Type input_type(const Node *node, uint32_t index) { return node_input(node, index)->type; }
static Type boolean_type(void) { return type_of_kinds(TYPE_BOOLEAN); }

Opcode number_opcode_of(Opcode opcode) {
  switch (opcode) {
  case OP_JSAdd:
  case OP_JSIncrement:
  case OP_SpeculativeInt32Add:
  case OP_CheckedInt32Add: return OP_NumberAdd;
  case OP_JSSubtract:
  case OP_JSDecrement:
  case OP_SpeculativeInt32Sub:
  case OP_CheckedInt32Sub: return OP_NumberSubtract;
  case OP_JSMultiply:
  case OP_JSNegate:
  case OP_SpeculativeInt32Mul:
  case OP_CheckedInt32Mul: return OP_NumberMultiply;
  case OP_JSDivide:
  case OP_SpeculativeInt32Div:
  case OP_CheckedInt32Div: return OP_NumberDivide;
  case OP_JSModulus:
  case OP_SpeculativeInt32Mod:
  case OP_CheckedInt32Mod: return OP_NumberModulus;
  case OP_JSExponentiate: return OP_NumberPow;
  case OP_JSBitwiseOr: return OP_NumberBitwiseOr;
  case OP_JSBitwiseNot:
  case OP_JSBitwiseXor: return OP_NumberBitwiseXor;
  case OP_JSBitwiseAnd: return OP_NumberBitwiseAnd;
  case OP_JSShiftLeft: return OP_NumberShiftLeft;
  case OP_JSShiftRight: return OP_NumberShiftRight;
  case OP_JSShiftRightLogical: return OP_NumberShiftRightLogical;
  default: UNREACHABLE();
  }
}

uint64_t opcode_tested_kinds(Opcode opcode) {
  switch (opcode) {
  case OP_ObjectIsNumber:
  case OP_CheckNumber: return TYPE_NUMBER;
  case OP_CheckNumberOrOddball: return TYPE_NUMBER_OR_ODDBALL;
  case OP_ObjectIsBoolean: return TYPE_BOOLEAN;
  case OP_ObjectIsNullish: return TYPE_NULLISH;
  case OP_ObjectIsString:
  case OP_CheckString: return TYPE_STRING;
  case OP_ObjectIsSymbol:
  case OP_CheckSymbol: return TYPE_SYMBOL;
  case OP_ObjectIsBigInt: return TYPE_BIGINT;
  case OP_ObjectIsReceiver:
  case OP_CheckReceiver: return TYPE_RECEIVER;
  case OP_ObjectIsCallable: return TYPE_FUNCTION;
  case OP_ObjectIsArray: return TYPE_ARRAY;
  case OP_CheckNotHole: return TYPE_ANY & ~TYPE_HOLE;
  default: UNREACHABLE();
  }
}

// ---- JavaScript's operators ----

static bool maybe_bigint(Type type) { return type_maybe(type, TYPE_BIGINT | TYPE_RECEIVER); }

static Type type_of_arithmetic(Opcode opcode, Type left, Type right) {
  Type result = type_of_number_operation(number_opcode_of(opcode), type_to_number(left),
                                         type_to_number(right));
  if (maybe_bigint(left) && maybe_bigint(right)) result = type_with(result, TYPE_BIGINT);
  if (opcode != OP_JSAdd || type_is_none(left) || type_is_none(right)) return result;
  if (type_is(left, TYPE_STRING) || type_is(right, TYPE_STRING)) return type_of_kinds(TYPE_STRING);
  bool maybe_string = type_maybe(type_union(left, right), TYPE_STRING | TYPE_RECEIVER);
  return maybe_string ? type_with(result, TYPE_STRING) : result;
}

static Type type_of_unary(Opcode opcode, Type operand) {
  int64_t other = opcode == OP_JSIncrement || opcode == OP_JSDecrement ? 1 : -1;
  Type result = type_of_number_operation(number_opcode_of(opcode), type_to_number(operand),
                                         type_range(other, other));
  return maybe_bigint(operand) ? type_with(result, TYPE_BIGINT) : result;
}

// With `zeros_are_equal`, as === has it.
static Type type_of_identity_test(Type left, Type right, bool zeros_are_equal) {
  if (type_is_none(left) || type_is_none(right)) return (Type){0};
  bool one_oddball = left.kinds == right.kinds && type_is(left, TYPE_ODDBALL | TYPE_HOLE) &&
                     __builtin_popcountll(left.kinds) == 1;
  if (zeros_are_equal) {
    left = type_identify_zeros(left);
    right = type_identify_zeros(right);
  }
  return type_of_test(!one_oddball, type_overlaps(left, right));
}

// ---- Simplified operators ----

static Type type_of_operands(const Node *node, Opcode number_opcode) {
  return type_of_number_operation(number_opcode, input_type(node, 0),
                                  input_type(node, node->value_count - 1));
}

// Whether a sum will be checked, and whether -0 will, is still open: the type must hold either way.
static Type type_of_speculation(const Node *node) {
  Type exact = type_of_operands(node, number_opcode_of(node->opcode));
  if (node->opcode == OP_SpeculativeInt32Add || node->opcode == OP_SpeculativeInt32Sub)
    return exact;
  return type_intersect(exact, type_with(type_int32(), TYPE_MINUS_ZERO));
}

static Type type_of_checked_arithmetic(const Node *node) {
  Type exact = type_of_operands(node, number_opcode_of(node->opcode));
  if (node->param.integer == IGNORE_MINUS_ZERO) exact = type_identify_zeros(exact);
  return type_intersect(exact, type_int32());
}

static Type type_of_kind_test(const Node *node) {
  Type type = input_type(node, 0);
  uint64_t accepted = opcode_tested_kinds(node->opcode);
  uint64_t unknown = node->opcode == OP_ObjectIsCallable ? TYPE_PROXY : TYPE_NONE;
  return type_of_test(!type_is(type, accepted), type_maybe(type, accepted | unknown));
}

static uint64_t kinds_of_cell_kind(CellKind kind) {
  switch (kind) {
  case CELL_ARRAY: return TYPE_ARRAY;
  case CELL_FUNCTION: return TYPE_FUNCTION;
  case CELL_PROXY:
  case CELL_CALLABLE_PROXY: return TYPE_PROXY;
  case CELL_STRING: return TYPE_STRING;
  case CELL_SYMBOL: return TYPE_SYMBOL;
  case CELL_BIGINT: return TYPE_BIGINT;
  default: return kind >= CELL_OBJECT ? TYPE_OTHER_OBJECT : TYPE_INTERNAL;
  }
}

static uint64_t kinds_of_shapes(const ShapeSet *set) {
  uint64_t kinds = TYPE_NONE;
  for (uint32_t i = 0; i < set->count; i++) {
    const ObjectClass *class = set->shapes[i]->class;
    bool is_object = class && class->kind >= CELL_OBJECT;
    kinds |= is_object ? kinds_of_cell_kind(class->kind) : TYPE_NAME | TYPE_BIGINT;
  }
  return kinds;
}

static Type type_of_element(ElementType type) {
  switch (type) {
  case ELEMENT_INT8: return type_range(INT8_MIN, INT8_MAX);
  case ELEMENT_UINT8:
  case ELEMENT_UINT8_CLAMPED: return type_range(0, UINT8_MAX);
  case ELEMENT_INT16: return type_range(INT16_MIN, INT16_MAX);
  case ELEMENT_UINT16: return type_range(0, UINT16_MAX);
  case ELEMENT_INT32: return type_int32();
  case ELEMENT_UINT32: return type_uint32();
  default: return type_of_kinds(TYPE_NUMBER);
  }
}

static Type union_of_inputs(const Node *node, uint32_t first) {
  Type type = {0};
  for (uint32_t i = first; i < node->value_count; i++) type = type_union(type, input_type(node, i));
  return type;
}

static Type type_of_check(const Node *node) {
  Type input = input_type(node, 0);
  switch (node->opcode) {
  case OP_CheckInt32: return type_intersect(input, type_int32());
  case OP_CheckShapes: return type_only(input, kinds_of_shapes(node_shapes(node)));
  case OP_CheckNumberOrOddball: return type_to_number(type_only(input, TYPE_NUMBER_OR_ODDBALL));
  case OP_CheckBounds:
    return type_intersect(type_identify_zeros(input),
                          type_range(0, MIN(input_type(node, 1).max, INT32_MAX) - 1));
  default: return type_only(input, opcode_tested_kinds(node->opcode));
  }
}

static Type type_of_conversion(const Node *node) {
  Type input = input_type(node, 0);
  switch (node->opcode) {
  case OP_OddballToNumber: return type_to_number(input);
  case OP_JSToNumeric:
    return maybe_bigint(input) ? type_with(type_to_number(input), TYPE_BIGINT)
                               : type_to_number(input);
  case OP_JSToBoolean:
  case OP_ToBoolean: return type_to_boolean(input);
  case OP_BooleanNot:
    return type_of_test(type_maybe(input, TYPE_TRUE), type_maybe(input, TYPE_FALSE));
  case OP_ConvertHoleToUndefined:
    return type_maybe(input, TYPE_HOLE) ? type_with(type_without(input, TYPE_HOLE), TYPE_UNDEFINED)
                                        : input;
  default: return type_is(input, TYPE_RECEIVER) ? input : type_of_kinds(TYPE_RECEIVER);
  }
}

Type node_compute_type(const Node *node) {
  switch (node->opcode) {
  case OP_Phi:
  case OP_TypeGuard:
  case OP_LoopExitValue: return union_of_inputs(node, 0);
  case OP_Select: return union_of_inputs(node, 1);

  case OP_JSAdd ... OP_JSShiftRightLogical:
    return type_of_arithmetic(node->opcode, input_type(node, 0), input_type(node, 1));
  case OP_JSIncrement ... OP_JSBitwiseNot: return type_of_unary(node->opcode, input_type(node, 0));
  case OP_JSStrictEqual:
  case OP_StrictEqual:
  case OP_ReferenceEqual:
    return type_of_identity_test(input_type(node, 0), input_type(node, 1),
                                 node->opcode != OP_ReferenceEqual);
  case OP_JSEqual:
  case OP_JSLessThan ... OP_JSGreaterThanOrEqual:
  case OP_JSInstanceOf:
  case OP_StringEqual:
  case OP_StringLessThan:
  case OP_CompareShapes: return boolean_type();
  case OP_JSToNumeric:
  case OP_JSToBoolean:
  case OP_JSToObject:
  case OP_JSConvertReceiver:
  case OP_OddballToNumber:
  case OP_ToBoolean:
  case OP_BooleanNot:
  case OP_ConvertHoleToUndefined:
  case OP_ConvertReceiver: return type_of_conversion(node);
  case OP_JSToName: return type_of_kinds(TYPE_NAME);
  case OP_JSTypeOf:
  case OP_JSToString:
  case OP_StringConcat:
  case OP_NumberToString:
  case OP_StringFromCharCode: return type_of_kinds(TYPE_STRING);
  case OP_JSCreateClosure: return type_of_kinds(TYPE_FUNCTION);
  case OP_JSCreateLiteral:
  case OP_JSCreateArguments:
  case OP_JSConstruct: return type_of_kinds(TYPE_RECEIVER);
  case OP_JSCall:
  case OP_JSLoadNamed:
  case OP_JSLoadProperty:
  case OP_LoadArgument:
  case OP_JSLoadGlobal: return type_of_kinds(TYPE_VALUE);

  case OP_NumberAdd ... OP_NumberAtan2: return type_of_operands(node, node->opcode);
  case OP_NumberMath: return type_of_math(node->param.integer, input_type(node, 0));
  case OP_SpeculativeInt32Add ... OP_SpeculativeInt32Mod: return type_of_speculation(node);
  case OP_CheckedInt32Add ... OP_CheckedInt32Mod: return type_of_checked_arithmetic(node);
  case OP_CheckInt32 ... OP_CheckNumberOrOddball:
  case OP_CheckString ... OP_CheckBounds: return type_of_check(node);
  case OP_ObjectIsNumber ... OP_ObjectIsArray: return type_of_kind_test(node);

  case OP_Allocate: return type_of_kinds(kinds_of_cell_kind(node_allocation(node)->header.kind));
  case OP_LoadField: return node_field(node)->type;
  case OP_LoadTypedElement: return type_of_element(node->param.integer);
  case OP_MaybeGrowElements: return type_of_kinds(TYPE_INTERNAL);
  case OP_StringLength:
    return node_input(node, 0)->opcode == OP_StringFromCharCode ? type_range(1, 1)
                                                                : type_range(0, STRING_MAX_LENGTH);
  case OP_StringCharCodeAt: return type_range(0, UINT16_MAX);
  case OP_ArgumentCount: return type_range(0, INT32_MAX);
  case OP_ArgumentVector: return type_of_kinds(TYPE_INTERNAL);
  default: return type_any();
  }
}

Node *node_narrow_type(Graph *graph, Node *node) {
  if (node->rep != REP_NONE)
    graph_set_type(graph, node, type_intersect(node->type, node_compute_type(node)));
  return node;
}
