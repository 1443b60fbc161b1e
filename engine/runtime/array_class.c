// An array's `length`, which is no stored property.
#include "object/array.h"
#include "runtime/convert.h"
#include "runtime/property.h"

static bool is_length(Key key) { return key_equal(key, KEY("length")); }

static PropertyDescriptor length_descriptor(const Array *array) {
  bool read_only = shape_of(array)->flags & SHAPE_READ_ONLY_LENGTH;
  return data_descriptor(value_from_int64(array->length), read_only ? 0 : PROPERTY_WRITABLE);
}

static Value get_length(Object *object, UNUSED Key key, PropertyDescriptor *found) {
  *found = length_descriptor((Array *)object);
  return VALUE_TRUE;
}

// Deletes from the end, and stops at an element that cannot be deleted.
static bool shorten_sparse(Array *array, uint32_t length) {
  Object *object = &array->object;
  if (array->length - length < shape_of(object)->property_count) {
    for (; array->length > length; array->length--)
      if (!ordinary_delete(object, key_from_index(array->length - 1))) return false;
    return true;
  }
  ValueList indices = {0};
  ordinary_own_indices(object, &indices);
  for (size_t i = indices.count; i-- > 0;) {
    Key key = key_unpack(indices.storage->items[i]);
    if (key_index(key) < length) break;
    array->length = key_index(key) + 1;
    if (!ordinary_delete(object, key)) return false;
  }
  array->length = length;
  return true;
}

static bool resize(Array *array, uint32_t length) {
  if (length < array->length && shape_of(array)->flags & SHAPE_SPARSE)
    return shorten_sparse(array, length);
  array_set_dense_length(array, length);
  return true;
}

static Value define_length(Object *object, UNUSED Key key, const PropertyDescriptor *descriptor) {
  Array *array = (Array *)object;
  PropertyDescriptor wanted = *descriptor;
  uint32_t length = 0;
  if (wanted.has & HAS_VALUE) {
    length = (uint32_t)TRY_INT32(wanted.value);
    if (length != TRY_NUMBER(wanted.value)) return throw_range_error("Invalid array length");
    wanted.value = value_from_int64(length);
  }
  PropertyDescriptor current = length_descriptor(array);
  if (!descriptor_is_compatible(true, &wanted, &current)) return VALUE_FALSE;
  bool is_resized = !(wanted.has & HAS_VALUE) || resize(array, length);
  if (wanted.has & ~wanted.attributes & HAS_WRITABLE) {
    object_make_sparse(object);
    object_add_shape_flags(object, SHAPE_READ_ONLY_LENGTH);
  }
  return value_from_bool(is_resized);
}

static Value set_length(Object *object, Key key, Value value, Value receiver) {
  if (as_object(receiver) != object || shape_of(object)->flags & SHAPE_SPARSE || !is_int32(value) ||
      as_int32(value) < 0)
    return ordinary_set(object, key, value, receiver);
  array_set_dense_length((Array *)object, (uint32_t)as_int32(value));
  return VALUE_TRUE;
}

static Value keep_length(UNUSED Object *object, UNUSED Key key) { return VALUE_FALSE; }

static Value list_keys(Object *object, ValueList *keys) {
  ordinary_own_indices(object, keys);
  value_list_push(keys, key_pack(KEY("length")));
  ordinary_own_names(object, keys);
  return VALUE_UNDEFINED;
}

const ObjectClass array_class = {
    CLASS_LAYOUT_OF_KIND(CELL_ARRAY, "Array", Array, object.elements),
    .intercepts = is_length,
    .get_own = get_length,
    .define_own = define_length,
    .set = set_length,
    .remove = keep_length,
    .own_keys = list_keys,
};
