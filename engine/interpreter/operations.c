#include "interpreter/operations.h"

#include "runtime/for_in.h"

static void record_operands(uint64_t *feedback, Value left, Value right) {
  *feedback |= OPERAND_FEEDBACK(feedback_classify(left), feedback_classify(right), 0);
}

static Value record_result(uint64_t *feedback, Value result) {
  if (is_double(result)) *feedback |= OPERAND_FEEDBACK(0, 0, 1);
  return result;
}

Value interpret_binary(Value left, Value right, BinaryOperator operation, uint64_t *feedback) {
  if (is_number(left) && is_number(right)) {
    Value result = value_from_number(number_operate(as_number(left), as_number(right), operation));
    *feedback |= number_feedback(left, right, !is_int32(result));
    return result;
  }
  record_operands(feedback, left, right);
  return record_result(feedback, operate(left, right, operation));
}

Value interpret_unary(Value operand, UnaryOperator operation, uint64_t *feedback) {
  record_operands(feedback, operand, operand);
  return record_result(feedback, operate_unary(operand, operation));
}

Value interpret_relation(Value left, Value right, Relation relation, uint64_t *feedback) {
  record_operands(feedback, left, right);
  return compare(left, right, relation);
}

Value interpret_loose_equal(Value left, Value right, uint64_t *feedback) {
  record_operands(feedback, left, right);
  return loose_equal(left, right);
}

bool interpret_strict_equal(Value left, Value right, uint64_t *feedback) {
  record_operands(feedback, left, right);
  return strict_equal(left, right);
}

Value interpret_to_string(Value value, uint64_t *feedback) {
  record_operands(feedback, value, value);
  return to_string(value);
}

Value interpret_to_numeric(Value value, const Frame *frame, const uint8_t *next) {
  const SharedFunction *shared = frame->function->shared;
  Instruction step = bytecode_decode(shared->bytecode, (uint32_t)(next - shared->bytecode->bytes));
  record_operands(&shared->feedback->words[step.operands[0]], value, value);
  return to_numeric(value);
}

Value interpret_load_global(const Frame *frame, uint32_t slot, bool inside_typeof) {
  const SharedFunction *shared = frame->function->shared;
  Key name = key_from_chars(bytecode_find_slot(shared->bytecode, slot)->name);
  return cache_load_global(name, FEEDBACK_SLOT(GlobalCache, shared->feedback, slot),
                           shared->feedback, inside_typeof);
}

Value interpret_for_in_next(Object *object, int32_t index, const Value *state, uint64_t *feedback) {
  Value key = ((ValueArray *)as_pointer(state[1]))->items[index];
  bool is_unchanged = is_same(state[0], value_of(shape_of(object)));
  *feedback |= is_unchanged ? FOR_IN_SAME_SHAPE : FOR_IN_FILTERED;
  return is_unchanged ? key : for_in_filter(object, key);
}

const uint8_t *interpret_unwind(Frame *frame) {
  const BytecodeFunction *code = frame->function->shared->bytecode;
  const HandlerEntry *entry = bytecode_find_handler(code, (uint32_t)(frame->pc - code->bytes));
  if (!entry) return NULL;
  frame->registers[REGISTER_CONTEXT] = frame->registers[entry->context];
  return code->bytes + entry->handler;
}
