// Making objects, and reading and writing their slots.
#include "object/array.h"
#include "object/binding.h"
#include "object/vm.h"

const ObjectClass plain_class = {
    .name = "Object", .kind = CELL_OBJECT, .size = sizeof(Object), .traced = TRACE_ALL};

void *object_allocate(Shape *shape) {
  Object *object = heap_allocate(object_size(shape), object_header(shape));
  object->slots = object->elements = &empty_value_array;
  if (UNLIKELY(shape->property_count > shape->inline_capacity))
    object->slots = value_array_new(shape->property_count - shape->inline_capacity);
  return object;
}

Object *object_new(void) { return object_allocate(vm.empty_object_shape); }

void *object_new_of_class(const ObjectClass *class, Object *prototype) {
  return object_allocate(shape_root(class, prototype, OBJECT_USUAL_INLINE_SLOTS));
}

Accessor *accessor_new(Value getter, Value setter) {
  Accessor *accessor = RECORD_NEW(Accessor, setter);
  accessor->getter = getter;
  accessor->setter = setter;
  return accessor;
}

void object_reserve_slot(Object *object, uint32_t index) {
  if (index < object->slots->capacity) return;
  HEAP_STORE(object, slots, value_array_resized(object->slots, index * 2 + 2));
}

void object_set_slot(Object *object, uint32_t slot, Value content) {
  uint32_t inline_capacity = shape_of(object)->inline_capacity;
  if (slot < inline_capacity) {
    object_inline_slots(object)[slot] = content;
    heap_write_barrier(object);
  } else {
    object_reserve_slot(object, slot - inline_capacity);
    value_array_set(object->slots, slot - inline_capacity, content);
  }
}

void object_transition(Object *object, Shape *next, Value content) {
  object_set_slot(object, next->property_count - 1, content);
  object_follow_transition(object, next);
}

bool is_lazy_function_key(Key key) {
  return key_equal(key, KEY("prototype")) || key_equal(key, KEY("length")) ||
         key_equal(key, KEY("name"));
}

int32_t object_find(Object *object, Key key) {
  if (UNLIKELY(shape_of(object)->flags & SHAPE_LAZY) && is_lazy_function_key(key))
    function_materialize((Function *)object);
  return shape_find(shape_of(object), key);
}

Value object_read(const Object *object, uint32_t slot) {
  Value content = object_slot(object, slot);
  bool is_binding = shape_flags(shape_of(object), slot) & PROPERTY_BINDING;
  return UNLIKELY(is_binding) ? ((Binding *)as_pointer(content))->value : content;
}

void object_write(Object *object, uint32_t slot, Value value) {
  Shape *shape = shape_of(object);
  PropertyFlags *flags = &shape->table->flags[slot];
  if (*flags & PROPERTY_BINDING) {
    binding_set(as_pointer(object_slot(object, slot)), value);
    return;
  }
  bool was_constant = shape->flags & SHAPE_UNIQUE && !property_is_mutable(*flags);
  bool differs = !is_same(object_slot(object, slot), value);
  object_set_slot(object, slot, value);
  if (!was_constant) return;
  // Storing the same value counts too, or a site that does so could never be cached.
  *flags += PROPERTY_OVERWRITE;
  if (differs || property_is_mutable(*flags))
    watch_invalidate_because(shape->watch, "the property `", shape_key(shape, slot), "` changed");
}

Value object_own_value(Object *object, Key key) {
  if (key_is_index(key) && !(shape_of(object)->flags & SHAPE_SPARSE))
    return object_element(object, key_index(key));
  int32_t slot = object_find(object, key);
  if (slot == SLOT_NONE || shape_flags(shape_of(object), slot) & PROPERTY_ACCESSOR)
    return VALUE_HOLE;
  return object_read(object, slot);
}

Value object_constant(Object *object, Key key) {
  int32_t slot = object_find(object, key);
  const Shape *shape = shape_of(object);
  if (slot == SLOT_NONE || !(shape->flags & SHAPE_UNIQUE)) return VALUE_HOLE;
  PropertyFlags flags = shape_flags(shape, slot);
  if (flags & (PROPERTY_ACCESSOR | PROPERTY_BINDING) || property_is_mutable(flags))
    return VALUE_HOLE;
  return object_slot(object, slot);
}

// A valid watch is always a dependent of its prototype's, which is then valid too.
Watch *object_watch(Object *object) {
  CHECK(shape_of(object)->flags & SHAPE_UNIQUE);
  Watch *heir = NULL;
  for (Object *link = object; link; link = shape_of(link)->prototype) {
    Shape *shape = shape_of(link);
    bool was_valid = shape->watch && shape->watch->valid;
    if (!was_valid) HEAP_STORE(shape, watch, watch_new());
    if (heir) {
      watch_add_dependent(shape->watch, heir);
      HEAP_STORE(heir, owner, shape->watch); // whoever holds a watch then holds its whole chain
    }
    if (was_valid) break;
    heir = shape->watch;
  }
  return shape_of(object)->watch;
}

static bool chain_has_no_elements(const Shape *shape) {
  while (shape->prototype) {
    shape = shape_of(shape->prototype);
    if (shape->flags & SHAPE_HAS_INDEX_KEYS) return false;
  }
  return true;
}

// Nearly every method of arrays asks, so their answer is kept while their prototypes stay the same.
bool shape_inherits_no_elements(const Shape *shape) {
  static Watch *plain_arrays;
  if (shape != vm.array_shape) return chain_has_no_elements(shape);
  if (LIKELY(plain_arrays && plain_arrays->valid)) return true;
  if (!chain_has_no_elements(shape)) return false;
  if (!plain_arrays) heap_add_roots(&plain_arrays, sizeof plain_arrays);
  plain_arrays = object_watch(shape->prototype);
  return true;
}
