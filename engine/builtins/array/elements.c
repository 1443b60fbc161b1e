#include "builtins/array/elements.h"

#include "runtime/species.h"

enum { LONGEST_PREALLOCATED = 1 << 25 };

Value sequence_open_slowly(const Function *callee, Value this, Sequence *sequence) {
  if (VARIANT & ON_TYPED_ARRAY) {
    sequence->length = TRY_INT64(typed_array_validate(callee, this));
    sequence->object = as_object(this);
  } else {
    sequence->object = TRY_OBJECT(TRY(require_coercible(callee, this)));
    sequence->length = TRY_INT64(length_of_array_like(sequence->object));
  }
  return VALUE_UNDEFINED;
}

static bool is_mere_hole(const Object *object) {
  const Shape *shape = shape_of(object);
  return object->cell.kind == CELL_ARRAY && !(shape->flags & SHAPE_SPARSE) &&
         shape_inherits_no_elements(shape);
}

Value element_get_slowly(Object *object, int64_t index) {
  if (object->cell.kind == CELL_TYPED_ARRAY)
    return hole_as_undefined(typed_array_get((TypedArray *)object, index));
  return object_get(object, key_from_integer(index));
}

Value element_find_slowly(Object *object, int64_t index) {
  if (object->cell.kind == CELL_TYPED_ARRAY) return typed_array_get((TypedArray *)object, index);
  if (is_mere_hole(object)) return VALUE_HOLE;
  Key key = key_from_integer(index);
  Value own = object->cell.kind == CELL_ARRAY ? object_own_value(object, key) : VALUE_HOLE;
  if (!is_hole(own)) return own;
  return TRY_BOOL(object_has(object, key)) ? object_get(object, key) : VALUE_HOLE;
}

// Looking through all keys is worth it only once in about as many steps.
int64_t absent_after(const Object *object, int64_t index, int64_t end) {
  const Shape *shape = shape_of(object);
  if (index < object->elements->capacity || index % (shape->property_count + 64) ||
      (shape->flags & SHAPE_EXOTIC && object->cell.kind != CELL_ARRAY) ||
      !shape_inherits_no_elements(shape) || end > KEY_MAX_INDEX + 1LL)
    return 0;
  for (uint32_t slot = 0; slot < shape->property_count; slot++) {
    Key key = shape_key(shape, slot);
    if (key_is_index(key) && key_index(key) > index) end = MIN(end, key_index(key));
  }
  return end - index - 1;
}

Value element_set(Object *object, int64_t index, Value value) {
  if (is_hole(value)) return object_delete_or_throw(object, key_from_integer(index));
  if (is_hole(dense_element(object, index)))
    return object_set(object, key_from_integer(index), value);
  value_array_set(object->elements, (uint32_t)index, value);
  return VALUE_UNDEFINED;
}

Value element_define_slowly(Object *object, int64_t index, Value value) {
  return object_create_data(object, key_from_integer(index), value);
}

Value length_set(Object *object, int64_t length) {
  bool is_dense_array =
      object->cell.kind == CELL_ARRAY && !(shape_of(object)->flags & SHAPE_SPARSE);
  if (is_dense_array && length <= UINT32_MAX)
    array_set_dense_length((Array *)object, (uint32_t)length);
  else
    TRY(object_set(object, KEY("length"), value_from_int64(length)));
  return value_of(object);
}

Value check_array_like_length(int64_t length) {
  return length <= MAX_ARRAY_LIKE_LENGTH ? VALUE_UNDEFINED
                                         : throw_type_error("Invalid array length");
}

Value check_element_count(int64_t count) {
  return count <= VALUE_ARRAY_MAX_CAPACITY ? VALUE_UNDEFINED
                                           : throw_range_error("Invalid array length");
}

Array *array_copy_without_holes(const Array *array) {
  Array *copy = array_new(array->length);
  const Value *from = array->object.elements->items;
  Value *to = copy->object.elements->items;
  for (uint32_t i = 0, length = array->length; i < length; i++) to[i] = hole_as_undefined(from[i]);
  copy->length = array->length;
  return copy;
}

Value array_create(int64_t length) {
  if (length > UINT32_MAX) return throw_range_error("Invalid array length");
  Array *array = array_new(length <= LONGEST_PREALLOCATED ? (uint32_t)length : 0);
  array->length = (uint32_t)length;
  return value_of(array);
}

bool array_has_default_species(const Object *object) {
  static SpeciesGuard guard;
  return shape_of(object) == vm.array_shape &&
         species_is_default(&guard, vm.intrinsics.array_prototype, vm.intrinsics.array);
}

Value array_species_create(Object *original, int64_t length) {
  if (array_has_default_species(original) || !TRY_BOOL(is_array_or_its_proxy(value_of(original))))
    return array_create(length);
  Value constructor = TRY(species_constructor(original, vm.intrinsics.array));
  return array_create_by(constructor, length);
}

Value array_create_by(Value constructor, int64_t length) {
  if (!is_constructor(constructor) || as_object(constructor) == vm.intrinsics.array)
    return array_create(MAX(length, 0));
  return construct(constructor, length >= 0, &(Value){value_from_int64(length).bits}, constructor);
}
