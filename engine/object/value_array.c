#include "object/value_array.h"

ValueArray empty_value_array = {.cell = {.kind = CELL_VALUE_ARRAY}};

ValueArray *value_array_resized(const ValueArray *array, uint32_t capacity) {
  ValueArray *copy = value_array_new(capacity);
  memcpy(copy->items, array->items, MIN(capacity, array->capacity) * sizeof(Value));
  return copy;
}

ValueArray *value_array_without_first(ValueArray *array, uint32_t count) {
  uint32_t capacity = array->capacity - count;
  memset(array->items, 0, count * sizeof(Value));
  ValueArray *rest = (ValueArray *)((Value *)array + count);
  *rest = (ValueArray){
      {.kind = CELL_VALUE_ARRAY, .traced = TRACE_INTERIOR, .age = AGE_OLD}, capacity, 0};
  return rest;
}

void value_list_push(ValueList *list, Value value) {
  if (!list->storage) list->storage = &empty_value_array;
  if (list->count == list->storage->capacity)
    list->storage = value_array_resized(list->storage, (uint32_t)list->count * 2 + 4);
  value_array_set(list->storage, (uint32_t)list->count++, value);
}
