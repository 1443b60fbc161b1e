// Interval arithmetic on the integers of a type, with its other kinds of number tracked beside.
#include "passes/typing/number_types.h"

enum { TYPE_NON_INTEGER = TYPE_OTHER_NUMBER | TYPE_NAN };

static Type any_number(void) { return type_of_kinds(TYPE_NUMBER); }

// The integers of a type, -0 among them as 0.
static Type integers_of(Type type) { return type_only(type_identify_zeros(type), TYPE_INTEGER); }

static bool maybe_zero(Type type) { return type_overlaps(integers_of(type), type_range(0, 0)); }
static bool maybe_negative(Type type) {
  return type.min < 0 || type_maybe(type, TYPE_OTHER_NUMBER);
}
static Type with_if(Type type, bool condition, uint64_t kinds) {
  return condition ? type_with(type, kinds) : type;
}

// Doubles hold the ends exactly up to where they stop being safe.
static Type clamped_range(double min, double max) {
  const double limit = TYPE_MAX_INTEGER;
  Type range =
      type_range((int64_t)MIN(MAX(min, -limit), limit), (int64_t)MAX(MIN(max, limit), -limit));
  return with_if(range, min < -limit || max > limit, TYPE_OTHER_NUMBER);
}

// ---- Conversions ----

Type type_to_number(Type type) {
  if (type_maybe(type, TYPE_STRING | TYPE_RECEIVER)) return any_number();
  Type number = with_if(type_only(type, TYPE_NUMBER), type_maybe(type, TYPE_UNDEFINED), TYPE_NAN);
  if (type_maybe(type, TYPE_NULL | TYPE_FALSE)) number = type_union(number, type_range(0, 0));
  return type_maybe(type, TYPE_TRUE) ? type_union(number, type_range(1, 1)) : number;
}

static Type wrap_into(Type number, Type range) {
  if (type_maybe(number, TYPE_OTHER_NUMBER)) return range;
  Type integers = integers_of(number);
  if (type_maybe(number, TYPE_NAN)) integers = type_union(integers, type_range(0, 0));
  return type_within(integers, range) ? integers : range;
}

Type type_to_int32(Type number) { return wrap_into(number, type_int32()); }
Type type_to_uint32(Type number) { return wrap_into(number, type_uint32()); }

Type type_to_boolean(Type type) {
  Type falsy = type_with(type_range(0, 0), TYPE_MINUS_ZERO | TYPE_NAN | TYPE_NULLISH | TYPE_FALSE);
  bool can_be_false = type_overlaps(type, falsy) || type_maybe(type, TYPE_STRING | TYPE_BIGINT);
  return type_of_test(can_be_false, !type_within(type, falsy));
}

// ---- Arithmetic ----

static Type negate(Type type) {
  Type negated = type_only(type, TYPE_NON_INTEGER), integers = integers_of(type);
  if (!type_is_none(integers))
    negated = type_union(negated, type_range(-integers.max, -integers.min));
  return with_if(negated, type_overlaps(type, type_range(0, 0)), TYPE_MINUS_ZERO);
}

static Type add(Type left, Type right) {
  Type a = integers_of(left), b = integers_of(right), sum = {0};
  if (type_maybe(left, TYPE_OTHER_NUMBER) || type_maybe(right, TYPE_OTHER_NUMBER))
    sum = type_of_kinds(TYPE_INTEGER | TYPE_OTHER_NUMBER);
  else if (!type_is_none(a) && !type_is_none(b))
    sum = clamped_range((double)(a.min + b.min), (double)(a.max + b.max));
  uint64_t both = left.kinds & right.kinds, either = left.kinds | right.kinds;
  sum = with_if(sum, (either & TYPE_NAN) || (both & TYPE_OTHER_NUMBER), TYPE_NAN);
  return with_if(sum, both & TYPE_MINUS_ZERO, TYPE_MINUS_ZERO);
}

static Type multiply(Type left, Type right) {
  uint64_t either = left.kinds | right.kinds;
  if (either & TYPE_OTHER_NUMBER) return any_number();
  Type a = integers_of(left), b = integers_of(right), product = {0};
  if (!type_is_none(a) && !type_is_none(b)) {
    double corners[] = {(double)a.min * (double)b.min, (double)a.min * (double)b.max,
                        (double)a.max * (double)b.min, (double)a.max * (double)b.max};
    product = clamped_range(MIN(MIN(corners[0], corners[1]), MIN(corners[2], corners[3])),
                            MAX(MAX(corners[0], corners[1]), MAX(corners[2], corners[3])));
  }
  bool minus_zero = (either & TYPE_MINUS_ZERO) || (maybe_zero(left) && maybe_negative(right)) ||
                    (maybe_zero(right) && maybe_negative(left));
  return with_if(with_if(product, minus_zero, TYPE_MINUS_ZERO), either & TYPE_NAN, TYPE_NAN);
}

static int64_t largest_magnitude(Type integers) { return MAX(-integers.min, integers.max); }

// A quotient that is an integer is no larger than its dividend.
static Type divide(Type left, Type right) {
  if (!type_is_integral(left) || !type_is_integral(right)) return any_number();
  bool negative = left.min < 0 || right.min < 0 || ((left.kinds | right.kinds) & TYPE_MINUS_ZERO);
  int64_t limit = largest_magnitude(left);
  Type quotient = type_with(type_range(negative ? -limit : 0, limit), TYPE_OTHER_NUMBER);
  quotient = with_if(quotient, negative, TYPE_MINUS_ZERO);
  return with_if(quotient, maybe_zero(right), TYPE_NAN);
}

