// The specification's operations on objects, ordinary or exotic. Those documented as "whether"
// return true or false.
#pragma once

#include "runtime/errors.h"

static inline PropertyDescriptor data_descriptor(Value value, PropertyFlags attributes) {
  return (PropertyDescriptor){.value = value,
                              .has = HAS_VALUE | PROPERTY_ATTRIBUTES,
                              .attributes = attributes & PROPERTY_ATTRIBUTES};
}
static inline PropertyDescriptor accessor_descriptor(Value getter, Value setter,
                                                     PropertyFlags attributes) {
  return (PropertyDescriptor){.getter = getter,
                              .setter = setter,
                              .has = HAS_GETTER | HAS_SETTER | HAS_ENUMERABLE | HAS_CONFIGURABLE,
                              .attributes = attributes & (HAS_ENUMERABLE | HAS_CONFIGURABLE)};
}
static inline bool descriptor_is_accessor(const PropertyDescriptor *descriptor) {
  return descriptor->has & (HAS_GETTER | HAS_SETTER);
}
static inline bool descriptor_is_data(const PropertyDescriptor *descriptor) {
  return descriptor->has & (HAS_VALUE | HAS_WRITABLE);
}

// ---- Internal methods ----

MUST_USE Value object_get_own(Object *object, Key key, PropertyDescriptor *found); // whether found
MUST_USE Value object_define_own(Object *object, Key key,
                                 const PropertyDescriptor *descriptor); // whether allowed
MUST_USE Value object_has(Object *object, Key key);
MUST_USE Value object_get_for(Object *object, Key key, Value receiver);
MUST_USE Value object_set_for(Object *object, Key key, Value value,
                              Value receiver);                          // whether allowed
MUST_USE Value object_delete(Object *object, Key key);                  // whether allowed
MUST_USE Value object_own_keys(Object *object, ValueList *keys);        // appends packed keys
MUST_USE Value object_get_prototype(Object *object);                    // an object or null
MUST_USE Value object_set_prototype(Object *object, Object *prototype); // whether allowed
MUST_USE Value object_is_extensible(Object *object);
MUST_USE Value object_prevent_extensions(Object *object); // whether allowed

// ---- Their ordinary forms, for classes' hooks. They skip the hook of the same name. ----

bool ordinary_get_own(Object *object, Key key, PropertyDescriptor *found);
bool ordinary_has_own(Object *object, Key key);
bool ordinary_define_own(Object *object, Key key, const PropertyDescriptor *descriptor);
MUST_USE Value ordinary_set(Object *object, Key key, Value value, Value receiver);
bool ordinary_delete(Object *object, Key key);
void ordinary_own_keys(Object *object, ValueList *keys); // indices, then strings, then symbols
void ordinary_own_indices(Object *object, ValueList *keys);
void ordinary_own_names(Object *object, ValueList *keys);
// `current` is NULL for an absent property.
bool descriptor_is_compatible(bool extensible, const PropertyDescriptor *descriptor,
                              const PropertyDescriptor *current);

// ---- Operations built on them ----

MUST_USE static inline Value object_get(Object *object, Key key) {
  return object_get_for(object, key, value_of(object));
}
MUST_USE Value object_has_own(Object *object, Key key);
// These throw a TypeError where the internal method refuses.
MUST_USE Value object_set(Object *object, Key key, Value value);
MUST_USE Value object_define_or_throw(Object *object, Key key,
                                      const PropertyDescriptor *descriptor);
MUST_USE Value object_create_data(Object *object, Key key, Value value);
MUST_USE Value object_delete_or_throw(Object *object, Key key);

// `base[key]` and `base[key] = value` for any base, primitives included.
MUST_USE Value value_get(Value base, Key key);
MUST_USE Value value_set(Value base, Key key, Value value, bool strict);
// GetMethod: undefined if the property is undefined or null.
MUST_USE Value value_get_method(Value base, Key key);

MUST_USE Value length_of_array_like(Object *object);
MUST_USE Value list_from_array_like(Value array_like, ValueList *list);
// The enumerable own keys that are no symbols, as strings.
MUST_USE Value enumerable_own_names(Object *object, ValueList *names);
// The same for a shape's own names alone, cached: not to be changed.
ValueArray *shape_enumerable_names(Shape *shape);
// CopyDataProperties. `excluded` holds packed keys.
MUST_USE Value copy_data_properties(Object *target, Value source, const Value *excluded,
                                    uint32_t excluded_count);
// `attributes` to clear: PROPERTY_CONFIGURABLE seals, with PROPERTY_WRITABLE too it freezes.
MUST_USE Value object_set_integrity(Object *object, PropertyFlags attributes); // whether allowed
MUST_USE Value object_test_integrity(Object *object, PropertyFlags attributes);

MUST_USE Value descriptor_from_object(Value object, PropertyDescriptor *descriptor);
Object *descriptor_to_object(const PropertyDescriptor *descriptor);

// A proxy's hooks are in builtins. It is revoked when `handler` is NULL.
typedef struct {
  Object object;
  Object *target, *handler;
} Proxy;

MUST_USE Value is_array_or_its_proxy(Value value); // IsArray
