// Typed lowering: turns JavaScript's operators into simplified ones. Where types do not tell what
// an operand is, feedback does, and a check makes sure. What is left is generic.
#include "ir/cursor.h"
#include "ir/js_params.h"
#include "ir/speculation.h"
#include "passes/matchers.h"
#include "passes/reducers.h"
#include "passes/typing/node_types.h"

enum {
  SEEN_NUMBER = SEEN_INT32 | SEEN_DOUBLE,
  SEEN_NUMBER_OR_ODDBALL = SEEN_NUMBER | SEEN_BOOLEAN | SEEN_NULLISH,
};

typedef struct {
  Node *node;
  uint32_t expected; // SEEN_ bits, never 0
} Operand;

// One operator being lowered.
typedef struct {
  Cursor at;
  Operand left, right;
  bool int32_result;
} Lowering;

#define BUILD(self, opcode, ...)                                                                   \
  node_narrow_type((self)->at.graph, EMIT(&(self)->at, opcode, __VA_ARGS__))

static Node *number(Lowering *self, double value) { return graph_number(self->at.graph, value); }

// ---- What to expect of an operand ----

static uint32_t possible_kinds(Type type) {
  static const struct {
    uint64_t kinds;
    uint32_t seen;
  } others[] = {{TYPE_BOOLEAN, SEEN_BOOLEAN}, {TYPE_NULLISH, SEEN_NULLISH},
                {TYPE_STRING, SEEN_STRING},   {TYPE_SYMBOL, SEEN_SYMBOL},
                {TYPE_BIGINT, SEEN_BIGINT},   {TYPE_RECEIVER, SEEN_OBJECT}};
  uint32_t possible = type_overlaps(type, type_int32()) ? SEEN_INT32 : 0;
  if (!type_is_int32(type_only(type, TYPE_NUMBER))) possible |= SEEN_DOUBLE;
  for (size_t i = 0; i < COUNT_OF(others); i++)
    if (type_maybe(type, others[i].kinds)) possible |= others[i].seen;
  return possible ? possible : SEEN_INT32;
}

// Feedback is shared by all callers of an inlined function, so it may not fit this one at all.
static Operand operand_of(Node *node, uint32_t seen) {
  uint32_t possible = possible_kinds(node->type);
  if (seen & SEEN_DOUBLE) seen |= SEEN_INT32;
  return (Operand){node, seen & possible ? seen & possible : possible};
}

static bool expects(Operand operand, uint32_t kinds) { return !(operand.expected & ~kinds); }
static bool both_expect(const Lowering *self, uint32_t kinds) {
  return expects(self->left, kinds) && expects(self->right, kinds);
}
static bool expects_integer(Operand operand) {
  return expects(operand, SEEN_INT32) || type_is_integral(type_to_number(operand.node->type));
}

// ---- Checking an operand ----

static Node *as_kind(Lowering *self, Operand operand, Opcode check) {
  if (type_is(operand.node->type, opcode_tested_kinds(check))) return operand.node;
  return BUILD(self, check, operand.node);
}

static Node *as_int32_operand(Lowering *self, Operand operand) {
  if (type_is_int32(operand.node->type) || node_is_speculative(operand.node)) return operand.node;
  return BUILD(self, OP_CheckInt32, operand.node);
}

// Checking for an int32 pays only if the operation can then be done on integers.
static Node *as_number_operand(Lowering *self, Operand operand, bool prefer_int32) {
  Node *node = operand.node;
  if (type_is(node->type, TYPE_NUMBER)) return node;
  if (prefer_int32 && expects(operand, SEEN_INT32)) return as_int32_operand(self, operand);
  if (expects(operand, SEEN_NUMBER)) return as_kind(self, operand, OP_CheckNumber);
  bool known = type_is(node->type, TYPE_NUMBER_OR_ODDBALL);
  return BUILD(self, known ? OP_OddballToNumber : OP_CheckNumberOrOddball, node);
}

static Node *on_numbers(Lowering *self, Opcode opcode, bool prefer_int32) {
  Node *left = as_number_operand(self, self->left, prefer_int32);
  Node *right = as_number_operand(self, self->right, prefer_int32);
  return BUILD(self, opcode, left, right);
}

static Node *on_strings(Lowering *self, Opcode opcode) {
  Node *left = as_kind(self, self->left, OP_CheckString);
  Node *right = as_kind(self, self->right, OP_CheckString);
  return BUILD(self, opcode, left, right);
}

static bool both_expect_integers(const Lowering *self) {
  return expects_integer(self->left) && expects_integer(self->right);
}

static void swap_operands(Lowering *self) {
  Operand left = self->left;
  self->left = self->right;
  self->right = left;
}

// ---- Arithmetic. These and the later lowerings give NULL, having built nothing, if they fail.
// ----

