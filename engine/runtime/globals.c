// Global variables: the scripts' lexical bindings first, then the global object.
#include "runtime/access.h"

static Binding *own_binding(Object *holder, Key name) {
  int32_t slot = object_find(holder, name);
  bool is_binding = slot != SLOT_NONE && shape_flags(shape_of(holder), slot) & PROPERTY_BINDING;
  return is_binding ? as_pointer(object_slot(holder, slot)) : NULL;
}

Binding *global_binding(Key name) {
  Binding *lexical = own_binding(vm.global_lexicals, name);
  return lexical ? lexical : own_binding(vm.global, name);
}

Binding *global_declare_lexical(Key name, bool read_only) {
  PropertyDescriptor shadowed;
  if (own_binding(vm.global, name) && ordinary_get_own(vm.global, name, &shadowed)) {
    // Redefining the property twice gives it a fresh binding, and retires the one that caches hold.
    object_put(vm.global, name, shadowed.value, shadowed.attributes ^ PROPERTY_ENUMERABLE);
    object_put(vm.global, name, shadowed.value, shadowed.attributes);
  }
  object_put(vm.global_lexicals, name, VALUE_HOLE, read_only ? 0 : PROPERTY_WRITABLE);
  return own_binding(vm.global_lexicals, name);
}

static Binding *resolve(Key name, GlobalCache *cache, FeedbackVector *vector) {
  if (cache->binding && cache->binding->state != BINDING_RETIRED) return cache->binding;
  cache->used = true;
  cache->binding = global_binding(name);
  heap_write_barrier(vector);
  return cache->binding;
}

static Value throw_unbound(Key name) {
  const Key in_node[] = {KEY("Intl"), KEY("Temporal"), KEY("WebAssembly"), KEY("fetch")};
  for (size_t i = 0; i < COUNT_OF(in_node); i++)
    if (key_equal(name, in_node[i]))
      return throw_reference_error("%s is not defined in this engine; to trace a program that "
                                   "needs it, use `turboscope node`",
                                   describe_key(name));
  return throw_reference_error("%s is not defined", describe_key(name));
}

Value cache_load_global(Key name, GlobalCache *cache, FeedbackVector *vector, bool inside_typeof) {
  const Binding *binding = resolve(name, cache, vector);
  if (binding) return is_hole(binding->value) ? throw_uninitialized(name) : binding->value;
  if (TRY_BOOL(object_has(vm.global, name))) return object_get(vm.global, name);
  return inside_typeof ? VALUE_UNDEFINED : throw_unbound(name);
}

Value cache_store_global(Key name, Value value, GlobalCache *cache, FeedbackVector *vector,
                         bool strict) {
  Binding *binding = resolve(name, cache, vector);
  if (binding && is_hole(binding->value)) return throw_uninitialized(name);
  if (binding && !binding->read_only) {
    binding_set(binding, value);
    return value;
  }
  if (binding && binding == own_binding(vm.global_lexicals, name))
    return throw_type_error("Assignment to constant variable.");
  if (strict && !TRY_BOOL(object_has(vm.global, name))) return throw_unbound(name);
  return value_set(value_of(vm.global), name, value, strict);
}
