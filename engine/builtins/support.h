// Steps that several of the globals have in common.
#pragma once

#include "runtime/builtin.h"
#include "runtime/iterator.h"

// These name the built-in in their TypeError.
MUST_USE Value require_coercible(const Function *callee, Value value);
MUST_USE Value throw_non_object(const Function *callee);
#define OBJECT_ARGUMENT(value) as_object(TRY(is_object(value) ? (value) : throw_non_object(callee)))

// An object, or NULL for null.
MUST_USE Value require_prototype(Value value);
#define PROTOTYPE_ARGUMENT(value) (is_null(TRY(require_prototype(value))) ? NULL : as_object(value))

// An index that counts from the end when negative, clamped to 0..length.
MUST_USE static inline Value to_position(Value value, int64_t length, int64_t if_undefined) {
  if (is_undefined(value)) return value_from_int64(if_undefined);
  double index = is_int32(value) ? as_int32(value) : TRY_INTEGER(value);
  return value_from_int64(
      (int64_t)(index < 0 ? MAX(index + (double)length, 0) : MIN(index, (double)length)));
}
#define TRY_INT64(...) ((int64_t)as_number(TRY(__VA_ARGS__)))
#define TRY_POSITION(value, length, if_undefined)                                                  \
  TRY_INT64(to_position(value, length, if_undefined))

static inline Value hole_as_undefined(Value value) {
  return is_hole(value) ? VALUE_UNDEFINED : value;
}

typedef enum { ITERATE_VALUES, ITERATE_KEYS, ITERATE_ENTRIES } IterationKind;

// Entries are [key, value].
static inline Value entry_new(Value key, Value value) {
  return value_of(array_from_values((Value[]){key, value}, 2));
}
MUST_USE Value entry_read(Value entry, Value *key, Value *value);

// Object.groupBy and Map.groupBy. `find_group` returns the array for a key, making it if need be.
MUST_USE Value group_by(Value items, Value callback, Value (*find_group)(void *groups, Value key),
                        void *groups);

// `options` is an object or undefined. A choice is an index in the NULL-ended list, 0 by default.
MUST_USE Value read_option(Value options, Key key);
MUST_USE Value read_choice(Value options, Key key, const char *const *choices);

// Visits the enumerable own properties, reading each when its turn comes.
typedef Value PropertyVisitor(Key key, Value value, void *data);
MUST_USE Value each_enumerable_property(Object *object, bool with_symbols, PropertyVisitor *visit,
                                        void *data);
// Undefined if there is no such property.
MUST_USE Value own_descriptor_object(Object *object, Key key);
// Object.prototype.toString.
MUST_USE Value object_to_tag_string(Value value);

// A constructor with a new prototype, which is kept in the static variable `*prototype`.
Function *add_class(const ConstructorSpec *spec, Object **prototype);
// A built-in that has just been installed.
static inline Object *installed(Object *holder, Key key) {
  return as_object(object_own_value(holder, key));
}
