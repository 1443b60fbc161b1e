#include "object/binding.h"

Binding *binding_new(Key name, Value value, bool read_only) {
  Binding *binding = RECORD_NEW(Binding, watch);
  binding->name = name;
  binding->value = value;
  binding->state = is_hole(value) || is_undefined(value) ? BINDING_UNSET : BINDING_CONSTANT;
  binding->read_only = read_only;
  return binding;
}

static void change_state(Binding *binding, BindingState state, const char *event) {
  Watch *watch = binding->watch;
  binding->state = state;
  binding->watch = NULL;
  watch_invalidate_because(watch, "the variable `", binding->name, event);
}

void binding_set(Binding *binding, Value value) {
  if (is_same(binding->value, value)) return;
  HEAP_STORE(binding, value, value);
  if (binding->state < BINDING_MUTABLE) change_state(binding, binding->state + 1, "` changed");
}

void binding_retire(Binding *binding) {
  binding->value = VALUE_HOLE;
  change_state(binding, BINDING_RETIRED, "` was deleted or declared again");
}

Watch *binding_watch(Binding *binding) {
  if (!binding->watch) HEAP_STORE(binding, watch, watch_new());
  return binding->watch;
}
