// The operations that the specification builds on the internal methods.
#include "object/array.h"
#include "runtime/call.h"
#include "runtime/convert.h"
#include "runtime/inline_cache.h"
#include "runtime/property.h"

Value object_has_own(Object *object, Key key) {
  if (!shape_intercepts(shape_of(object), key))
    return value_from_bool(ordinary_has_own(object, key));
  PropertyDescriptor found;
  return object_get_own(object, key, &found);
}

// Looks again for the cause, without running any JavaScript.
static Value throw_refused_assignment(Object *start, Key key, Value receiver) {
  const char *name = describe_key(key);
  for (Object *holder = start; holder; holder = shape_of(holder)->prototype) {
    if (is_proxy(value_of(holder)))
      return throw_type_error("'set' on proxy: trap returned falsish for property '%s'", name);
    PropertyDescriptor found = data_descriptor(VALUE_UNDEFINED, 0);
    if (!shape_intercepts(shape_of(holder), key) && !ordinary_get_own(holder, key, &found))
      continue;
    if (descriptor_is_accessor(&found))
      return throw_type_error("Cannot set property %s of %s which has only a getter", name,
                              describe(receiver));
    if (found.attributes & PROPERTY_WRITABLE) break;
    return throw_type_error("Cannot assign to read only property '%s' of object '%s'", name,
                            describe(receiver));
  }
  if (!is_object(receiver))
    return throw_type_error("Cannot create property '%s' on %s", name, describe(receiver));
  return throw_type_error("Cannot add property %s, object is not extensible", name);
}

Value object_set(Object *object, Key key, Value value) {
  return value_set(value_of(object), key, value, true);
}

Value object_define_or_throw(Object *object, Key key, const PropertyDescriptor *descriptor) {
  if (TRY_BOOL(object_define_own(object, key, descriptor))) return VALUE_TRUE;
  PropertyDescriptor found;
  if (is_proxy(value_of(object)))
    return throw_type_error("'defineProperty' on proxy: trap returned falsish for property '%s'",
                            describe_key(key));
  if (shape_intercepts(shape_of(object), key) || ordinary_get_own(object, key, &found))
    return throw_type_error("Cannot redefine property: %s", describe_key(key));
  return throw_type_error("Cannot define property %s, object is not extensible", describe_key(key));
}

Value object_create_data(Object *object, Key key, Value value) {
  PropertyDescriptor descriptor = data_descriptor(value, PROPERTY_DEFAULT);
  return object_define_or_throw(object, key, &descriptor);
}

Value object_delete_or_throw(Object *object, Key key) {
  if (TRY_BOOL(object_delete(object, key))) return VALUE_TRUE;
  return throw_type_error("Cannot delete property '%s' of %s", describe_key(key),
                          describe(value_of(object)));
}

Value value_get(Value base, Key key) {
  if (LIKELY(is_object(base))) return object_get_for(as_object(base), key, base);
  if (is_nullish(base))
    return throw_type_error("Cannot read properties of %s (reading '%s')", describe(base),
                            describe_key(key));
  Value own = is_string(base) ? string_own_value(as_string(base), key) : VALUE_HOLE;
  return is_hole(own) ? object_get_for(primitive_prototype(base), key, base) : own;
}

Value value_set(Value base, Key key, Value value, bool strict) {
  if (is_nullish(base))
    return throw_type_error("Cannot set properties of %s (setting '%s')", describe(base),
                            describe_key(key));
  Object *object = TRY_OBJECT(base);
  if (TRY_BOOL(object_set_for(object, key, value, base)) || !strict) return VALUE_TRUE;
  return throw_refused_assignment(object, key, base);
}

Value value_get_method(Value base, Key key) {
  Value method = TRY(value_get(base, key));
  return is_nullish(method) ? VALUE_UNDEFINED : (TRY(require_callable(method)), method);
}

Value length_of_array_like(Object *object) {
  if (object->cell.kind == CELL_ARRAY) return value_from_int64(((Array *)object)->length);
  Value length = TRY(load_megamorphic(value_of(object), KEY("length")));
  return is_int32(length) && as_int32(length) >= 0 ? length : to_length(length);
}

Value list_from_array_like(Value array_like, ValueList *list) {
  if (!is_object(array_like))
    return throw_type_error("CreateListFromArrayLike called on non-object");
  Object *object = as_object(array_like);
  double length = as_number(TRY(length_of_array_like(object)));
  if (length > MAX_ARGUMENTS) return throw_range_error("Too many arguments in function call");
  if (!list->count) list->storage = value_array_new((uint32_t)length);
  for (uint32_t i = 0; i < length; i++) {
    Value element = object_element(object, i);
    value_list_push(list, is_hole(element) ? TRY(object_get(object, key_from_index(i))) : element);
  }
  return VALUE_UNDEFINED;
}

