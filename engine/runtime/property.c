// Objects' internal methods: the class's hook where there is one, else the ordinary behaviour.
#include "runtime/property.h"

#include "object/array.h"
#include "runtime/call.h"
#include "runtime/operators.h"

static const ObjectClass *class_of(const Object *object) { return shape_of(object)->class; }

// The class whose hooks apply to this key; for most, the plain one, which has none.
static inline const ObjectClass *hooks_for(const Object *object, Key key) {
  const Shape *shape = shape_of(object);
  return UNLIKELY(shape_intercepts(shape, key)) ? shape->class : &plain_class;
}

// Field by field: copying a whole descriptor that was just built stalls the processor.
static bool found_data(PropertyDescriptor *found, Value value, PropertyFlags flags) {
  found->value = value;
  found->getter = found->setter = VALUE_HOLE;
  found->has = HAS_VALUE | PROPERTY_ATTRIBUTES;
  found->attributes = flags & PROPERTY_ATTRIBUTES;
  return true;
}

bool ordinary_get_own(Object *object, Key key, PropertyDescriptor *found) {
  if (key_is_index(key) && !(shape_of(object)->flags & SHAPE_SPARSE)) {
    Value element = object_element(object, key_index(key));
    return !is_hole(element) && found_data(found, element, PROPERTY_DEFAULT);
  }
  int32_t slot = object_find(object, key);
  if (slot == SLOT_NONE) return false;
  PropertyFlags flags = shape_flags(shape_of(object), slot);
  if (!(flags & PROPERTY_ACCESSOR)) return found_data(found, object_read(object, slot), flags);
  const Accessor *accessor = as_pointer(object_slot(object, slot));
  *found = accessor_descriptor(accessor->getter, accessor->setter, flags);
  return true;
}

bool ordinary_has_own(Object *object, Key key) {
  if (key_is_index(key) && !(shape_of(object)->flags & SHAPE_SPARSE))
    return !is_hole(object_element(object, key_index(key)));
  return object_find(object, key) != SLOT_NONE;
}

Value object_get_own(Object *object, Key key, PropertyDescriptor *found) {
  const ObjectClass *hooks = hooks_for(object, key);
  if (hooks->get_own) return hooks->get_own(object, key, found);
  return value_from_bool(ordinary_get_own(object, key, found));
}

static bool changes(const PropertyDescriptor *descriptor, uint8_t field, Value wanted, Value now) {
  return descriptor->has & field && !same_value(wanted, now);
}

bool descriptor_is_compatible(bool extensible, const PropertyDescriptor *descriptor,
                              const PropertyDescriptor *current) {
  if (!current) return extensible;
  if (current->attributes & PROPERTY_CONFIGURABLE) return true;
  uint8_t changed = (descriptor->attributes ^ current->attributes) & descriptor->has;
  if (changed & (PROPERTY_CONFIGURABLE | PROPERTY_ENUMERABLE)) return false;
  if (descriptor_is_accessor(current))
    return !descriptor_is_data(descriptor) &&
           !changes(descriptor, HAS_GETTER, descriptor->getter, current->getter) &&
           !changes(descriptor, HAS_SETTER, descriptor->setter, current->setter);
  if (descriptor_is_accessor(descriptor)) return false;
  return current->attributes & PROPERTY_WRITABLE ||
         (!(changed & PROPERTY_WRITABLE) &&
          !changes(descriptor, HAS_VALUE, descriptor->value, current->value));
}

static Value merged_field(const PropertyDescriptor *descriptor, const PropertyDescriptor *current,
                          uint8_t field, Value wanted, Value now) {
  return descriptor->has & field ? wanted : current->has & field ? now : VALUE_UNDEFINED;
}

static void apply_descriptor(Object *object, Key key, const PropertyDescriptor *descriptor,
                             const PropertyDescriptor *current) {
  PropertyFlags flags =
      ((descriptor->attributes & descriptor->has) | (current->attributes & ~descriptor->has)) &
      PROPERTY_ATTRIBUTES;
  if (descriptor_is_accessor(descriptor) ||
      (descriptor_is_accessor(current) && !descriptor_is_data(descriptor))) {
    Accessor *accessor = accessor_new(
        merged_field(descriptor, current, HAS_GETTER, descriptor->getter, current->getter),
        merged_field(descriptor, current, HAS_SETTER, descriptor->setter, current->setter));
    object_put(object, key, value_of(accessor), (flags & ~PROPERTY_WRITABLE) | PROPERTY_ACCESSOR);
  } else {
    Value value = merged_field(descriptor, current, HAS_VALUE, descriptor->value, current->value);
    object_put(object, key, value, flags);
  }
}

