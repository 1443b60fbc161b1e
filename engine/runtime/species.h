// Tells cheaply that a built-in's `constructor` and its Symbol.species are as they were installed,
// so that a method may skip looking them up.
#pragma once

#include "object/vm.h"

// A static variable, starting as {0}. While `watch` is valid, neither object has changed.
typedef struct {
  Watch *watch;
} SpeciesGuard;

bool species_check(SpeciesGuard *guard, Object *prototype, Object *constructor);

static inline bool species_is_default(SpeciesGuard *guard, Object *prototype, Object *constructor) {
  return LIKELY(guard->watch && guard->watch->valid) ||
         species_check(guard, prototype, constructor);
}