static Value is_enumerable_own(Object *object, Key key) {
  PropertyDescriptor found;
  return value_from_bool(TRY_BOOL(object_get_own(object, key, &found)) &&
                         found.attributes & PROPERTY_ENUMERABLE);
}

static bool has_names_alone(const Object *object) {
  return !(shape_of(object)->flags & (SHAPE_EXOTIC | SHAPE_HAS_INDEX_KEYS)) &&
         !object->elements->capacity;
}

ValueArray *shape_enumerable_names(Shape *shape) {
  if (shape->enum_keys) return shape->enum_keys;
  ValueList names = {0};
  for (uint32_t slot = 0; slot < shape->property_count; slot++)
    if (shape_flags(shape, slot) & PROPERTY_ENUMERABLE && key_is_atom(shape_key(shape, slot)))
      value_list_push(&names, key_pack(shape_key(shape, slot)));
  HEAP_STORE(shape, enum_keys,
             names.count ? value_array_resized(names.storage, (uint32_t)names.count)
                         : &empty_value_array);
  return shape->enum_keys;
}

Value enumerable_own_names(Object *object, ValueList *names) {
  if (has_names_alone(object) && !names->count) {
    const ValueArray *cached = shape_enumerable_names(shape_of(object));
    *names = (ValueList){value_array_resized(cached, cached->capacity), cached->capacity};
    return VALUE_UNDEFINED;
  }
  ValueList keys = {0};
  TRY(object_own_keys(object, &keys));
  for (size_t i = 0; i < keys.count; i++) {
    Key key = key_unpack(keys.storage->items[i]);
    if (!key_is_symbol(key) && TRY_BOOL(is_enumerable_own(object, key)))
      value_list_push(names, key_to_value(key));
  }
  return VALUE_UNDEFINED;
}

static bool is_among(Key key, const Value *packed_keys, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (packed_keys[i].bits == key.bits) return true;
  return false;
}

// Whether reading all of its properties in slot order is the same as asking for each.
static bool has_plain_data_alone(const Object *object) {
  const Shape *shape = shape_of(object);
  if (!has_names_alone(object) || shape->flags & SHAPE_UNIQUE) return false;
  for (uint32_t slot = 0; slot < shape->property_count; slot++)
    if (shape_flags(shape, slot) & PROPERTY_ACCESSOR || !key_is_atom(shape_key(shape, slot)))
      return false;
  return true;
}

Value copy_data_properties(Object *target, Value source, const Value *excluded,
                           uint32_t excluded_count) {
  if (is_nullish(source)) return VALUE_UNDEFINED;
  Object *from = TRY_OBJECT(source);
  if (!excluded_count && object_try_copy_layout(target, from)) return VALUE_UNDEFINED;
  if (has_plain_data_alone(from)) {
    const Shape *shape = shape_of(from);
    for (uint32_t slot = 0; slot < shape->property_count; slot++)
      if (shape_flags(shape, slot) & PROPERTY_ENUMERABLE &&
          !is_among(shape_key(shape, slot), excluded, excluded_count))
        object_put(target, shape_key(shape, slot), object_slot(from, slot), PROPERTY_DEFAULT);
    return VALUE_UNDEFINED;
  }
  ValueList keys = {0};
  TRY(object_own_keys(from, &keys));
  for (size_t i = 0; i < keys.count; i++) {
    Key key = key_unpack(keys.storage->items[i]);
    if (!is_among(key, excluded, excluded_count) && TRY_BOOL(is_enumerable_own(from, key)))
      object_put(target, key, TRY(object_get(from, key)), PROPERTY_DEFAULT);
  }
  return VALUE_UNDEFINED;
}

static Value clear_attributes_of(Object *object, Key key, PropertyFlags attributes) {
  PropertyDescriptor current, change = {.has = HAS_CONFIGURABLE};
  if (attributes & PROPERTY_WRITABLE) {
    if (!TRY_BOOL(object_get_own(object, key, &current))) return VALUE_UNDEFINED;
    if (!descriptor_is_accessor(&current)) change.has |= HAS_WRITABLE;
  }
  return object_define_or_throw(object, key, &change);
}

