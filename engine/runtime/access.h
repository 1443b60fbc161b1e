// Working out a PropertyAccess, and carrying one out.
#pragma once

#include "object/binding.h"
#include "runtime/call.h"
#include "runtime/inline_cache.h"
#include "runtime/property.h"

// As access_lookup, but not in the heap.
PropertyAccess access_describe(Shape *shape, Value receiver, Key key, AccessMode mode);
PropertyAccess *access_to_heap(const PropertyAccess *access);

// NULL for undefined and null.
ALWAYS_INLINE Shape *shape_of_value(Value value) {
  if (LIKELY(is_cell(value))) return shape_of(as_cell(value));
  return is_number(value) ? number_shape() : is_boolean(value) ? boolean_shape() : NULL;
}

// With no shortcut. The search starts at `base`, and accessors get `receiver`.
MUST_USE Value load_generic(Value base, Key key, Value receiver);
MUST_USE Value store_generic(Value receiver, Key key, Value value, AccessMode mode);

ALWAYS_INLINE Value field_load(const Object *object, SlotLocation location) {
  return location > 0 ? *(const Value *)((const char *)object + location)
                      : object->slots->items[~location];
}

ALWAYS_INLINE void field_store(Object *object, SlotLocation location, Value value) {
  if (location > 0) {
    *(Value *)((char *)object + location) = value;
    if (is_cell(value)) heap_write_barrier(object);
  } else {
    value_array_set(object->slots, (uint32_t)~location, value);
  }
}

// The access must be for a name, must match, and must have a valid watch.
MUST_USE Value access_load_slowly(const PropertyAccess *access, Value base, Value receiver);
MUST_USE Value access_store_slowly(const PropertyAccess *access, Value receiver, Value value,
                                   AccessMode mode);

MUST_USE ALWAYS_INLINE Value access_load(const PropertyAccess *access, Value base, Value receiver) {
  if (access->kind == ACCESS_CONSTANT) return access->constant;
  if (access->kind == ACCESS_FIELD)
    return field_load(access->holder ? access->holder : as_object(base), access->location);
  return access_load_slowly(access, base, receiver);
}

MUST_USE ALWAYS_INLINE Value access_store(const PropertyAccess *access, Value receiver, Value value,
                                          AccessMode mode) {
  Object *object = as_object(receiver);
  if (access->kind == ACCESS_ADD) {
    if (access->location < 0) object_reserve_slot(object, (uint32_t)~access->location);
    object_follow_transition(object, access->transition);
  } else if (access->kind != ACCESS_FIELD) {
    return access_store_slowly(access, receiver, value, mode);
  }
  field_store(object, access->location, value);
  return value;
}

// For a load's access that is not ACCESS_GENERIC: whether the property exists.
static inline bool access_finds_property(const PropertyAccess *access) {
  return access->kind != ACCESS_CONSTANT || access->holder;
}

// Elements. Each returns the hole if the receiver has no such element at hand.
Value element_load_directly(Value receiver, uint32_t index);
Value element_store_directly(Value receiver, uint32_t index, Value value, AccessMode mode);

// A key that is neither a name nor a small index, for this receiver: a packed Key, or the TypeError
// that undefined and null deserve first.
MUST_USE Value key_for_access(Value receiver, Value key, AccessMode mode);

// The key as a Key if it already is one.
ALWAYS_INLINE bool is_ready_name(Value key) {
  return is_symbol(key) || (is_string(key) && as_cell(key)->flags & STRING_KEY);
}