static Node *lower_arithmetic(Lowering *self, Opcode opcode) {
  if (!both_expect(self, SEEN_NUMBER_OR_ODDBALL)) return NULL;
  if (opcode > OP_NumberPow) return on_numbers(self, opcode, true);
  if (opcode == OP_NumberPow) return on_numbers(self, opcode, false);
  if (!self->int32_result || !both_expect(self, SEEN_INT32))
    return on_numbers(self, opcode, both_expect_integers(self));
  Node *left = as_int32_operand(self, self->left);
  Node *right = as_int32_operand(self, self->right);
  return BUILD(self, OP_SpeculativeInt32Add + (opcode - OP_NumberAdd), left, right);
}

static Node *lower_to_string(Lowering *self, Operand operand) {
  if (expects(operand, SEEN_STRING)) return as_kind(self, operand, OP_CheckString);
  if (!expects(operand, SEEN_NUMBER)) return NULL;
  return BUILD(self, OP_NumberToString, as_number_operand(self, operand, true));
}

static bool is_empty_string(const Node *node) {
  return node->opcode == OP_HeapConstant && type_is(node->type, TYPE_STRING) &&
         as_string(node_heap_value(node))->length == 0;
}

static Node *lower_concatenation(Lowering *self) {
  if (!may_speculate(self->at.graph, TRIES_WITH_FEEDBACK))
    return NULL; // for the check of the length
  if (!expects(self->left, SEEN_STRING) && !expects(self->right, SEEN_STRING)) return NULL;
  if (!both_expect(self, SEEN_STRING) && !expects(self->left, SEEN_NUMBER) &&
      !expects(self->right, SEEN_NUMBER))
    return NULL;
  Node *left = lower_to_string(self, self->left);
  Node *right = lower_to_string(self, self->right);
  if (is_empty_string(left) || is_empty_string(right)) return is_empty_string(left) ? right : left;
  Node *left_length = BUILD(self, OP_StringLength, left);
  Node *length = BUILD(self, OP_NumberAdd, left_length, BUILD(self, OP_StringLength, right));
  BUILD(self, OP_CheckBounds, length, number(self, STRING_MAX_LENGTH + 1));
  return BUILD(self, OP_StringConcat, left, right);
}

// ---- Comparisons ----

static Node *lower_less_than(Lowering *self, bool or_equal) {
  if (both_expect(self, SEEN_NUMBER_OR_ODDBALL))
    return on_numbers(self, or_equal ? OP_NumberLessThanOrEqual : OP_NumberLessThan,
                      both_expect_integers(self));
  if (!both_expect(self, SEEN_STRING)) return NULL;
  if (!or_equal) return on_strings(self, OP_StringLessThan);
  swap_operands(self);
  return BUILD(self, OP_BooleanNot, on_strings(self, OP_StringLessThan));
}

static Node *lower_equality_of_kind(Lowering *self) {
  if (both_expect(self, SEEN_NUMBER))
    return on_numbers(self, OP_NumberEqual, both_expect_integers(self));
  return both_expect(self, SEEN_STRING) ? on_strings(self, OP_StringEqual) : NULL;
}

static Node *lower_strict_equal(Lowering *self) {
  Node *equal = lower_equality_of_kind(self);
  if (equal) return equal;
  if (expects(self->right, SEEN_OBJECT) || expects(self->right, SEEN_SYMBOL)) swap_operands(self);
  Node *left = self->left.node;
  if (expects(self->left, SEEN_OBJECT)) left = as_kind(self, self->left, OP_CheckReceiver);
  if (expects(self->left, SEEN_SYMBOL)) left = as_kind(self, self->left, OP_CheckSymbol);
  return BUILD(self, OP_StrictEqual, left, self->right.node);
}

static Node *as_receiver_or_nullish(Lowering *self, Operand operand) {
  Node *node = operand.node;
  if (expects(operand, SEEN_OBJECT)) return as_kind(self, operand, OP_CheckReceiver);
  Node *nullish = BUILD(self, OP_ObjectIsNullish, node);
  Node *accepted = BUILD(self, OP_Select, nullish, nullish, BUILD(self, OP_ObjectIsReceiver, node));
  EMIT_WITH(&self->at, OP_DeoptimizeUnless, INTEGER_PARAM(DEOPT_NotAnObject), accepted);
  return node;
}

static Node *lower_equality_of_receivers(Lowering *self) {
  if (expects(self->right, SEEN_OBJECT)) swap_operands(self);
  Node *left = as_receiver_or_nullish(self, self->left);
  Node *right = as_receiver_or_nullish(self, self->right);
  Node *left_nullish = BUILD(self, OP_ObjectIsNullish, left);
  Node *right_nullish = BUILD(self, OP_ObjectIsNullish, right);
  return BUILD(self, OP_Select, left_nullish, right_nullish,
               BUILD(self, OP_ReferenceEqual, left, right));
}

