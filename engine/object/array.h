// Making and filling arrays directly.
#pragma once

#include "object/object.h"

extern const ObjectClass array_class; // its hooks are in runtime/array_class.c

// Empty, with room for `capacity` elements.
Array *array_new(uint32_t capacity);
Array *array_from_values(const Value *values, uint32_t count);
// Takes over the list's storage.
Array *array_from_list(ValueList *list);
// Defines the element at `length`, without any check.
void array_append(Array *array, Value value);
// Drops dense elements from `length` on; the array must not be sparse.
void array_set_dense_length(Array *array, uint32_t length);

// Whether elements 0 to length - 1 may be read and written in `elements` directly, with holes
// reading as undefined, and whether the array may grow and shrink. Running JavaScript can end this.
static inline bool array_is_fast(Value value) {
  if (!is_array(value)) return false;
  const Array *array = as_array(value);
  const Shape *shape = shape_of(array);
  return !(shape->flags & SHAPE_SPARSE) && array->length <= array->object.elements->capacity &&
         shape_inherits_no_elements(shape);
}
