#include "runtime/access.h"

#include "object/transitions.h"
#include "object/typed_array.h"
#include "runtime/convert.h"

static Shape *stand_in(Shape **root, const ObjectClass *class, Object *prototype) {
  if (!*root) {
    heap_add_roots(root, sizeof *root);
    *root = shape_new(class, prototype, 0);
  }
  return *root;
}

Shape *number_shape(void) {
  static const ObjectClass class = {.name = "number"};
  static Shape *shape;
  return stand_in(&shape, &class, vm.intrinsics.number_prototype);
}

Shape *boolean_shape(void) {
  static const ObjectClass class = {.name = "boolean"};
  static Shape *shape;
  return stand_in(&shape, &class, vm.intrinsics.boolean_prototype);
}

static void watch_prototypes(PropertyAccess *access) {
  if (access->shape->prototype) access->watch = object_watch(access->shape->prototype);
}

// Each describe_ function gives the kind, and fills in the fields that go with it.

static AccessKind describe_element(PropertyAccess *access, Value receiver, AccessMode mode) {
  const Shape *shape = access->shape;
  CellKind kind = shape->class->kind;
  if (kind == CELL_STRING) return mode == ACCESS_MODE_LOAD ? ACCESS_STRING_UNIT : ACCESS_GENERIC;
  if (kind == CELL_TYPED_ARRAY && mode != ACCESS_MODE_DEFINE && !is_hole(receiver)) {
    access->element_type = ((TypedArray *)as_pointer(receiver))->type;
    return access->element_type < ELEMENT_BIGINT64 ? ACCESS_TYPED_ELEMENT : ACCESS_GENERIC;
  }
  if (kind < CELL_OBJECT || shape->flags & SHAPE_SPARSE || !shape_inherits_no_elements(shape))
    return ACCESS_GENERIC;
  watch_prototypes(access);
  return ACCESS_DENSE_ELEMENT;
}

static AccessKind describe_accessor(PropertyAccess *access, Value content, AccessMode mode) {
  const Accessor *accessor = as_pointer(content);
  access->constant = mode == ACCESS_MODE_LOAD ? accessor->getter : accessor->setter;
  return is_function(access->constant) ? ACCESS_ACCESSOR : ACCESS_GENERIC;
}

static AccessKind describe_own(PropertyAccess *access, Value receiver, uint32_t slot,
                               AccessMode mode) {
  const Shape *shape = access->shape;
  PropertyFlags flags = shape_flags(shape, slot);
  bool is_unique = shape->flags & SHAPE_UNIQUE, is_known = is_unique && !is_hole(receiver);
  access->location = slot_location(shape, slot);
  if (mode == ACCESS_MODE_DEFINE &&
      ((flags & ~PROPERTY_MUTABLE) != PROPERTY_DEFAULT || key_is_private(access->key)))
    return ACCESS_GENERIC;
  if (flags & PROPERTY_ACCESSOR)
    return is_known ? describe_accessor(access, object_slot(as_object(receiver), slot), mode)
                    : ACCESS_OWN_ACCESSOR;
  if (mode != ACCESS_MODE_LOAD && !(flags & PROPERTY_WRITABLE)) return ACCESS_GENERIC;
  if (flags & PROPERTY_BINDING) {
    if (is_known) access->constant = object_slot(as_object(receiver), slot);
    return is_known ? ACCESS_BINDING : ACCESS_GENERIC;
  }
  // A store to a property that still counts as constant must be seen by the object's watch.
  bool is_guarded = mode != ACCESS_MODE_LOAD && is_unique && !property_is_mutable(flags);
  return is_guarded ? ACCESS_GENERIC : ACCESS_FIELD;
}

static AccessKind describe_addition(PropertyAccess *access) {
  Shape *shape = access->shape;
  if (shape->class->kind < CELL_OBJECT || shape->flags & SHAPE_UNIQUE ||
      (shape->flags & SHAPE_NOT_EXTENSIBLE && !key_is_private(access->key)))
    return ACCESS_GENERIC;
  access->transition = shape_add_named(shape, access->key);
  access->location = slot_location(shape, shape->property_count);
  return access->transition ? ACCESS_ADD : ACCESS_GENERIC;
}

