// The choice of a machine operator for each simplified one.
//
// A word32 holds the low 32 bits of an integer. A node yields one only if its type says how to read
// the bits (as int32 or as uint32), or if no user looks at the rest.
#include "passes/representation/plan.h"

#include "passes/matchers.h"
#include "passes/typing/number_types.h"

#define TAGGED ((Use){REP_TAGGED, NEED_EXACT})
#define BIT ((Use){REP_BIT, NEED_EXACT})
#define WORD32 ((Use){REP_WORD32, NEED_LOW_BITS})
#define WORD64 ((Use){REP_WORD64, NEED_UNSIGNED_ZERO})
#define FLOAT64 ((Use){REP_FLOAT64, NEED_EXACT})
#define AS_IT_IS ((Use){REP_NONE, NEED_EXACT})

static Type input_type(const Node *node, uint32_t index) { return node_input(node, index)->type; }

ALWAYS_INLINE Plan with_uses(Opcode opcode, Use first, Use second, Use third, Use rest) {
  return (Plan){opcode, operators[opcode].rep, .uses = {first, second, third, rest}};
}
ALWAYS_INLINE Plan uniform(Opcode opcode, Use use) { return with_uses(opcode, use, use, use, use); }
ALWAYS_INLINE Plan yielding(Representation output, Plan plan) {
  plan.output = output;
  return plan;
}

// For operators where the sign of a zero input shows only in the sign of a zero result.
static Use float64_for(Need need) { return (Use){REP_FLOAT64, MAX(need, NEED_UNSIGNED_ZERO)}; }

static Type as_needed(Type type, Need need) {
  return need == NEED_EXACT ? type : type_identify_zeros(type);
}

static bool fits_word32(Type type, Need need) {
  if (need <= NEED_LOW_BITS) return type_is(type, TYPE_NUMBER);
  return type_is_int32(as_needed(type, need)) || type_is_uint32(as_needed(type, need));
}

static bool fits_word64(Type type, Need need) {
  return type_is(as_needed(type, need), TYPE_INTEGER);
}

// The operands' values, with -0 as 0.
static Type operands_of(const Node *node) {
  return type_identify_zeros(
      type_union(input_type(node, 0), input_type(node, node->value_count - 1)));
}

// ---- Arithmetic ----

// Doubles are exact on safe integers, so there they agree with integer arithmetic.
static Plan plan_ring_operation(const Node *node, Need need, Opcode word32, Opcode word64,
                                Opcode float64) {
  if (type_is_integral(operands_of(node)) && type_is_integral(node->type)) {
    if (fits_word32(node->type, need)) return uniform(word32, WORD32);
    if (fits_word64(node->type, need)) return uniform(word64, WORD64);
  }
  return uniform(float64, float64_for(need));
}

// Where both would do, the one is chosen that the machine reducer can turn into something cheaper.
static bool divides_unsigned(const Node *node) {
  Type operands = operands_of(node), divisor = input_type(node, 1);
  bool wants_multiply = divisor.min == divisor.max && __builtin_popcountll(divisor.min) != 1;
  return type_is_uint32(operands) && !(wants_multiply && type_is_int32(operands));
}

static Plan plan_divide(const Node *node, Need need) {
  if (need <= NEED_LOW_BITS) {
    if (divides_unsigned(node)) return uniform(OP_Uint32Div, WORD32);
    if (type_is_int32(operands_of(node))) return uniform(OP_Int32Div, WORD32);
  }
  return uniform(OP_Float64Div, FLOAT64);
}

static Plan plan_modulus(const Node *node, Need need) {
  if (fits_word32(node->type, need)) {
    if (divides_unsigned(node)) return uniform(OP_Uint32Mod, WORD32);
    if (type_is_int32(operands_of(node))) return uniform(OP_Int32Mod, WORD32);
  }
  const int64_t limit = 1LL << 52; // below it, a rounded quotient cannot reach the next integer
  if (type_within(type_identify_zeros(input_type(node, 0)), type_range(-limit, limit)) &&
      type_within(input_type(node, 1), type_range(1, limit - 1)))
    return yielding(REP_FLOAT64, uniform(OP_NumberModulus, FLOAT64));
  return uniform(OP_Float64Call, FLOAT64);
}

