// Dense elements, and when an object gives them up or takes them back.
#include "object/array.h"
#include "object/reshape.h"
#include "object/vm.h"

enum {
  // Dense storage may be this many times what it holds, plus a gap that is always allowed.
  MOST_WASTE = 16,
  FREE_GAP = 1024,
  // An array that was given a length up to this is expected to be filled.
  LONGEST_PROMISED = 1 << 25,
};

void object_reserve_elements(Object *object, uint32_t capacity) {
  if (capacity <= object->elements->capacity) return;
  HEAP_STORE(object, elements, value_array_resized(object->elements, capacity));
}

void object_grow_elements(Object *object, uint32_t index) {
  uint32_t capacity = index < 4 ? 4 : index < 64 ? index * 2 + 8 : index + index / 2 + 16;
  object_reserve_elements(object, MIN(capacity & ~1U, VALUE_ARRAY_MAX_CAPACITY));
}

bool elements_should_stay_dense(const Object *object, uint32_t index) {
  if (index >= VALUE_ARRAY_MAX_CAPACITY) return false;
  if (index <= FREE_GAP) return true;
  // Another object that is appended to may be a table by number, whose older entries are deleted.
  if (object->cell.kind == CELL_ARRAY) {
    uint32_t length = ((const Array *)object)->length;
    if (!is_hole(object_element(object, index - 1))) return true;
    if (index < length && length <= LONGEST_PROMISED) return true;
  }
  size_t used = 0;
  for (uint32_t i = 0; i < object->elements->capacity; i++)
    used += !is_hole(object->elements->items[i]);
  return index <= used * MOST_WASTE + FREE_GAP;
}

bool elements_try_put(Object *object, uint32_t index, Value value, PropertyFlags flags) {
  if (shape_of(object)->flags & SHAPE_SPARSE) return false;
  bool fits = index < object->elements->capacity;
  if (flags != PROPERTY_DEFAULT || (!fits && !elements_should_stay_dense(object, index))) {
    object_make_sparse(object);
    return false;
  }
  if (!fits) object_grow_elements(object, index);
  value_array_set(object->elements, index, value);
  return true;
}

void object_make_sparse(Object *object) {
  if (shape_of(object)->flags & SHAPE_SPARSE) return;
  ValueArray *elements = object->elements;
  object->elements = &empty_value_array;
  object_add_shape_flags(object, SHAPE_SPARSE);
  for (uint32_t i = 0; i < elements->capacity; i++)
    if (!is_hole(elements->items[i]))
      object_add_entry(object, key_from_index(i), elements->items[i], PROPERTY_DEFAULT);
}

// The capacity that the object's elements would need; 0 if they should not be dense.
static uint32_t dense_capacity(const Shape *shape) {
  size_t used = 0, capacity = 0;
  for (uint32_t slot = 0; slot < shape->property_count; slot++) {
    Key key = shape_key(shape, slot);
    if (!key_is_index(key)) continue;
    if ((shape_flags(shape, slot) & ~PROPERTY_MUTABLE) != PROPERTY_DEFAULT) return 0;
    used++;
    capacity = MAX(capacity, (size_t)key_index(key) + 1);
  }
  return capacity <= MIN(used * (MOST_WASTE / 2), VALUE_ARRAY_MAX_CAPACITY) ? (uint32_t)capacity
                                                                            : 0;
}

void elements_try_make_dense(Object *object) {
  Shape *shape = shape_of(object);
  if (shape->flags & (SHAPE_PROTOTYPE | SHAPE_NOT_EXTENSIBLE | SHAPE_READ_ONLY_LENGTH)) return;
  if (shape->flags & SHAPE_EXOTIC && shape->class->intercepts(key_from_index(0))) return;
  uint32_t capacity = dense_capacity(shape);
  if (!capacity) return;
  object_reserve_elements(object, capacity);
  shape = object_edit_shape(object, KEY_NONE, "an object's elements became dense");
  for (uint32_t slot = 0; slot < shape->property_count; slot++) {
    if (!key_is_index(shape_key(shape, slot))) continue;
    value_array_set(object->elements, key_index(shape_key(shape, slot)), object_slot(object, slot));
    shape->table->keys->items[slot] = VALUE_HOLE;
    shape->table->deleted++;
  }
  object_compact(object);
  shape->flags &= ~(SHAPE_SPARSE | SHAPE_HAS_INDEX_KEYS);
  if (shape->property_count) return;
  object->slots = &empty_value_array;
  if (shape->class == &array_class)
    object_set_shape(object, shape_root(&array_class, shape->prototype, 0));
}

Array *array_new(uint32_t capacity) {
  ValueArray *elements = value_array_new(MIN(capacity, VALUE_ARRAY_MAX_CAPACITY));
  Cell header = {shape_id(vm.array_shape), CELL_ARRAY, 0, TRACE_THROUGH(Object, elements),
                 AGE_YOUNG};
  Array *array = heap_allocate(sizeof *array, header);
  array->object.slots = &empty_value_array;
  array->object.elements = elements;
  return array;
}

Array *array_from_values(const Value *values, uint32_t count) {
  Array *array = array_new(count);
  if (count) memcpy(array->object.elements->items, values, count * sizeof *values);
  heap_write_barrier(array->object.elements);
  array->length = count;
  return array;
}

Array *array_from_list(ValueList *list) {
  Array *array = array_new(0);
  if (!list->storage) return array;
  memset(list->storage->items + list->count, 0,
         (list->storage->capacity - list->count) * sizeof(Value));
  array->object.elements = list->storage;
  array->length = (uint32_t)list->count;
  *list = (ValueList){0};
  return array;
}

void array_append(Array *array, Value value) {
  if (LIKELY(array->length < array->object.elements->capacity))
    value_array_set(array->object.elements, array->length++, value);
  else
    object_put(&array->object, key_from_index(array->length), value, PROPERTY_DEFAULT);
}

void array_set_dense_length(Array *array, uint32_t length) {
  ValueArray *elements = array->object.elements;
  uint32_t end = MIN(array->length, elements->capacity);
  if (length < end && elements->capacity > FREE_GAP && length < elements->capacity / 4)
    HEAP_STORE(array, object.elements, value_array_resized(elements, length));
  else if (length < end)
    memset(elements->items + length, 0, (end - length) * sizeof(Value));
  array->length = length;
}