Value object_set_integrity(Object *object, PropertyFlags attributes) {
  if (!TRY_BOOL(object_prevent_extensions(object))) return VALUE_FALSE;
  if (!(shape_of(object)->flags & SHAPE_EXOTIC) || object->cell.kind == CELL_ARRAY) {
    object_clear_attributes(object, attributes);
    if (object->cell.kind == CELL_ARRAY)
      TRY(clear_attributes_of(object, KEY("length"), attributes));
    return VALUE_TRUE;
  }
  ValueList keys = {0};
  TRY(object_own_keys(object, &keys));
  for (size_t i = 0; i < keys.count; i++)
    TRY(clear_attributes_of(object, key_unpack(keys.storage->items[i]), attributes));
  return VALUE_TRUE;
}

Value object_test_integrity(Object *object, PropertyFlags attributes) {
  if (TRY_BOOL(object_is_extensible(object))) return VALUE_FALSE;
  ValueList keys = {0};
  TRY(object_own_keys(object, &keys));
  for (size_t i = 0; i < keys.count; i++) {
    PropertyDescriptor found;
    if (TRY_BOOL(object_get_own(object, key_unpack(keys.storage->items[i]), &found)) &&
        found.attributes & attributes)
      return VALUE_FALSE;
  }
  return VALUE_TRUE;
}

// Reads the field into *value if the object has it.
static Value read_field(Object *from, Key key, uint8_t field, PropertyDescriptor *to,
                        Value *value) {
  if (!TRY_BOOL(object_has(from, key))) return VALUE_UNDEFINED;
  *value = TRY(object_get(from, key));
  to->has |= field;
  if (field & PROPERTY_ATTRIBUTES && to_boolean(*value)) to->attributes |= field;
  if (field & (HAS_GETTER | HAS_SETTER) && !is_undefined(*value) && !is_callable(*value))
    return throw_type_error("%s must be a function: %s", field == HAS_GETTER ? "Getter" : "Setter",
                            describe(*value));
  return VALUE_UNDEFINED;
}

Value descriptor_from_object(Value object, PropertyDescriptor *descriptor) {
  if (!is_object(object))
    return throw_type_error("Property description must be an object: %s", describe(object));
  Object *from = as_object(object);
  Value flag;
  *descriptor = (PropertyDescriptor){VALUE_UNDEFINED, VALUE_UNDEFINED, VALUE_UNDEFINED, 0, 0};
  TRY(read_field(from, KEY("enumerable"), HAS_ENUMERABLE, descriptor, &flag));
  TRY(read_field(from, KEY("configurable"), HAS_CONFIGURABLE, descriptor, &flag));
  TRY(read_field(from, KEY("value"), HAS_VALUE, descriptor, &descriptor->value));
  TRY(read_field(from, KEY("writable"), HAS_WRITABLE, descriptor, &flag));
  TRY(read_field(from, KEY("get"), HAS_GETTER, descriptor, &descriptor->getter));
  TRY(read_field(from, KEY("set"), HAS_SETTER, descriptor, &descriptor->setter));
  if (descriptor_is_accessor(descriptor) && descriptor_is_data(descriptor))
    return throw_type_error("Invalid property descriptor. Cannot both specify accessors and a "
                            "value or writable attribute");
  return VALUE_UNDEFINED;
}

static void write_field(Object *to, Key key, const PropertyDescriptor *from, uint8_t field,
                        Value value) {
  if (field & PROPERTY_ATTRIBUTES) value = value_from_bool(from->attributes & field);
  if (from->has & field) object_put(to, key, value, PROPERTY_DEFAULT);
}

Object *descriptor_to_object(const PropertyDescriptor *descriptor) {
  Object *object = object_new();
  write_field(object, KEY("value"), descriptor, HAS_VALUE, descriptor->value);
  write_field(object, KEY("writable"), descriptor, HAS_WRITABLE, VALUE_HOLE);
  write_field(object, KEY("get"), descriptor, HAS_GETTER, descriptor->getter);
  write_field(object, KEY("set"), descriptor, HAS_SETTER, descriptor->setter);
  write_field(object, KEY("enumerable"), descriptor, HAS_ENUMERABLE, VALUE_HOLE);
  write_field(object, KEY("configurable"), descriptor, HAS_CONFIGURABLE, VALUE_HOLE);
  return object;
}

Value is_array_or_its_proxy(Value value) {
  for (; is_proxy(value); value = value_of(((Proxy *)as_pointer(value))->target))
    if (!((Proxy *)as_pointer(value))->handler)
      return throw_type_error("Cannot perform 'IsArray' on a proxy that has been revoked");
  return value_from_bool(is_array(value));
}