static Plan plan_comparison(const Node *node, Opcode int32, Opcode uint32, Opcode int64,
                            Opcode float64) {
  Type operands = operands_of(node);
  if (type_is_int32(operands)) return uniform(int32, WORD32);
  if (type_is_uint32(operands)) return uniform(uint32, WORD32);
  if (type_is_integral(operands)) return uniform(int64, WORD64);
  return uniform(float64, float64_for(NEED_UNSIGNED_ZERO));
}

static Plan plan_min_or_max(const Node *node, Need need, Opcode float64) {
  Type operands = as_needed(type_union(input_type(node, 0), input_type(node, 1)), need);
  if (type_is_int32(operands)) return yielding(REP_WORD32, uniform(node->opcode, WORD32));
  if (type_is(operands, TYPE_INTEGER)) return yielding(REP_WORD64, uniform(node->opcode, WORD64));
  return uniform(float64, float64_for(need));
}

static Plan plan_math(const Node *node, Need need) {
  switch (node->param.integer) {
  case MATH_Abs:
    if (type_is_int32(operands_of(node)))
      return yielding(REP_WORD32, uniform(OP_NumberMath, WORD32));
    return uniform(OP_Float64Abs, float64_for(NEED_UNSIGNED_ZERO));
  case MATH_Ceil: return uniform(OP_Float64RoundUp, float64_for(need));
  case MATH_Floor: return uniform(OP_Float64RoundDown, float64_for(need));
  case MATH_Trunc: return uniform(OP_Float64RoundTruncate, float64_for(need));
  case MATH_Round: return yielding(REP_FLOAT64, uniform(OP_NumberMath, float64_for(need)));
  case MATH_Fround: return uniform(OP_Float64RoundToFloat32, float64_for(need));
  case MATH_Sqrt: return uniform(OP_Float64Sqrt, float64_for(need));
  default: return uniform(OP_Float64Call, FLOAT64);
  }
}

// Speculation is settled before representations are selected.
static Plan plan_speculation(const Node *node, Need need) {
  if (node->opcode <= OP_SpeculativeInt32Sub && need <= NEED_LOW_BITS &&
      type_is_integral(node->type))
    return uniform(node->opcode == OP_SpeculativeInt32Add ? OP_NumberAdd : OP_NumberSubtract,
                   WORD32);
  return uniform(OP_CheckedInt32Add + (node->opcode - OP_SpeculativeInt32Add), AS_IT_IS);
}

// ---- Conversions and checks ----

static Plan plan_number_check(Need need) {
  return uniform(
      need <= NEED_LOW_BITS ? OP_CheckedTruncateTaggedToWord32 : OP_CheckedTaggedToFloat64, TAGGED);
}

static Plan plan_to_boolean(const Node *node) {
  Type type = input_type(node, 0);
  if (fits_word32(type, NEED_UNSIGNED_ZERO)) return uniform(OP_ToBoolean, WORD32);
  return uniform(OP_ToBoolean,
                 type_is(type, TYPE_NUMBER) ? float64_for(NEED_UNSIGNED_ZERO) : TAGGED);
}

// For a phi or a Select: the one representation that suits all its values.
static Use merged_use(Type type, Need need) {
  if (type_is_none(type)) return TAGGED;
  if (type_is(type, TYPE_BOOLEAN)) return BIT;
  if (fits_word32(type, need)) return WORD32;
  if (fits_word64(type, need)) return WORD64;
  return type_is(type, TYPE_NUMBER) ? float64_for(need) : TAGGED;
}

// ---- Memory ----

static Use use_of_rep(Representation rep) {
  return rep == REP_WORD32 ? WORD32 : (Use){rep, NEED_EXACT};
}

static bool is_float(ElementType type) {
  return type == ELEMENT_FLOAT32 || type == ELEMENT_FLOAT64;
}

static Plan plan_typed_element(const Node *node) {
  ElementType type = node->param.integer;
  Use value = is_float(type) ? FLOAT64 : WORD32;
  if (node->opcode == OP_LoadTypedElement)
    return yielding(value.rep, with_uses(node->opcode, TAGGED, WORD64, WORD32, WORD32));
  if (type == ELEMENT_UINT8_CLAMPED && !type_is_int32(input_type(node, 3))) value = FLOAT64;
  return with_uses(node->opcode, TAGGED, WORD64, WORD32, value);
}

