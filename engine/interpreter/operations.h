// The work of the bytecodes that have a quick case and a general one. The quick cases are inlined
// into the dispatch loop; both record feedback.
#pragma once

#include "object/frame.h"
#include "runtime/access.h"
#include "runtime/convert.h"
#include "runtime/operators.h"

Value interpret_binary(Value left, Value right, BinaryOperator operation, uint64_t *feedback);
Value interpret_unary(Value operand, UnaryOperator operation, uint64_t *feedback);
Value interpret_relation(Value left, Value right, Relation relation, uint64_t *feedback);
Value interpret_loose_equal(Value left, Value right, uint64_t *feedback);
bool interpret_strict_equal(Value left, Value right, uint64_t *feedback);
Value interpret_to_string(Value value, uint64_t *feedback);
// ToNumber. `next` is the Inc or Dec that shares its feedback.
Value interpret_to_numeric(Value value, const Frame *frame, const uint8_t *next);
Value interpret_load_global(const Frame *frame, uint32_t slot, bool inside_typeof);
Value interpret_for_in_next(Object *object, int32_t index, const Value *state, uint64_t *feedback);
// The handler for the exception being thrown at frame->pc, with its context restored; or NULL.
const uint8_t *interpret_unwind(Frame *frame);

ALWAYS_INLINE bool are_int32(Value a, Value b) { return is_int32((Value){a.bits & b.bits}); }

ALWAYS_INLINE uint64_t number_feedback(Value left, Value right, bool wide_result) {
  return OPERAND_FEEDBACK(is_int32(left) ? SEEN_INT32 : SEEN_DOUBLE,
                          is_int32(right) ? SEEN_INT32 : SEEN_DOUBLE, wide_result);
}

#define INT32_FEEDBACK OPERAND_FEEDBACK(SEEN_INT32, SEEN_INT32, 0)

// False if the result is no int32, or takes more thought.
ALWAYS_INLINE bool operate_on_int32(int32_t a, int32_t b, BinaryOperator operation,
                                    int32_t *result) {
  switch (operation) {
  case OPERATOR_ADD: return !__builtin_add_overflow(a, b, result);
  case OPERATOR_SUBTRACT: return !__builtin_sub_overflow(a, b, result);
  case OPERATOR_MULTIPLY: return !__builtin_mul_overflow(a, b, result) && (*result || (a | b) >= 0);
  case OPERATOR_MODULO: return a >= 0 && b > 0 && (*result = a % b, true);
  case OPERATOR_OR: *result = a | b; return true;
  case OPERATOR_XOR: *result = a ^ b; return true;
  case OPERATOR_AND: *result = a & b; return true;
  case OPERATOR_SHIFT_LEFT: *result = (int32_t)((uint32_t)a << (b & 31)); return true;
  case OPERATOR_SHIFT_RIGHT: *result = a >> (b & 31); return true;
  case OPERATOR_SHIFT_RIGHT_LOGICAL: return (*result = (int32_t)((uint32_t)a >> (b & 31))) >= 0;
  default: return false;
  }
}

// The hole if the general case must run.
ALWAYS_INLINE Value quick_binary(Value left, Value right, BinaryOperator operation,
                                 uint64_t *feedback) {
  int32_t result;
  if (LIKELY(are_int32(left, right) &&
             operate_on_int32(as_int32(left), as_int32(right), operation, &result))) {
    *feedback |= INT32_FEEDBACK;
    return value_from_int32(result);
  }
  if (operation > OPERATOR_DIVIDE || !is_double(left) || !is_double(right)) return VALUE_HOLE;
  *feedback |= OPERAND_FEEDBACK(SEEN_DOUBLE, SEEN_DOUBLE, 1);
  double a = as_double(left), b = as_double(right);
  return value_from_double(operation == OPERATOR_ADD        ? a + b
                           : operation == OPERATOR_SUBTRACT ? a - b
                           : operation == OPERATOR_MULTIPLY ? a * b
                                                            : a / b);
}

ALWAYS_INLINE Value quick_load(Value receiver, const InlineCache *cache) {
  if (UNLIKELY(!is_cell(receiver))) return VALUE_HOLE;
  if (as_cell(receiver)->shape_id == cache->shape_id)
    return *(Value *)((char *)as_pointer(receiver) + cache->offset);
  if (cache->state & CACHE_MEGAMORPHIC) return VALUE_HOLE;
  const Shape *shape = shape_of(as_cell(receiver));
  for (const PropertyAccess *access = cache->accesses; access; access = access->next) {
    if (access->shape != shape) continue;
    if (access->kind == ACCESS_CONSTANT)
      return access->watch->valid ? access->constant : VALUE_HOLE;
    if (access->kind == ACCESS_FIELD && !access->holder)
      return field_load(as_object(receiver), access->location);
    if (access->kind == ACCESS_ARRAY_LENGTH) return value_from_int64(as_array(receiver)->length);
    break;
  }
  return VALUE_HOLE;
}

ALWAYS_INLINE bool quick_store(Value receiver, Value value, const InlineCache *cache) {
  if (!is_cell(receiver) || as_cell(receiver)->shape_id != cache->shape_id) return false;
  *(Value *)((char *)as_pointer(receiver) + cache->offset) = value;
  if (is_cell(value)) heap_write_barrier(as_cell(receiver));
  return true;
}

// The dense element, if reading it would teach the cache nothing; else the hole.
ALWAYS_INLINE Value quick_element(Value receiver, Value key, const InlineCache *cache) {
  bool is_known =
      is_int32(key) && is_cell(receiver) && as_cell(receiver)->shape_id == cache->shape_id;
  return LIKELY(is_known) ? object_element(as_object(receiver), (uint32_t)as_int32(key))
                          : VALUE_HOLE;
}

ALWAYS_INLINE Context *context_at_depth(Value context, uint32_t depth) {
  Context *found = as_pointer(context);
  while (depth--) found = found->previous;
  return found;
}
