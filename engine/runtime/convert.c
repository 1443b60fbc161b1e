#include "runtime/convert.h"

#include "runtime/bigint.h"
#include "runtime/call.h"
#include "runtime/inline_cache.h"
#include "runtime/property.h"

static Value throw_no_primitive(void) {
  return throw_type_error("Cannot convert object to primitive value");
}

Value ordinary_to_primitive(Object *object, PrimitiveHint hint) {
  for (int turn = 0; turn < 2; turn++) {
    Key name = (hint == HINT_STRING) == (turn == 0) ? KEY("toString") : KEY("valueOf");
    Value method = TRY(load_megamorphic(value_of(object), name));
    if (!is_callable(method)) continue;
    Value result = TRY(call(method, value_of(object), 0, NULL));
    if (!is_object(result)) return result;
  }
  return throw_no_primitive();
}

Value to_primitive(Value value, PrimitiveHint hint) {
  if (!is_object(value)) return value;
  Value method = TRY(load_megamorphic(value, SYMBOL(to_primitive)));
  if (is_nullish(method)) return ordinary_to_primitive(as_object(value), hint);
  Value name = hint == HINT_STRING   ? STRING("string")
               : hint == HINT_NUMBER ? STRING("number")
                                     : STRING("default");
  Value result = TRY(call(method, value, 1, &name));
  return is_object(result) ? throw_no_primitive() : result;
}

Value to_number_slowly(Value value) {
  value = TRY(to_primitive(value, HINT_NUMBER));
  if (is_number(value)) return value;
  if (!is_cell(value)) return is_undefined(value) ? VALUE_NAN : value_from_int32(is_true(value));
  if (is_string(value)) return value_from_number(number_from_chars(string_chars(as_string(value))));
  return throw_type_error("Cannot convert a %s value to a number",
                          is_symbol(value) ? "Symbol" : "BigInt");
}

Value to_numeric(Value value) {
  if (is_number(value)) return value;
  value = TRY(to_primitive(value, HINT_NUMBER));
  return is_bigint(value) ? value : to_number(value);
}

// Small integers are printed again and again, often to serve as keys.
enum { CACHED_INTEGERS = 1024 };

String *number_to_string(double number) {
  static String *small_integers[CACHED_INTEGERS];
  static bool is_rooted;
  bool is_small = number >= 0 && number < CACHED_INTEGERS && (int32_t)number == number;
  if (is_small && small_integers[(int32_t)number]) return small_integers[(int32_t)number];
  char digits[NUMBER_CHARS_MAX];
  String *string = string_new((Chars){digits, (uint32_t)number_to_chars(number, digits), false});
  if (!is_small) return string;
  if (!is_rooted) heap_add_roots(small_integers, sizeof small_integers);
  is_rooted = true;
  return small_integers[(int32_t)number] = string;
}

Value to_string_slowly(Value value) {
  if (is_number(value)) return value_of(number_to_string(as_number(value)));
  if (is_boolean(value)) return is_true(value) ? STRING("true") : STRING("false");
  if (is_nullish(value)) return is_null(value) ? STRING("null") : STRING("undefined");
  if (is_bigint(value)) return bigint_to_string(as_bigint(value), 10);
  if (is_symbol(value)) return throw_type_error("Cannot convert a Symbol value to a string");
  return to_string(TRY(to_primitive(value, HINT_STRING)));
}

Value to_object_slowly(Value value) {
  if (is_nullish(value)) return throw_type_error("Cannot convert undefined or null to object");
  return convert_receiver(value);
}

Value to_name(Value value) {
  value = TRY(to_primitive(value, HINT_STRING));
  return is_symbol(value) ? value : to_string(value);
}

Value to_key(Value value) {
  if (is_number(value)) {
    double number = as_number(value);
    if (number >= 0 && number <= KEY_MAX_INDEX && (uint32_t)number == number)
      return key_pack(key_from_index((uint32_t)number));
  }
  if (!is_string(value)) value = TRY(to_name(value));
  if (is_symbol(value) || as_cell(value)->flags & STRING_KEY) return value;
  return key_pack(key_from_string(as_string(value)));
}

Value to_length(Value value) {
  double length = TRY_INTEGER(value);
  return value_from_number(length <= 0 ? 0 : MIN(length, NUMBER_MAX_SAFE_INTEGER));
}

Value to_index(Value value, const char *message) {
  double index = TRY_INTEGER(value);
  if (index < 0 || index > NUMBER_MAX_SAFE_INTEGER) return throw_range_error("%s", message);
  return value_from_number(index);
}

bool to_boolean_slowly(Value value) {
  if (is_number(value)) return fabs(as_number(value)) > 0;
  if (!is_cell(value)) return is_true(value);
  if (is_string(value)) return as_string(value)->length != 0;
  return !is_bigint(value) || !bigint_is_zero(as_bigint(value));
}