static bool can_add(const Object *object, Key key) {
  uint16_t flags = shape_of(object)->flags;
  if (flags & SHAPE_NOT_EXTENSIBLE) return key_is_private(key);
  return !(flags & SHAPE_READ_ONLY_LENGTH) || !key_is_index(key) ||
         key_index(key) < ((const Array *)object)->length;
}

bool ordinary_define_own(Object *object, Key key, const PropertyDescriptor *descriptor) {
  PropertyDescriptor current;
  bool exists = ordinary_get_own(object, key, &current);
  if (exists ? !descriptor_is_compatible(true, descriptor, &current) : !can_add(object, key))
    return false;
  apply_descriptor(object, key, descriptor, exists ? &current : &(PropertyDescriptor){0});
  return true;
}

Value object_define_own(Object *object, Key key, const PropertyDescriptor *descriptor) {
  const ObjectClass *hooks = hooks_for(object, key);
  if (hooks->define_own) return hooks->define_own(object, key, descriptor);
  return value_from_bool(ordinary_define_own(object, key, descriptor));
}

// Where a search goes on. Only proxies make up their prototypes, and they answer searches
// themselves.
static inline Object *next_holder(const Object *object, Key key) {
  return key_is_private(key) ? NULL : shape_of(object)->prototype;
}

Value object_has(Object *object, Key key) {
  for (PropertyDescriptor found; object; object = next_holder(object, key)) {
    const ObjectClass *hooks = hooks_for(object, key);
    if (hooks->has) return hooks->has(object, key);
    if (hooks->get_own ? TRY_BOOL(hooks->get_own(object, key, &found))
                       : ordinary_has_own(object, key))
      return VALUE_TRUE;
  }
  return VALUE_FALSE;
}

static Value call_getter(Value getter, Value receiver) {
  return is_undefined(getter) ? VALUE_UNDEFINED : call(getter, receiver, 0, NULL);
}

Value object_get_for(Object *object, Key key, Value receiver) {
  for (; object; object = next_holder(object, key)) {
    const ObjectClass *hooks = hooks_for(object, key);
    if (hooks->get) return hooks->get(object, key, receiver);
    if (hooks->get_own || key_is_index(key)) {
      PropertyDescriptor found;
      if (!TRY_BOOL(object_get_own(object, key, &found))) continue;
      return descriptor_is_accessor(&found) ? call_getter(found.getter, receiver) : found.value;
    }
    int32_t slot = object_find(object, key);
    if (slot == SLOT_NONE) continue;
    if (!(shape_flags(shape_of(object), slot) & PROPERTY_ACCESSOR))
      return object_read(object, slot);
    return call_getter(((Accessor *)as_pointer(object_slot(object, slot)))->getter, receiver);
  }
  return VALUE_UNDEFINED;
}

// The end of an assignment that no setter and no read-only property has stopped.
static Value set_on_receiver(Value receiver, Key key, Value value) {
  if (!is_object(receiver)) return VALUE_FALSE;
  PropertyDescriptor descriptor;
  if (!TRY_BOOL(object_get_own(as_object(receiver), key, &descriptor)))
    descriptor = data_descriptor(value, PROPERTY_DEFAULT);
  else if (descriptor.attributes & PROPERTY_WRITABLE)
    descriptor = (PropertyDescriptor){.value = value, .has = HAS_VALUE};
  else
    return VALUE_FALSE;
  return object_define_own(as_object(receiver), key, &descriptor);
}

Value ordinary_set(Object *object, Key key, Value value, Value receiver) {
  bool is_plain = as_object(receiver) == object && hooks_for(object, key) == &plain_class;
  PropertyDescriptor found;
  for (Object *holder = object; holder; holder = next_holder(holder, key)) {
    const ObjectClass *hooks = hooks_for(holder, key);
    if (hooks->set && holder != object) return hooks->set(holder, key, value, receiver);
    if (!TRY_BOOL(object_get_own(holder, key, &found))) continue;
    if (descriptor_is_accessor(&found)) {
      if (is_undefined(found.setter)) return VALUE_FALSE;
      TRY(call(found.setter, receiver, 1, &value));
      return VALUE_TRUE;
    }
    if (!(found.attributes & PROPERTY_WRITABLE)) return VALUE_FALSE;
    if (!is_plain || holder != object) break;
    object_put(object, key, value, found.attributes);
    return VALUE_TRUE;
  }
  if (!is_plain) return set_on_receiver(receiver, key, value);
  if (!can_add(object, key)) return VALUE_FALSE;
  object_put(object, key, value, PROPERTY_DEFAULT);
  return VALUE_TRUE;
}

