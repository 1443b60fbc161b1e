// The specification's type conversions. Each returns a value of the type that it names.
#pragma once

#include "number/number.h"
#include "runtime/errors.h"

typedef enum { HINT_DEFAULT, HINT_NUMBER, HINT_STRING } PrimitiveHint;

MUST_USE Value to_primitive(Value value, PrimitiveHint hint);
MUST_USE Value ordinary_to_primitive(Object *object, PrimitiveHint hint);
MUST_USE Value to_number_slowly(Value value);
MUST_USE Value to_numeric(Value value); // a number or a BigInt
MUST_USE Value to_string_slowly(Value value);
MUST_USE Value to_object_slowly(Value value);
MUST_USE Value to_key(Value value);  // a packed Key
MUST_USE Value to_name(Value value); // a string or a symbol
MUST_USE Value to_length(Value value);
// A RangeError with this message unless it is an integer from 0 to 2^53 - 1.
MUST_USE Value to_index(Value value, const char *message);
bool to_boolean_slowly(Value value);
String *number_to_string(double number);

MUST_USE ALWAYS_INLINE Value to_number(Value v) { return is_number(v) ? v : to_number_slowly(v); }
MUST_USE ALWAYS_INLINE Value to_string(Value v) { return is_string(v) ? v : to_string_slowly(v); }
MUST_USE ALWAYS_INLINE Value to_object(Value v) { return is_object(v) ? v : to_object_slowly(v); }

ALWAYS_INLINE bool to_boolean(Value value) {
  if (is_boolean(value)) return is_true(value);
  if (is_int32(value)) return as_int32(value) != 0;
  return is_object(value) || (!is_nullish(value) && to_boolean_slowly(value));
}

ALWAYS_INLINE int32_t number_value_to_int32(Value number) {
  return is_int32(number) ? as_int32(number) : number_to_int32(as_double(number));
}

// Convert, unbox, and return the exception from the enclosing function if there is one.
#define TRY_NUMBER(value) as_number(TRY(to_number(value)))
#define TRY_INTEGER(value) number_to_integer(TRY_NUMBER(value)) // a double; may be infinite
#define TRY_INT32(value) number_value_to_int32(TRY(to_number(value)))
#define TRY_LENGTH(value) ((int64_t)as_number(TRY(to_length(value))))
#define TRY_STRING(value) as_string(TRY(to_string(value)))
#define TRY_OBJECT(value) as_object(TRY(to_object(value)))
#define TRY_KEY(value) key_unpack(TRY(to_key(value)))

// The object form of a primitive. Boolean.prototype, Number.prototype and String.prototype are too.
typedef struct {
  Object object;
  Value primitive;
} Wrapper;

extern const ObjectClass wrapper_class, string_wrapper_class;

Object *wrapper_new(Value primitive, Object *prototype);
// The primitive inside a wrapper; anything else as it is.
Value unwrap_primitive(Value value);
// A string's `length` or one of its units; else the hole.
Value string_own_value(String *string, Key key);
// The prototype that supplies a primitive's methods; NULL for undefined and null.
Object *primitive_prototype(Value primitive);
// A sloppy function's `this`.
Value convert_receiver(Value this);