static Plan plan_operator(const Node *node, Need need) {
  Opcode opcode = node->opcode;
  switch (opcode) {
  case OP_Branch:
  case OP_DeoptimizeIf:
  case OP_DeoptimizeUnless:
  case OP_BooleanNot: return uniform(opcode, BIT);
  case OP_Phi:
  case OP_LoopExitValue:
  case OP_Select: {
    Use use = merged_use(node->type, need);
    return yielding(use.rep, with_uses(opcode, opcode == OP_Select ? BIT : use, use, use, use));
  }
  case OP_TypeGuard: return uniform(opcode, (Use){REP_NONE, need});
  case OP_FrameState:
  case OP_ObjectState: return uniform(opcode, AS_IT_IS);

  case OP_NumberAdd:
    return plan_ring_operation(node, need, OP_Int32Add, OP_Int64Add, OP_Float64Add);
  case OP_NumberSubtract:
    return plan_ring_operation(node, need, OP_Int32Sub, OP_Int64Sub, OP_Float64Sub);
  case OP_NumberMultiply:
    return plan_ring_operation(node, need, OP_Int32Mul, OP_Int64Mul, OP_Float64Mul);
  case OP_NumberDivide: return plan_divide(node, need);
  case OP_NumberModulus: return plan_modulus(node, need);
  case OP_NumberPow:
  case OP_NumberAtan2: return uniform(OP_Float64Call, FLOAT64);
  case OP_NumberBitwiseOr: return uniform(OP_Word32Or, WORD32);
  case OP_NumberBitwiseXor: return uniform(OP_Word32Xor, WORD32);
  case OP_NumberBitwiseAnd: return uniform(OP_Word32And, WORD32);
  case OP_NumberShiftLeft: return uniform(OP_Word32Shl, WORD32);
  case OP_NumberShiftRight: return uniform(OP_Word32Sar, WORD32);
  case OP_NumberShiftRightLogical: return uniform(OP_Word32Shr, WORD32);
  case OP_NumberImul: return uniform(OP_Int32Mul, WORD32);
  case OP_NumberClz32: return uniform(OP_Word32Clz, WORD32);
  case OP_NumberEqual:
    return plan_comparison(node, OP_Word32Equal, OP_Word32Equal, OP_Word64Equal, OP_Float64Equal);
  case OP_NumberLessThan:
    return plan_comparison(node, OP_Int32LessThan, OP_Uint32LessThan, OP_Int64LessThan,
                           OP_Float64LessThan);
  case OP_NumberLessThanOrEqual:
    return plan_comparison(node, OP_Int32LessThanOrEqual, OP_Uint32LessThanOrEqual,
                           OP_Int64LessThanOrEqual, OP_Float64LessThanOrEqual);
  case OP_NumberMin: return plan_min_or_max(node, need, OP_Float64Min);
  case OP_NumberMax: return plan_min_or_max(node, need, OP_Float64Max);
  case OP_NumberMath: return plan_math(node, need);

  case OP_SpeculativeInt32Add ... OP_SpeculativeInt32Mod: return plan_speculation(node, need);
  case OP_CheckedInt32Add ... OP_CheckedInt32Mod:
  case OP_Switch:
  case OP_CheckBounds:
  case OP_StringFromCharCode: return uniform(opcode, WORD32);
  case OP_CheckInt32: return yielding(REP_WORD32, uniform(opcode, AS_IT_IS));
  case OP_CheckNumber:
  case OP_CheckNumberOrOddball: return plan_number_check(need);
  case OP_OddballToNumber:
    return type_is(input_type(node, 0), TYPE_BOOLEAN) ? uniform(OP_ChangeBitToInt32, BIT)
                                                      : uniform(opcode, TAGGED);
  case OP_ToBoolean: return plan_to_boolean(node);

  case OP_LoadField:
    return yielding(field_representation(node_field(node)), uniform(opcode, TAGGED));
  case OP_StoreField:
    return with_uses(opcode, TAGGED, use_of_rep(field_representation(node_field(node))), TAGGED,
                     TAGGED);
  case OP_LoadArgument:
  case OP_LoadElement:
  case OP_StoreElement:
  case OP_StringCharCodeAt: return with_uses(opcode, TAGGED, WORD32, TAGGED, TAGGED);
  case OP_MaybeGrowElements: return with_uses(opcode, TAGGED, TAGGED, WORD32, WORD32);
  case OP_LoadTypedElement:
  case OP_StoreTypedElement: return plan_typed_element(node);
  default: return yielding(node->rep, uniform(opcode, TAGGED));
  }
}

Plan plan_node(const Node *node, Need need) {
  Plan plan = plan_operator(node, need);
  plan.need = need;

  return plan;
}