Value object_set_for(Object *object, Key key, Value value, Value receiver) {
  const ObjectClass *hooks = hooks_for(object, key);
  return (hooks->set ? hooks->set : ordinary_set)(object, key, value, receiver);
}

bool ordinary_delete(Object *object, Key key) {
  PropertyDescriptor found;
  if (!ordinary_get_own(object, key, &found)) return true;
  if (!(found.attributes & PROPERTY_CONFIGURABLE)) return false;
  object_remove(object, key);
  return true;
}

Value object_delete(Object *object, Key key) {
  const ObjectClass *hooks = hooks_for(object, key);
  return hooks->remove ? hooks->remove(object, key) : value_from_bool(ordinary_delete(object, key));
}

static int compare_packed_indices(const void *a, const void *b) {
  uint64_t left = ((const Value *)a)->bits, right = ((const Value *)b)->bits;
  return (left > right) - (left < right);
}

void ordinary_own_indices(Object *object, ValueList *keys) {
  for (uint32_t i = 0; i < object->elements->capacity; i++)
    if (!is_hole(object->elements->items[i])) value_list_push(keys, key_pack(key_from_index(i)));
  const Shape *shape = shape_of(object);
  if (!(shape->flags & SHAPE_HAS_INDEX_KEYS)) return;
  size_t first = keys->count;
  for (uint32_t slot = 0; slot < shape->property_count; slot++)
    if (key_is_index(shape_key(shape, slot)))
      value_list_push(keys, key_pack(shape_key(shape, slot)));
  qsort(value_list_items(keys) + first, keys->count - first, sizeof(Value), compare_packed_indices);
}

void ordinary_own_names(Object *object, ValueList *keys) {
  if (object->cell.kind == CELL_FUNCTION) function_materialize((Function *)object);
  const Shape *shape = shape_of(object);
  bool has_symbols = false;
  for (uint32_t slot = 0; slot < shape->property_count; slot++) {
    Key key = shape_key(shape, slot);
    if (key.bits && key_is_atom(key)) value_list_push(keys, key_pack(key));
    has_symbols |= key.bits && key_is_symbol(key);
  }
  for (uint32_t slot = 0; has_symbols && slot < shape->property_count; slot++) {
    Key key = shape_key(shape, slot);
    if (key.bits && key_is_symbol(key) && !key_is_private(key))
      value_list_push(keys, key_pack(key));
  }
}

void ordinary_own_keys(Object *object, ValueList *keys) {
  ordinary_own_indices(object, keys);
  ordinary_own_names(object, keys);
}

Value object_own_keys(Object *object, ValueList *keys) {
  if (class_of(object)->own_keys) return class_of(object)->own_keys(object, keys);
  ordinary_own_keys(object, keys);
  return VALUE_UNDEFINED;
}

Value object_get_prototype(Object *object) {
  if (class_of(object)->get_prototype) return class_of(object)->get_prototype(object);
  return value_or_null(shape_of(object)->prototype);
}

Value object_set_prototype(Object *object, Object *prototype) {
  if (class_of(object)->set_prototype) return class_of(object)->set_prototype(object, prototype);
  const Shape *shape = shape_of(object);
  if (shape->prototype == prototype) return VALUE_TRUE;
  if (shape->flags & SHAPE_NOT_EXTENSIBLE || object == vm.intrinsics.object_prototype ||
      object == prototype)
    return VALUE_FALSE;
  // Only an object that is already a prototype can close a longer cycle.
  Object *link = shape->flags & SHAPE_PROTOTYPE ? prototype : NULL;
  for (; link && !class_of(link)->get_prototype; link = shape_of(link)->prototype)
    if (link == object) return VALUE_FALSE;
  object_change_prototype(object, prototype);
  return VALUE_TRUE;
}

Value object_is_extensible(Object *object) {
  if (class_of(object)->is_extensible) return class_of(object)->is_extensible(object);
  return value_from_bool(!(shape_of(object)->flags & SHAPE_NOT_EXTENSIBLE));
}

Value object_prevent_extensions(Object *object) {
  if (class_of(object)->prevent_extensions) return class_of(object)->prevent_extensions(object);
  object_forbid_extension(object);
  return VALUE_TRUE;
}