static Type modulus(Type left, Type right) {
  uint64_t either = left.kinds | right.kinds;
  if (either & TYPE_OTHER_NUMBER) return any_number();
  int64_t limit = MAX(largest_magnitude(right) - 1, 0);
  Type remainder = type_range(MAX(MIN(left.min, 0), -limit), MIN(MAX(left.max, 0), limit));
  remainder =
      with_if(remainder, left.min < 0 || type_maybe(left, TYPE_MINUS_ZERO), TYPE_MINUS_ZERO);
  return with_if(remainder, maybe_zero(right) || (either & TYPE_NAN), TYPE_NAN);
}

static Type minimum_or_maximum(Type left, Type right, bool minimum) {
  Type either = type_union(left, right);
  if (left.kinds != TYPE_INTEGER || right.kinds != TYPE_INTEGER) return either;
  return minimum ? type_range(either.min, MIN(left.max, right.max))
                 : type_range(MAX(left.min, right.min), either.max);
}

// ---- Bits. The operands are ranges of 32-bit integers. ----

// The smallest 2^n - 1 such that the range lies in -2^n to 2^n - 1.
static int64_t value_mask(Type range) {
  uint64_t magnitude = MAX(MAX(range.max, ~range.min), 0);
  return magnitude ? (int64_t)(UINT64_MAX >> __builtin_clzll(magnitude)) : 0;
}

static Type bitwise_and(Type a, Type b) {
  if (a.min >= 0 && b.min >= 0) return type_range(0, MIN(a.max, b.max));
  if (a.min >= 0 || b.min >= 0) return type_range(0, a.min >= 0 ? a.max : b.max);
  Type either = type_union(a, b);
  return type_range(~value_mask(either), either.max);
}

static Type bitwise_or_xor(Type a, Type b) {
  Type either = type_union(a, b);
  return type_range(either.min < 0 ? ~value_mask(either) : 0, value_mask(either));
}

static Type shift_count(Type number) { return wrap_into(number, type_range(0, 31)); }

static Type shift_left(Type a, Type count) {
  Type shifted = type_range(MIN(a.min * (1LL << count.min), a.min * (1LL << count.max)),
                            MAX(a.max * (1LL << count.min), a.max * (1LL << count.max)));
  return type_is_int32(shifted) ? shifted : type_int32();
}

static Type shift_right(Type a, Type count) {
  return type_range(MIN(a.min >> count.min, a.min >> count.max),
                    MAX(a.max >> count.min, a.max >> count.max));
}

// ---- Comparisons ----

static Type compare_less(Type left, Type right, bool or_equal) {
  if (!type_is_integral(left) || !type_is_integral(right)) return type_of_kinds(TYPE_BOOLEAN);
  Type a = integers_of(left), b = integers_of(right);
  return type_of_test(a.max >= b.min + or_equal, a.min < b.max + or_equal);
}

static Type compare_equal(Type left, Type right) {
  Type a = type_identify_zeros(left), b = type_identify_zeros(right);
  bool one_integer = a.kinds == TYPE_INTEGER && a.min == a.max && type_equal(a, b);
  return type_of_test(!one_integer, type_overlaps(type_without(a, TYPE_NAN), b));
}

Type type_of_number_operation(Opcode opcode, Type left, Type right) {
  left = type_only(left, TYPE_NUMBER);
  right = type_only(right, TYPE_NUMBER);
  if (type_is_none(left) || type_is_none(right)) return (Type){0};
  switch (opcode) {
  case OP_NumberAdd: return add(left, right);
  case OP_NumberSubtract: return add(left, negate(right));
  case OP_NumberMultiply: return multiply(left, right);
  case OP_NumberDivide: return divide(left, right);
  case OP_NumberModulus: return modulus(left, right);
  case OP_NumberBitwiseAnd: return bitwise_and(type_to_int32(left), type_to_int32(right));
  case OP_NumberBitwiseOr:
  case OP_NumberBitwiseXor: return bitwise_or_xor(type_to_int32(left), type_to_int32(right));
  case OP_NumberShiftLeft: return shift_left(type_to_int32(left), shift_count(right));
  case OP_NumberShiftRight: return shift_right(type_to_int32(left), shift_count(right));
  case OP_NumberShiftRightLogical: return shift_right(type_to_uint32(left), shift_count(right));
  case OP_NumberEqual: return compare_equal(left, right);
  case OP_NumberLessThan: return compare_less(left, right, false);
  case OP_NumberLessThanOrEqual: return compare_less(left, right, true);
  case OP_NumberImul: return type_int32();
  case OP_NumberClz32: return type_range(0, 32);
  case OP_NumberMin: return minimum_or_maximum(left, right, true);
  case OP_NumberMax: return minimum_or_maximum(left, right, false);
  default: return any_number();
  }
}

Type type_of_math(MathFunction function, Type number) {
  number = type_only(number, TYPE_NUMBER);
  if (type_is_none(number)) return number;
  if (type_maybe(number, TYPE_OTHER_NUMBER))
    return function == MATH_Abs ? type_with(type_range(0, TYPE_MAX_INTEGER), TYPE_NON_INTEGER)
                                : any_number();
  switch (function) {
  case MATH_Abs:
    return type_union(type_range(0, largest_magnitude(number)), type_only(number, TYPE_NAN));
  case MATH_Ceil:
  case MATH_Floor:
  case MATH_Round:
  case MATH_Trunc: return number;
  default: return any_number();
  }
}
