// Arithmetic, comparisons and tests. Their feedback goes on the nodes, for typed lowering.
#include "builder/state.h"

#include "ir/access.h"
#include "ir/js_params.h"
#include "ir/speculation.h"
#include "runtime/convert.h"
#include "runtime/iterator.h"

typedef enum { REGISTER_AND_ACCUMULATOR, REGISTER_AND_IMMEDIATE, ACCUMULATOR_ONLY } OperandForm;

static const struct {
  uint16_t opcode;
  uint8_t form;
} operations[BYTECODE_COUNT] = {
    [BC_Add] = {OP_JSAdd},
    [BC_Sub] = {OP_JSSubtract},
    [BC_Mul] = {OP_JSMultiply},
    [BC_Div] = {OP_JSDivide},
    [BC_Mod] = {OP_JSModulus},
    [BC_Exp] = {OP_JSExponentiate},
    [BC_BitwiseOr] = {OP_JSBitwiseOr},
    [BC_BitwiseXor] = {OP_JSBitwiseXor},
    [BC_BitwiseAnd] = {OP_JSBitwiseAnd},
    [BC_ShiftLeft] = {OP_JSShiftLeft},
    [BC_ShiftRight] = {OP_JSShiftRight},
    [BC_ShiftRightLogical] = {OP_JSShiftRightLogical},
    [BC_TestEqual] = {OP_JSEqual},
    [BC_TestEqualStrict] = {OP_JSStrictEqual},
    [BC_TestLessThan] = {OP_JSLessThan},
    [BC_TestGreaterThan] = {OP_JSGreaterThan},
    [BC_TestLessThanOrEqual] = {OP_JSLessThanOrEqual},
    [BC_TestGreaterThanOrEqual] = {OP_JSGreaterThanOrEqual},
    [BC_AddSmi] = {OP_JSAdd, REGISTER_AND_IMMEDIATE},
    [BC_SubSmi] = {OP_JSSubtract, REGISTER_AND_IMMEDIATE},
    [BC_BitwiseOrSmi] = {OP_JSBitwiseOr, REGISTER_AND_IMMEDIATE},
    [BC_BitwiseAndSmi] = {OP_JSBitwiseAnd, REGISTER_AND_IMMEDIATE},
    [BC_ShiftLeftSmi] = {OP_JSShiftLeft, REGISTER_AND_IMMEDIATE},
    [BC_ShiftRightSmi] = {OP_JSShiftRight, REGISTER_AND_IMMEDIATE},
    [BC_Inc] = {OP_JSIncrement, ACCUMULATOR_ONLY},
    [BC_Dec] = {OP_JSDecrement, ACCUMULATOR_ONLY},
    [BC_Negate] = {OP_JSNegate, ACCUMULATOR_ONLY},
    [BC_BitwiseNot] = {OP_JSBitwiseNot, ACCUMULATOR_ONLY},
    [BC_ToNumber] = {OP_JSToNumeric, ACCUMULATOR_ONLY},
};

#define SEEN_ANYTHING OPERAND_FEEDBACK(UINT8_MAX, UINT8_MAX, 1)

// Returns 0 if the instruction never ran, and so got a soft deoptimization.
static uint64_t read_feedback(Builder *builder, uint32_t slot) {
  uint64_t word = slot ? builder->shared->feedback->words[slot] : SEEN_ANYTHING;
  if (skip_unless_run(builder, word != 0)) return 0;
  return word && may_speculate(builder->graph, TRIES_WITH_FEEDBACK) ? word : SEEN_ANYTHING;
}

// ToNumber has none, and shares that of the next bytecode.
static uint32_t operation_slot(const Builder *builder) {
  Instruction owner = builder->instruction;
  if (owner.bytecode == BC_ToNumber) owner = bytecode_decode(builder->function, owner.next);
  return owner.operands[bytecode_infos[owner.bytecode].operand_count - 1];
}

Node *build_operation(Builder *builder) {
  Opcode opcode = operations[builder->instruction.bytecode].opcode;
  CHECK(opcode != OP_Start);
  Param feedback = {.bits = read_feedback(builder, operation_slot(builder))};
  if (!feedback.bits) return NULL;
  switch (operations[builder->instruction.bytecode].form) {
  case ACCUMULATOR_ONLY: return BUILD_WITH(builder, opcode, feedback, accumulator(builder));
  case REGISTER_AND_IMMEDIATE:
    return BUILD_WITH(builder, opcode, feedback, register_operand(builder, 1),
                      graph_number(builder->graph, operand(builder, 0)));
  default:
    return BUILD_WITH(builder, opcode, feedback, register_operand(builder, 0),
                      accumulator(builder));
  }
}

Node *build_to_string(Builder *builder) {
  uint8_t seen = feedback_left(read_feedback(builder, operand(builder, 0)));
  Node *value = accumulator(builder);
  if (!seen) return NULL;
  if (seen == SEEN_STRING) return BUILD(builder, OP_CheckString, value);
  if (seen & ~(SEEN_INT32 | SEEN_DOUBLE)) return BUILD(builder, OP_JSToString, value);
  return BUILD(builder, OP_NumberToString, BUILD(builder, OP_CheckNumber, value));
}

// These two fold constants at once, so that an inlined body skips what its arguments rule out.

Node *build_to_boolean(Builder *builder, Node *value) {
  if (value->opcode != OP_HeapConstant) return BUILD(builder, OP_JSToBoolean, value);
  Value known = node_heap_value(value);
  return graph_constant(builder->graph, value_from_bool(!is_hole(known) && to_boolean(known)));
}

Node *build_is_same(Builder *builder, Node *value, Value other) {
  if (value->opcode == OP_HeapConstant || value->opcode == OP_NumberConstant)
    return graph_constant(builder->graph, value_from_bool(node_is_heap_value(value, other)));
  return BUILD(builder, OP_ReferenceEqual, value, graph_constant(builder->graph, other));
}

// An answer that has always been the same is checked, so that only one way to iterate is built.
Node *build_iterable_test(Builder *builder) {
  Graph *graph = builder->graph;
  uint64_t seen = *(const uint64_t *)slot_operand(builder, 0);
  if (skip_unless_run(builder, seen)) return NULL;
  Watch *watch = array_iteration_watch();
  if (!watch) return graph_constant(graph, VALUE_FALSE);
  compilation_depend_on(builder->compilation, watch);
  Param arrays = POINTER_PARAM(shape_set_new(graph, 1, &vm.array_shape));
  if (seen == ITERATED_ARRAY) {
    BUILD_WITH(builder, OP_CheckShapes, arrays, accumulator(builder));
    return graph_constant(graph, VALUE_TRUE);
  }
  Node *is_array = BUILD_WITH(builder, OP_CompareShapes, arrays, accumulator(builder));
  if (seen != ITERATED_OTHER) return is_array;
  BUILD_WITH(builder, OP_DeoptimizeIf, INTEGER_PARAM(DEOPT_WrongShape), is_array);
  return graph_constant(graph, VALUE_FALSE);
}
