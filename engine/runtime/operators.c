#include "runtime/operators.h"

#include "runtime/bigint.h"
#include "runtime/call.h"
#include "runtime/convert.h"
#include "runtime/inline_cache.h"
#include "runtime/iterator.h"
#include "runtime/property.h"

double number_operate(double left, double right, BinaryOperator operation) {
  switch (operation) {
  case OPERATOR_ADD: return left + right;
  case OPERATOR_SUBTRACT: return left - right;
  case OPERATOR_MULTIPLY: return left * right;
  case OPERATOR_DIVIDE: return left / right;
  case OPERATOR_MODULO: return number_modulo(left, right);
  case OPERATOR_POWER: return number_power(left, right);
  case OPERATOR_OR: return number_to_int32(left) | number_to_int32(right);
  case OPERATOR_XOR: return number_to_int32(left) ^ number_to_int32(right);
  case OPERATOR_AND: return number_to_int32(left) & number_to_int32(right);
  case OPERATOR_SHIFT_LEFT:
    return (int32_t)(number_to_uint32(left) << (number_to_int32(right) & 31));
  case OPERATOR_SHIFT_RIGHT: return number_to_int32(left) >> (number_to_int32(right) & 31);
  case OPERATOR_SHIFT_RIGHT_LOGICAL: return number_to_uint32(left) >> (number_to_int32(right) & 31);
  }
  UNREACHABLE();
}

Value throw_invalid_string_length(void) { return throw_range_error("Invalid string length"); }

Value string_concat(String *left, String *right) {
  if (left->length + right->length > STRING_MAX_LENGTH) return throw_invalid_string_length();
  return value_of(string_join(left, right));
}

Value string_builder_result(StringBuilder *builder) {
  return builder->too_long ? throw_invalid_string_length()
                           : value_of(string_builder_finish(builder));
}

Value operate(Value left, Value right, BinaryOperator operation) {
  if (operation == OPERATOR_ADD && !(is_number(left) && is_number(right))) {
    if (is_object(left)) left = TRY(to_primitive(left, HINT_DEFAULT));
    if (is_object(right)) right = TRY(to_primitive(right, HINT_DEFAULT));
    if (is_string(left) || is_string(right)) {
      String *first = TRY_STRING(left);
      return string_concat(first, TRY_STRING(right));
    }
  }
  if (!is_number(left)) left = TRY(to_numeric(left));
  if (!is_number(right)) right = TRY(to_numeric(right));
  if (is_number(left) && is_number(right))
    return value_from_number(number_operate(as_number(left), as_number(right), operation));
  if (is_number(left) || is_number(right))
    return throw_type_error("Cannot mix BigInt and other types, use explicit conversions");
  return bigint_operate(as_bigint(left), as_bigint(right), operation);
}

Value operate_unary(Value operand, UnaryOperator operation) {
  operand = TRY(to_numeric(operand));
  if (!is_number(operand)) return bigint_operate_unary(as_bigint(operand), operation);
  double number = as_number(operand);
  switch (operation) {
  case OPERATOR_NEGATE: return value_from_number(-number);
  case OPERATOR_BITWISE_NOT: return value_from_int32(~number_to_int32(number));
  case OPERATOR_INCREMENT: return value_from_number(number + 1);
  case OPERATOR_DECREMENT: return value_from_number(number - 1);
  }
  UNREACHABLE();
}

// A number with the sign of `bigint - other`, or NaN if they have no order. `other` is a primitive.
static Value order_of_bigint(const BigInt *bigint, Value other) {
  if (is_string(other)) other = TRY(bigint_from_chars(string_chars(as_string(other))));
  if (is_bigint(other)) return value_from_int32(bigint_compare(bigint, as_bigint(other)));
  double number = TRY_NUMBER(other);
  return isnan(number) ? VALUE_NAN : value_from_int32(bigint_compare_double(bigint, number));
}

static bool relation_holds(double left, double right, Relation relation) {
  switch (relation) {
  case RELATION_LESS: return left < right;
  case RELATION_GREATER: return left > right;
  case RELATION_LESS_OR_EQUAL: return left <= right;
  case RELATION_GREATER_OR_EQUAL: return left >= right;
  }
  UNREACHABLE();
}

Value compare(Value left, Value right, Relation relation) {
  if (is_object(left)) left = TRY(to_primitive(left, HINT_NUMBER));
  if (is_object(right)) right = TRY(to_primitive(right, HINT_NUMBER));
  double first = 0, second = 0;
  if (is_string(left) && is_string(right)) {
    Chars chars = string_chars(as_string(left));
    first = chars_compare(chars, string_chars(as_string(right)));
  } else if (is_bigint(left)) {
    first = as_number(TRY(order_of_bigint(as_bigint(left), right)));
  } else if (is_bigint(right)) {
    second = as_number(TRY(order_of_bigint(as_bigint(right), left)));
  } else {
    first = TRY_NUMBER(left);
    second = TRY_NUMBER(right);
  }
  return value_from_bool(relation_holds(first, second, relation));
}