static AccessKind describe_inherited(PropertyAccess *access, Object *holder, uint32_t slot,
                                     AccessMode mode) {
  PropertyFlags flags = shape_flags(shape_of(holder), slot);
  Value content = object_slot(holder, slot);
  if (flags & PROPERTY_ACCESSOR) return describe_accessor(access, content, mode);
  if (mode != ACCESS_MODE_LOAD)
    return flags & PROPERTY_WRITABLE ? describe_addition(access) : ACCESS_GENERIC;
  access->holder = holder;
  access->location = slot_location(shape_of(holder), slot);
  access->constant = content;
  if (flags & PROPERTY_BINDING) return ACCESS_BINDING;
  return property_is_mutable(flags) ? ACCESS_FIELD : ACCESS_CONSTANT;
}

static AccessKind describe_absent_own(PropertyAccess *access, AccessMode mode) {
  Key key = access->key;
  if (mode == ACCESS_MODE_DEFINE) return describe_addition(access);
  if (key_is_private(key)) return ACCESS_GENERIC;
  watch_prototypes(access);
  for (Object *holder = access->shape->prototype; holder; holder = shape_of(holder)->prototype) {
    if (shape_intercepts(shape_of(holder), key)) return ACCESS_GENERIC;
    int32_t slot = shape_find(shape_of(holder), key);
    if (slot != SLOT_NONE) return describe_inherited(access, holder, slot, mode);
  }
  if (mode != ACCESS_MODE_LOAD) return describe_addition(access);
  access->constant = VALUE_UNDEFINED;
  return ACCESS_CONSTANT;
}

static AccessKind describe_named(PropertyAccess *access, Value receiver, AccessMode mode) {
  const Shape *shape = access->shape;
  Key key = access->key;
  if (mode == ACCESS_MODE_LOAD && key_equal(key, KEY("length"))) {
    if (shape->class->kind == CELL_ARRAY) return ACCESS_ARRAY_LENGTH;
    if (shape->class->kind == CELL_STRING) return ACCESS_STRING_LENGTH;
  }
  if (shape_intercepts(shape, key) || shape->flags & SHAPE_STALE ||
      (shape->flags & SHAPE_LAZY && is_lazy_function_key(key)))
    return ACCESS_GENERIC;
  int32_t slot = shape_find(shape, key);
  return slot == SLOT_NONE ? describe_absent_own(access, mode)
                           : describe_own(access, receiver, slot, mode);
}

PropertyAccess access_describe(Shape *shape, Value receiver, Key key, AccessMode mode) {
  PropertyAccess access = {.shape = shape, .key = key, .watch = &watch_always_valid};
  access.kind = (key.bits ? describe_named : describe_element)(&access, receiver, mode);
  if (access.kind == ACCESS_GENERIC)
    return (PropertyAccess){
        .shape = shape, .key = key, .watch = &watch_always_valid, .kind = ACCESS_GENERIC};
  shape_note_cached(shape);
  return access;
}

PropertyAccess *access_to_heap(const PropertyAccess *access) {
  PropertyAccess *copy = RECORD_NEW(PropertyAccess, constant);
  Cell header = copy->cell;
  *copy = *access;
  copy->cell = header;
  return copy;
}

PropertyAccess *access_lookup(Shape *shape, Value receiver, Key key, AccessMode mode) {
  PropertyAccess access = access_describe(shape, receiver, key, mode);
  return access_to_heap(&access);
}

static bool has_private(Value base, Key key) {
  return is_object(base) && object_find(as_object(base), key) != SLOT_NONE;
}

Value load_generic(Value base, Key key, Value receiver) {
  if (key_is_private(key) && !has_private(base, key))
    return throw_type_error(
        "Cannot read private member %s from an object whose class did not declare it",
        describe_key(key));
  return is_object(base) ? object_get_for(as_object(base), key, receiver) : value_get(base, key);
}

