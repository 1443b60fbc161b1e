// Spreading iterables into arrays, and closing iterators.
#include "language/runtime_calls.h"
#include "object/array.h"
#include "runtime/inline_cache.h"
#include "runtime/iterator.h"

enum { SPARE_ELEMENTS = 2 }; // for what usually follows a spread

static inline Value make_room(Array *array, uint32_t extra) {
  uint64_t needed = (uint64_t)array->length + extra, capacity = array->object.elements->capacity;
  if (needed > VALUE_ARRAY_MAX_CAPACITY) return throw_range_error("Invalid array length");
  if (needed <= capacity) return VALUE_UNDEFINED;
  uint64_t wanted = MAX(needed + SPARE_ELEMENTS, 2 * capacity);
  object_reserve_elements(&array->object, MIN(wanted, VALUE_ARRAY_MAX_CAPACITY));
  return VALUE_UNDEFINED;
}

// The array is fresh and dense. The value may be the hole.
static Value append(Array *array, Value value) {
  TRY(make_room(array, 1));
  value_array_set(array->object.elements, array->length++, value);
  return value_of(array);
}

static Value append_elements(Array *array, const Array *source) {
  if (!source->length) return value_of(array);
  TRY(make_room(array, source->length));
  Value *to = array->object.elements->items + array->length;
  const Value *from = source->object.elements->items;
  for (uint32_t i = 0; i < source->length; i++)
    to[i] = is_hole(from[i]) ? VALUE_UNDEFINED : from[i];
  heap_write_barrier(array->object.elements);
  array->length += source->length;
  return value_of(array);
}

static Value append_iterable(Array *array, Value iterable, Value text) {
  if (array_iterates_plainly(iterable)) return append_elements(array, as_array(iterable));
  Value method =
      is_nullish(iterable) ? iterable : TRY(load_megamorphic(iterable, SYMBOL(iterator)));
  if (!is_callable(method))
    return throw_type_error("%s is not iterable", string_to_utf8(as_string(text), NULL));
  IteratorRecord record;
  TRY(iterator_open_with(iterable, method, &record));
  for (Value value; !is_hole(value = TRY(iterator_next_value(&record)));) TRY(append(array, value));
  return value_of(array);
}

RUNTIME_FUNCTION(runtime_iterable_to_array) {
  return append_iterable(array_new(0), arguments[0], arguments[1]);
}

RUNTIME_FUNCTION(runtime_append_spread) {
  return append_iterable(as_array(arguments[0]), arguments[1], arguments[2]);
}

RUNTIME_FUNCTION(runtime_append_element) { return append(as_array(arguments[0]), arguments[1]); }

RUNTIME_FUNCTION(runtime_close_iterator) {
  if (!is_true(arguments[1])) return iterator_close(arguments[0], VALUE_UNDEFINED);
  // The bytecode holds the real exception, and throws it again.
  if (is_exception(iterator_close(arguments[0], VALUE_UNDEFINED))) take_exception();
  return VALUE_UNDEFINED;
}
