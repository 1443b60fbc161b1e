// The types of arithmetic on numbers. Kinds of the operands that are not numbers are ignored, and
// a larger operand type never gives a smaller result, which is why typing loops ends.
#pragma once

#include "ir/access.h"

// The numbers that converting a value of this type can give.
Type type_to_number(Type type);
Type type_to_int32(Type number);
Type type_to_uint32(Type number);
Type type_to_boolean(Type type);

// For NumberAdd to NumberAtan2.
Type type_of_number_operation(Opcode opcode, Type left, Type right);
Type type_of_math(MathFunction function, Type number);

// Integers alone, counting -0 as one.
static inline bool type_is_integral(Type type) {
  return type_is(type, TYPE_INTEGER | TYPE_MINUS_ZERO);
}

// With -0 turned into 0.
static inline Type type_identify_zeros(Type type) {
  if (!type_maybe(type, TYPE_MINUS_ZERO)) return type;
  return type_union(type_without(type, TYPE_MINUS_ZERO), type_range(0, 0));
}

// `can_be_false` and `can_be_true` as a type.
static inline Type type_of_test(bool can_be_false, bool can_be_true) {
  return type_of_kinds((can_be_false ? TYPE_FALSE : 0) | (can_be_true ? TYPE_TRUE : 0));
}
