// Telling whether a program could observe the steps of a RegExp method.
#include "builtins/regexp/regexp.h"

#define PROTOTYPE_PROPERTIES_MAX 24

static struct {
  Watch *prototype_watch, *constructor_watch;
  Shape *instance_shape;
  Value species, keys[PROTOTYPE_PROPERTIES_MAX], contents[PROTOTYPE_PROPERTIES_MAX];
  uintptr_t count;
  uintptr_t intact; // as found when the watches were taken
} originals;

// A method that the object's watch guards, or an Accessor; else the hole.
static Value guarded_content(Object *object, Key key) {
  int32_t slot = object_find(object, key);
  if (slot != SLOT_NONE && shape_flags(shape_of(object), (uint32_t)slot) & PROPERTY_ACCESSOR)
    return object_slot(object, (uint32_t)slot);
  return object_constant(object, key);
}

static NOINLINE void compare_with_originals(void) {
  Object *prototype = vm.intrinsics.regexp_prototype;
  originals.prototype_watch = object_watch(prototype);
  originals.constructor_watch = object_watch(vm.intrinsics.regexp);
  originals.intact =
      is_same(guarded_content(vm.intrinsics.regexp, SYMBOL(species)), originals.species);
  for (size_t i = 0; i < originals.count; i++)
    originals.intact &=
        is_same(guarded_content(prototype, key_unpack(originals.keys[i])), originals.contents[i]);
}

void regexp_remember_originals(void) {
  heap_add_roots(&originals, sizeof originals);
  Object *prototype = vm.intrinsics.regexp_prototype;
  originals.instance_shape = regexp_initial_shape();
  originals.species = guarded_content(vm.intrinsics.regexp, SYMBOL(species));
  originals.count = shape_of(prototype)->property_count;
  CHECK(originals.count <= PROTOTYPE_PROPERTIES_MAX);
  for (uint32_t slot = 0; slot < originals.count; slot++) {
    originals.keys[slot] = key_pack(shape_key(shape_of(prototype), slot));
    originals.contents[slot] = object_slot(prototype, slot);
  }
  compare_with_originals();
}

bool regexp_is_unmodified(Value value) {
  if (!is_cell(value) || shape_of(as_cell(value)) != originals.instance_shape) return false;
  if (UNLIKELY(!originals.prototype_watch->valid || !originals.constructor_watch->valid))
    compare_with_originals();
  return originals.intact && is_int32(as_object(value)->slots->items[0]);
}