// Unlike the other operators, == does not convert null and undefined to numbers.
static void exclude_nullish(Lowering *self, Operand operand) {
  if (operand.expected & SEEN_BOOLEAN)
    EMIT_WITH(&self->at, OP_DeoptimizeIf, INTEGER_PARAM(DEOPT_NotANumber),
              BUILD(self, OP_ObjectIsNullish, operand.node));
}

static Node *lower_loose_equal(Lowering *self) {
  if (type_is(self->left.node->type, TYPE_NULLISH)) swap_operands(self);
  if (type_is(self->right.node->type, TYPE_NULLISH))
    return BUILD(self, OP_ObjectIsNullish, self->left.node);
  if (both_expect(self, SEEN_OBJECT | SEEN_NULLISH)) return lower_equality_of_receivers(self);
  if (!both_expect(self, SEEN_NUMBER | SEEN_BOOLEAN)) return lower_equality_of_kind(self);
  exclude_nullish(self, self->left);
  exclude_nullish(self, self->right);
  return on_numbers(self, OP_NumberEqual, both_expect_integers(self));
}

// ---- Dispatch ----

static Node *identity_if(const Lowering *self, uint64_t kinds) {
  return type_is(self->left.node->type, kinds) ? self->left.node : NULL;
}

static Node *lower(Lowering *self, Opcode opcode) {
  switch (opcode) {
  case OP_JSAdd: return lower_arithmetic(self, OP_NumberAdd) ?: lower_concatenation(self);
  case OP_JSIncrement ... OP_JSBitwiseNot: {
    bool by_one = opcode == OP_JSIncrement || opcode == OP_JSDecrement;
    self->right = (Operand){number(self, by_one ? 1 : -1), SEEN_INT32};
    return lower_arithmetic(self, number_opcode_of(opcode));
  }
  case OP_JSEqual: return lower_loose_equal(self);
  case OP_JSStrictEqual: return lower_strict_equal(self);
  case OP_JSGreaterThan: swap_operands(self); FALLTHROUGH;
  case OP_JSLessThan: return lower_less_than(self, false);
  case OP_JSGreaterThanOrEqual: swap_operands(self); FALLTHROUGH;
  case OP_JSLessThanOrEqual: return lower_less_than(self, true);
  case OP_JSToNumeric:
    if (!expects(self->left, SEEN_NUMBER_OR_ODDBALL)) return NULL;
    return as_number_operand(self, self->left, true);
  case OP_JSToString: return lower_to_string(self, self->left);
  case OP_JSToName: return identity_if(self, TYPE_NAME);
  case OP_JSToObject: return identity_if(self, TYPE_RECEIVER);
  case OP_JSToBoolean: return BUILD(self, OP_ToBoolean, self->left.node);
  case OP_JSConvertReceiver: return BUILD(self, OP_ConvertReceiver, self->left.node);
  case OP_JSTypeOf: return NULL;
  default: return lower_arithmetic(self, number_opcode_of(opcode));
  }
}

// For code that is compiled before it has run. A call would hide all that is known of memory from
// the code around it, and these operators seldom see anything else.
static uint64_t usual_feedback(Opcode opcode) {
  switch (opcode) {
  case OP_JSBitwiseOr ... OP_JSDecrement:
  case OP_JSBitwiseNot:
  case OP_JSToNumeric: return OPERAND_FEEDBACK(SEEN_INT32, SEEN_INT32, false);
  case OP_JSSubtract ... OP_JSExponentiate:
  case OP_JSLessThan ... OP_JSGreaterThanOrEqual:
  case OP_JSNegate: return OPERAND_FEEDBACK(SEEN_NUMBER, SEEN_NUMBER, true);
  default: return 0;
  }
}

static uint64_t trusted_feedback(const Graph *graph, const Node *node) {
  if (!may_speculate(graph, TRIES_WITH_FEEDBACK)) return 0;
  return node_feedback(node) ?: usual_feedback(node->opcode);
}

static Node *reduce(Reducer *self, Node *node) {
  if (node->opcode < OP_JSAdd || node->opcode > OP_JSConvertReceiver) return NULL;
  uint64_t feedback = trusted_feedback(self->graph, node);
  Lowering lowering = {
      .at = {self->graph, node_effect(node), node_control(node), node_frame_state(node), NULL},
      .left = operand_of(node_input(node, 0), feedback_left(feedback)),
      .right = operand_of(node_input(node, node->value_count - 1), feedback_right(feedback)),
      .int32_result = feedback && !feedback_wide_result(feedback),
  };
  Node *value = lower(&lowering, node->opcode);
  if (!value) return NULL;
  bool speculated = lowering.at.effect != node_effect(node);
  graph_replace_with_value(self->graph, node, value, lowering.at.effect, NULL);
  return reduced(self, speculated ? RULE_LowerByFeedback : RULE_LowerByTypes, node);
}

Reducer typed_lowering_reducer(void) { return (Reducer){.reduce = reduce}; }
