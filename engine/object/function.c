#include "object/feedback.h"
#include "object/transitions.h"
#include "object/vm.h"

enum { SIZING_CONSTRUCTIONS = 8, SPARE_INLINE_SLOTS = 24 };

const ObjectClass function_class = {
    CLASS_LAYOUT_OF_KIND(CELL_FUNCTION, "Function", Function, instance_shape)};

SharedFunction *shared_new(String *name, uint32_t length, uint32_t flags) {
  Cell header = {.kind = CELL_SHARED_FUNCTION,
                 .traced = TRACE_THROUGH(SharedFunction, single_closure)};
  SharedFunction *shared = heap_allocate(sizeof *shared, header);
  shared->entry = vm.hooks.interpret;
  shared->name = name ? name : vm.empty_string;
  shared->length = length;
  shared->flags = flags;
  shared->budget = vm.initial_budget;
  shared->id = -1;
  return shared;
}

String *shared_display_name(const SharedFunction *shared) {
  return shared->name->length || !shared->inferred_name ? shared->name : shared->inferred_name;
}

Watch *shared_single_closure_watch(SharedFunction *shared) {
  if (shared->closure_count > 1) return NULL;
  if (!shared->single_closure) HEAP_STORE(shared, single_closure, watch_new());
  return shared->single_closure;
}

Shape *shared_closure_shape(const SharedFunction *shared) {
  if (LIKELY(!(shared->flags & (FUNCTION_GENERATOR | FUNCTION_ASYNC)))) return vm.function_shape;
  Object *prototype = !(shared->flags & FUNCTION_ASYNC) ? vm.intrinsics.generator_function_prototype
                      : shared->flags & FUNCTION_GENERATOR
                          ? vm.intrinsics.async_generator_function_prototype
                          : vm.intrinsics.async_function_prototype;
  return shape_with_flags(shape_root(&function_class, prototype, 0), SHAPE_LAZY);
}

Function *function_new(SharedFunction *shared, Context *context) {
  if (UNLIKELY(shared->closure_count < 2) && ++shared->closure_count == 2)
    watch_invalidate(shared->single_closure, "a second closure of the function was made");
  Cell header = {shape_id(shared_closure_shape(shared)), CELL_FUNCTION,
                 shared->flags & FUNCTION_CONSTRUCTOR ? OBJECT_IS_CONSTRUCTOR : 0,
                 function_class.traced, AGE_YOUNG};
  Function *function = heap_allocate(sizeof *function, header);
  function->object.slots = function->object.elements = &empty_value_array;
  function->shared = shared;
  function->context = context;
  return function;
}

// NULL for the kinds of function that start without one.
static Object *new_prototype_property(Function *function) {
  uint32_t flags = function->shared->flags;
  if (flags & (FUNCTION_NATIVE | FUNCTION_CLASS)) return NULL;
  if (flags & FUNCTION_GENERATOR)
    return object_new_of_class(&plain_class, flags & FUNCTION_ASYNC
                                                 ? vm.intrinsics.async_generator_prototype
                                                 : vm.intrinsics.generator_prototype);
  if (!(flags & FUNCTION_CONSTRUCTOR)) return NULL;
  Object *prototype = object_new();
  object_make_unique(prototype);
  object_put(prototype, KEY("constructor"), value_of(function), PROPERTY_HIDDEN);
  return prototype;
}

void function_materialize(Function *function) {
  Object *object = &function->object;
  Shape *lazy = shape_of(object);
  if (!(lazy->flags & SHAPE_LAZY)) return;
  // Properties that were added meanwhile must come after these three.
  const ValueArray *added = object->slots;
  object->slots = &empty_value_array;
  object_set_shape(object, shape_tree_root(lazy));
  Object *prototype = new_prototype_property(function);
  // A constructor's own shape lets optimized code rely on its `prototype` and its statics.
  if (function->shared->flags & FUNCTION_CONSTRUCTOR) object_make_unique(object);
  object_put(object, KEY("length"), value_from_int64(function->shared->length),
             PROPERTY_CONFIGURABLE);
  object_put(object, KEY("name"), value_of(function->shared->name), PROPERTY_CONFIGURABLE);
  if (prototype) object_put(object, KEY("prototype"), value_of(prototype), PROPERTY_WRITABLE);
  for (uint32_t slot = 0; slot < lazy->property_count; slot++)
    object_put(object, shape_key(lazy, slot), added->items[slot], shape_flags(lazy, slot));
}

Function *native_new(FunctionEntry *entry, String *name, uint32_t length, uint32_t flags,
                     uint32_t slot_count) {
  SharedFunction *shared = shared_new(name, length, flags | FUNCTION_NATIVE | FUNCTION_STRICT);
  shared->entry = entry;
  return function_new(shared,
                      slot_count ? context_new(NULL, NULL, slot_count, VALUE_UNDEFINED) : NULL);
}

// Fields that base classes and callers add are not in the constructor's text, hence the spare
// slots.
static Shape *new_instance_shape(const Function *constructor, Object *prototype) {
  uint32_t expected = MIN(constructor->shared->expected_properties, SHAPE_MAX_INLINE_SLOTS);
  Shape *shape = shape_new(&plain_class, prototype, (expected + SPARE_INLINE_SLOTS) | 1);
  shape->expected_properties = (uint8_t)expected;
  shape->constructions_left = SIZING_CONSTRUCTIONS;
  return shape;
}

Shape *function_instance_shape(Function *constructor) {
  Value prototype = object_own_value(&constructor->object, KEY("prototype"));
  Shape *shape = constructor->instance_shape;
  if (LIKELY(shape && shape->prototype == as_object(prototype))) return shape;
  if (is_hole(prototype) || !is_object(prototype)) return NULL;
  HEAP_STORE(constructor, instance_shape, new_instance_shape(constructor, as_object(prototype)));
  return constructor->instance_shape;
}

bool is_builtin(const Function *function, const char *owner, const char *name) {
  const SharedFunction *shared = function->shared;
  return shared->owner && strcmp(shared->owner, owner) == 0 &&
         string_equals_ascii(shared->name, name);
}
