// Arrays of values in the heap, for objects' storage and for the engine's own lists.
#pragma once

#include "object/value.h"

typedef struct ValueArray {
  Cell cell;
  uint32_t capacity;
  uint32_t zero; // keeps the word from looking like a reference
  Value items[];
} ValueArray;

enum { VALUE_ARRAY_MAX_CAPACITY = 1 << 27 };

// Shared by all objects without slots or elements. It lies outside the heap.
extern ValueArray empty_value_array;

// Filled with holes.
static inline ValueArray *value_array_new(uint32_t capacity) {
  if (!capacity) return &empty_value_array;
  ValueArray *array = heap_allocate(sizeof *array + capacity * sizeof(Value),
                                    (Cell){.kind = CELL_VALUE_ARRAY, .traced = TRACE_ALL});
  array->capacity = capacity;
  return array;
}

ALWAYS_INLINE void value_array_set(ValueArray *array, uint32_t index, Value value) {
  array->items[index] = value;
  if (is_cell(value)) heap_write_barrier(array);
}

// A copy, cut or padded with holes to `capacity`.
ValueArray *value_array_resized(const ValueArray *array, uint32_t capacity);
// The same storage without its first `count` items, in constant time. The original is spoiled.
ValueArray *value_array_without_first(ValueArray *array, uint32_t count);

// A growing list. It starts as `{0}` and lives on the C stack, in a root or in a cell's traced
// words (whose owner then needs a barrier after each push).
typedef struct {
  ValueArray *storage;
  size_t count;
} ValueList;

void value_list_push(ValueList *list, Value value);
static inline Value *value_list_items(const ValueList *list) {
  return (list->storage ? list->storage : &empty_value_array)->items;
}
