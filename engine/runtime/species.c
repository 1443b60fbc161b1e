#include "runtime/species.h"

#include "runtime/builtin.h"

static bool is_own_species(Object *constructor) {
  PropertyDescriptor found;
  for (Object *link = constructor; link; link = shape_of(link)->prototype) {
    if (shape_intercepts(shape_of(link), SYMBOL(species))) break;
    if (!ordinary_get_own(link, SYMBOL(species), &found)) continue;
    return descriptor_is_accessor(&found) && is_function(found.getter) &&
           as_function(found.getter)->shared->entry == builtin_return_this;
  }
  return false;
}

bool species_check(SpeciesGuard *guard, Object *prototype, Object *constructor) {
  if (as_object(object_constant(prototype, KEY("constructor"))) != constructor ||
      !is_own_species(constructor))
    return false;
  if (!guard->watch) heap_add_roots(guard, sizeof *guard);
  guard->watch = watch_new();
  watch_add_dependent(object_watch(prototype), guard->watch);
  watch_add_dependent(object_watch(constructor), guard->watch);
  return true;
}