bool strict_equal(Value left, Value right) {
  if (is_number(left)) return is_number(right) && as_number(left) == as_number(right);
  if (is_same(left, right)) return true;
  if (is_string(left)) return is_string(right) && string_equal(as_string(left), as_string(right));
  return is_bigint(left) && is_bigint(right) && !bigint_compare(as_bigint(left), as_bigint(right));
}

Value loose_equal(Value left, Value right) {
  if (is_nullish(left) || is_nullish(right))
    return value_from_bool(is_nullish(left) && is_nullish(right));
  if (is_object(left) && is_object(right)) return value_from_bool(is_same(left, right));
  if (is_object(left)) return loose_equal(TRY(to_primitive(left, HINT_DEFAULT)), right);
  if (is_object(right)) return loose_equal(left, TRY(to_primitive(right, HINT_DEFAULT)));
  if ((is_string(left) && is_string(right)) || is_symbol(left) || is_symbol(right))
    return value_from_bool(strict_equal(left, right));
  if (is_bigint(right) && !is_bigint(left)) return loose_equal(right, left);
  if (is_bigint(left))
    return value_from_bool(as_number(TRY(order_of_bigint(as_bigint(left), right))) == 0);
  double first = TRY_NUMBER(left);
  return value_from_bool(first == TRY_NUMBER(right));
}

bool same_value_zero(Value left, Value right) {
  return strict_equal(left, right) ||
         (is_double(left) && is_double(right) && isnan(as_double(left)) && isnan(as_double(right)));
}

bool same_value(Value left, Value right) {
  return same_value_zero(left, right) &&
         (!is_number(left) ||
          number_is_minus_zero(as_number(left)) == number_is_minus_zero(as_number(right)));
}

Value type_of(Value value) {
  if (is_number(value)) return STRING("number");
  if (is_undefined(value)) return STRING("undefined");
  if (is_boolean(value)) return STRING("boolean");
  if (is_string(value)) return STRING("string");
  if (is_callable(value)) return STRING("function");
  if (is_symbol(value)) return STRING("symbol");
  return is_bigint(value) ? STRING("bigint") : STRING("object");
}

bool passes_type_test(Value value, TypeTest test) {
  switch (test) {
  case TYPE_TEST_NUMBER: return is_number(value);
  case TYPE_TEST_STRING: return is_string(value);
  case TYPE_TEST_SYMBOL: return is_symbol(value);
  case TYPE_TEST_BOOLEAN: return is_boolean(value);
  case TYPE_TEST_BIGINT: return is_bigint(value);
  case TYPE_TEST_UNDEFINED: return is_undefined(value);
  case TYPE_TEST_FUNCTION: return is_callable(value);
  case TYPE_TEST_OBJECT: return is_null(value) || (is_object(value) && !is_callable(value));
  case TYPE_TEST_RECEIVER: return is_object(value);
  }
  UNREACHABLE();
}

Value has_in_prototype_chain(Value value, Object *prototype) {
  // Proxies can make a chain without end.
  enum { MOST_PROXIES = 100000 };
  for (uint32_t proxies = 0; is_object(value);) {
    if (UNLIKELY(is_proxy(value))) {
      if (++proxies > MOST_PROXIES) return throw_stack_overflow();
      value = TRY(object_get_prototype(as_object(value)));
    } else {
      value = value_or_null(shape_of(as_cell(value))->prototype);
    }
    if (as_object(value) == prototype) return VALUE_TRUE;
  }
  return VALUE_FALSE;
}

Value ordinary_has_instance(Value constructor, Value value) {
  if (!is_callable(constructor)) return VALUE_FALSE;
  if (is_function(constructor) && as_function(constructor)->shared->flags & FUNCTION_BOUND) {
    TRY(check_stack());
    return instance_of(value, as_function(constructor)->context->slots[0]);
  }
  if (!is_object(value)) return VALUE_FALSE;
  Value prototype = TRY(load_megamorphic(constructor, KEY("prototype")));
  if (!is_object(prototype))
    return throw_type_error("Function has non-object prototype '%s' in instanceof check",
                            describe(prototype));
  return has_in_prototype_chain(value, as_object(prototype));
}

Value instance_of(Value value, Value constructor) {
  if (!is_object(constructor))
    return throw_type_error("Right-hand side of 'instanceof' is not an object");
  Value method = TRY(load_megamorphic(constructor, SYMBOL(has_instance)));
  if (is_same(method, INTRINSIC_VALUE(function_has_instance)))
    return ordinary_has_instance(constructor, value);
  if (!is_nullish(method))
    return value_from_bool(to_boolean(TRY(call(method, constructor, 1, &value))));
  if (!is_callable(constructor))
    return throw_type_error("Right-hand side of 'instanceof' is not callable");
  return ordinary_has_instance(constructor, value);
}

Value operator_in(Value key, Value object) {
  if (is_object(object)) return has_megamorphic(as_object(object), TRY_KEY(key));
  return throw_type_error("Cannot use 'in' operator to search for '%s' in %s",
                          is_object(key) ? describe(key) : describe_key(TRY_KEY(key)),
                          is_string(object) ? describe_key(TRY_KEY(object)) : describe(object));
}

Value operator_delete(Value object, Value key, bool strict) {
  Object *base = TRY_OBJECT(object);
  return (strict ? object_delete_or_throw : object_delete)(base, TRY_KEY(key));
}
