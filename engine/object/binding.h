// A variable with an address of its own: a global, a script's let or const, or a module's export.
#pragma once

#include "object/key.h"
#include "object/watch.h"

typedef enum {
  BINDING_UNSET,    // never assigned since its declaration
  BINDING_CONSTANT, // assigned once
  BINDING_MUTABLE,  // anyone may store to `value` directly, unless it is read-only or the hole
  BINDING_RETIRED,  // deleted, redefined or shadowed; holds the hole, so that caches miss
} BindingState;

typedef struct Binding {
  Cell cell;
  Value value; // the hole before initialization
  Key name;
  Watch *watch;
  uint8_t state; // a BindingState
  bool read_only;
} Binding;

Binding *binding_new(Key name, Value value, bool read_only);
// Does not look at read_only.
void binding_set(Binding *binding, Value value);
void binding_retire(Binding *binding);
// Valid until the state changes, and so, unless the binding is mutable, until the value does.
Watch *binding_watch(Binding *binding);
