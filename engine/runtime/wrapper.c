// Primitives as objects.
#include "object/array.h"
#include "runtime/convert.h"
#include "runtime/property.h"

const ObjectClass wrapper_class = {CLASS_LAYOUT("Object", Wrapper, primitive)};

Value string_own_value(String *string, Key key) {
  if (key_equal(key, KEY("length"))) return value_from_int32((int32_t)string->length);
  if (!key_is_index(key) || key_index(key) >= string->length) return VALUE_HOLE;
  return value_of(string_from_unit(chars_at(string_chars(string), key_index(key))));
}

static String *wrapped_string(const Object *object) {
  return as_string(((const Wrapper *)object)->primitive);
}

static bool describe_string_property(Object *object, Key key, PropertyDescriptor *found) {
  *found = data_descriptor(string_own_value(wrapped_string(object), key),
                           key_is_index(key) ? PROPERTY_ENUMERABLE : 0);
  return !is_hole(found->value);
}

static bool is_index_or_length(Key key) {
  return key_is_index(key) || key_equal(key, KEY("length"));
}

static Value get_own(Object *object, Key key, PropertyDescriptor *found) {
  return value_from_bool(describe_string_property(object, key, found) ||
                         ordinary_get_own(object, key, found));
}

static Value define_own(Object *object, Key key, const PropertyDescriptor *descriptor) {
  PropertyDescriptor current;
  return value_from_bool(describe_string_property(object, key, &current)
                             ? descriptor_is_compatible(false, descriptor, &current)
                             : ordinary_define_own(object, key, descriptor));
}

static Value remove_own(Object *object, Key key) {
  return value_from_bool(is_hole(string_own_value(wrapped_string(object), key)) &&
                         ordinary_delete(object, key));
}

static Value list_keys(Object *object, ValueList *keys) {
  for (uint32_t i = 0; i < wrapped_string(object)->length; i++)
    value_list_push(keys, key_pack(key_from_index(i)));
  return array_class.own_keys(object, keys);
}

const ObjectClass string_wrapper_class = {
    CLASS_LAYOUT("String", Wrapper, primitive),
    .intercepts = is_index_or_length,
    .get_own = get_own,
    .define_own = define_own,
    .remove = remove_own,
    .own_keys = list_keys,
};

Object *wrapper_new(Value primitive, Object *prototype) {
  Wrapper *wrapper =
      object_new_of_class(is_string(primitive) ? &string_wrapper_class : &wrapper_class, prototype);
  wrapper->primitive = primitive;
  return &wrapper->object;
}

Value unwrap_primitive(Value value) {
  bool is_wrapper = is_instance(value, &wrapper_class) || is_instance(value, &string_wrapper_class);
  return is_wrapper ? ((Wrapper *)as_pointer(value))->primitive : value;
}

Object *primitive_prototype(Value primitive) {
  if (is_cell(primitive)) return shape_of(as_cell(primitive))->prototype;
  if (is_number(primitive)) return vm.intrinsics.number_prototype;
  return is_boolean(primitive) ? vm.intrinsics.boolean_prototype : NULL;
}

Value convert_receiver(Value this) {
  if (is_object(this)) return this;
  return value_of(is_nullish(this) ? vm.global : wrapper_new(this, primitive_prototype(this)));
}