Value store_generic(Value receiver, Key key, Value value, AccessMode mode) {
  if (UNLIKELY(key_is_private(key)) && has_private(receiver, key) == (mode == ACCESS_MODE_DEFINE))
    return throw_type_error(
        mode == ACCESS_MODE_DEFINE
            ? "Cannot initialize %s twice on the same object"
            : "Cannot write private member %s to an object whose class did not declare it",
        describe_key(key));
  if (mode == ACCESS_MODE_DEFINE) return object_create_data(as_object(receiver), key, value);
  return value_set(receiver, key, value, mode == ACCESS_MODE_STORE_STRICT);
}

Value access_load_slowly(const PropertyAccess *access, Value base, Value receiver) {
  switch (access->kind) {
  case ACCESS_ARRAY_LENGTH: return value_from_int64(as_array(base)->length);
  case ACCESS_STRING_LENGTH: return value_from_int32((int32_t)as_string(base)->length);
  case ACCESS_ACCESSOR: return call(access->constant, receiver, 0, NULL);
  case ACCESS_BINDING: return ((Binding *)as_pointer(access->constant))->value;
  case ACCESS_OWN_ACCESSOR: {
    Value getter = ((Accessor *)as_pointer(field_load(as_object(base), access->location)))->getter;
    return is_undefined(getter) ? getter : call(getter, receiver, 0, NULL);
  }
  default: return load_generic(base, access->key, receiver);
  }
}

Value access_store_slowly(const PropertyAccess *access, Value receiver, Value value,
                          AccessMode mode) {
  if (access->kind == ACCESS_ACCESSOR) return call(access->constant, receiver, 1, &value);
  if (access->kind != ACCESS_BINDING) return store_generic(receiver, access->key, value, mode);
  binding_set(as_pointer(access->constant), value);
  return value;
}

// NULL if the index is past the view's fast length.
static void *typed_element_address(const TypedArray *view, uint32_t index) {
  if (index >= view->fast_length || view->buffer->detached || view->type >= ELEMENT_BIGINT64)
    return NULL;
  return view->data + (size_t)index * element_size(view->type);
}

Value element_load_directly(Value receiver, uint32_t index) {
  if (is_string(receiver)) return string_own_value(as_string(receiver), key_from_index(index));
  if (!is_object(receiver)) return VALUE_HOLE;
  if (!is_kind(receiver, CELL_TYPED_ARRAY)) {
    Object *object = as_object(receiver);
    if (index < object->elements->capacity) return object->elements->items[index];
    Key key = key_from_index(index);
    return shape_intercepts(shape_of(object), key) ? VALUE_HOLE : object_own_value(object, key);
  }
  const TypedArray *view = as_pointer(receiver);
  const void *address = typed_element_address(view, index);
  return address ? element_load(view->type, address) : VALUE_HOLE;
}

Value element_store_directly(Value receiver, uint32_t index, Value value, AccessMode mode) {
  if (!is_object(receiver)) return VALUE_HOLE;
  Object *object = as_object(receiver);
  if (object->cell.kind == CELL_TYPED_ARRAY) {
    const TypedArray *view = as_pointer(receiver);
    void *address = is_number(value) ? typed_element_address(view, index) : NULL;
    if (!address) return VALUE_HOLE;
    element_store(view->type, address, value);
    return value;
  }
  if (is_hole(object_element(object, index))) {
    const Shape *shape = shape_of(object);
    if (shape->flags & SHAPE_SPARSE ||
        (mode != ACCESS_MODE_DEFINE && !shape_inherits_no_elements(shape)))
      return VALUE_HOLE;
    object_put(object, key_from_index(index), value, PROPERTY_DEFAULT);
  } else {
    value_array_set(object->elements, index, value);
  }
  return value;
}

Value key_for_access(Value receiver, Value key, AccessMode mode) {
  if (!is_nullish(receiver) || !is_object(key)) return to_key(key);
  return throw_type_error("Cannot %s properties of %s", mode == ACCESS_MODE_LOAD ? "read" : "set",
                          describe(receiver));
}
