// Proxy: each internal method calls its trap, then checks the answer against the target.
#include "base/map.h"
#include "builtins/install.h"
#include "builtins/support.h"
#include "runtime/inline_cache.h"
#include "runtime/native_closure.h"

typedef struct {
  Key name;
  Object *target;
  Value handler, function;
} Trap;

// Returns whether the handler has the trap.
static Value find_trap(const Object *object, Key name, Trap *trap) {
  const Proxy *proxy = (const Proxy *)object;
  TRY(check_stack());
  if (!proxy->handler)
    return throw_type_error("Cannot perform '%s' on a proxy that has been revoked",
                            describe_key(name));
  *trap = (Trap){name, proxy->target, value_of(proxy->handler), VALUE_UNDEFINED};
  trap->function = TRY(load_megamorphic(trap->handler, name));
  return is_nullish(trap->function) ? VALUE_FALSE
                                    : (TRY(require_callable(trap->function)), VALUE_TRUE);
}

#define HAS_TRAP(name) TRY_BOOL(find_trap(proxy, KEY(name), &trap))
#define CALL_TRAP(...)                                                                             \
  TRY(call(trap.function, trap.handler, ARGUMENTS(value_of(trap.target), ##__VA_ARGS__)))

static Value throw_broken(const Trap *trap, const char *complaint) {
  return throw_type_error("'%s' on proxy: %s", describe_key(trap->name), complaint);
}

static Value throw_broken_for(const Trap *trap, Key key, const char *complaint) {
  return throw_type_error("'%s' on proxy: the trap's answer for property '%s' %s",
                          describe_key(trap->name), describe_key(key), complaint);
}

// Prototype and extensibility

// Throws if the target is not extensible and has another prototype.
static Value check_prototype(const Trap *trap, Value prototype) {
  if (TRY_BOOL(object_is_extensible(trap->target)) ||
      is_same(TRY(object_get_prototype(trap->target)), prototype))
    return prototype;
  return throw_broken(trap, "proxy target is non-extensible but has a different prototype");
}

static Value proxy_get_prototype(Object *proxy) {
  Trap trap;
  if (!HAS_TRAP("getPrototypeOf")) return object_get_prototype(trap.target);
  Value prototype = CALL_TRAP();
  if (!is_object(prototype) && !is_null(prototype))
    return throw_broken(&trap, "trap returned neither object nor null");
  return check_prototype(&trap, prototype);
}

static Value proxy_set_prototype(Object *proxy, Object *prototype) {
  Trap trap;
  if (!HAS_TRAP("setPrototypeOf")) return object_set_prototype(trap.target, prototype);
  if (!to_boolean(CALL_TRAP(value_or_null(prototype)))) return VALUE_FALSE;
  TRY(check_prototype(&trap, value_or_null(prototype)));
  return VALUE_TRUE;
}

static Value proxy_is_extensible(Object *proxy) {
  Trap trap;
  if (!HAS_TRAP("isExtensible")) return object_is_extensible(trap.target);
  bool answer = to_boolean(CALL_TRAP());
  if (answer == TRY_BOOL(object_is_extensible(trap.target))) return value_from_bool(answer);
  return throw_broken(&trap, "trap result does not reflect extensibility of proxy target");
}

static Value proxy_prevent_extensions(Object *proxy) {
  Trap trap;
  if (!HAS_TRAP("preventExtensions")) return object_prevent_extensions(trap.target);
  if (!to_boolean(CALL_TRAP())) return VALUE_FALSE;
  if (!TRY_BOOL(object_is_extensible(trap.target))) return VALUE_TRUE;
  return throw_broken(&trap, "trap returned truish but the proxy target is extensible");
}

// Properties

static bool is_fixed(const PropertyDescriptor *descriptor) {
  return descriptor->has & ~descriptor->attributes & HAS_CONFIGURABLE;
}

// The trap has said that the property is not there, or no longer.
static Value check_absence(const Trap *trap, Key key) {
  PropertyDescriptor actual;
  if (!TRY_BOOL(object_get_own(trap->target, key, &actual))) return VALUE_UNDEFINED;
  if (is_fixed(&actual))
    return throw_broken_for(trap, key, "hides a non-configurable property of the target");
  if (TRY_BOOL(object_is_extensible(trap->target))) return VALUE_UNDEFINED;
  return throw_broken_for(trap, key, "hides a property of a non-extensible target");
}

// `actual` is NULL if the target lacks the property.
static Value check_descriptor(const Trap *trap, Key key, const PropertyDescriptor *claimed,
                              const PropertyDescriptor *actual, bool is_extensible) {
  if (!descriptor_is_compatible(is_extensible, claimed, actual))
    return throw_broken_for(trap, key, "is incompatible with the target");
  bool is_really_fixed = actual && is_fixed(actual);
  if (is_fixed(claimed) && !is_really_fixed)
    return throw_broken_for(trap, key, "is non-configurable, which it is not on the target");
  if (is_really_fixed && claimed->has & ~claimed->attributes & actual->attributes & HAS_WRITABLE)
    return throw_broken_for(trap, key, "is non-writable, which it is not on the target");
  return VALUE_TRUE;
}

static Value proxy_get_own(Object *proxy, Key key, PropertyDescriptor *found) {
  Trap trap;
  if (!HAS_TRAP("getOwnPropertyDescriptor")) return object_get_own(trap.target, key, found);
  Value answer = CALL_TRAP(key_to_value(key));
  if (is_undefined(answer)) return (TRY(check_absence(&trap, key)), VALUE_FALSE);
  if (!is_object(answer)) return throw_broken_for(&trap, key, "is neither an object nor undefined");
  PropertyDescriptor actual;
  bool exists = TRY_BOOL(object_get_own(trap.target, key, &actual));
  bool is_extensible = TRY_BOOL(object_is_extensible(trap.target));
  TRY(descriptor_from_object(answer, found));
  *found = descriptor_is_accessor(found)
               ? accessor_descriptor(found->getter, found->setter, found->attributes)
               : data_descriptor(found->value, found->attributes);
  return check_descriptor(&trap, key, found, exists ? &actual : NULL, is_extensible);
}

static Value proxy_define_own(Object *proxy, Key key, const PropertyDescriptor *descriptor) {
  Trap trap;
  if (!HAS_TRAP("defineProperty")) return object_define_own(trap.target, key, descriptor);
  if (!to_boolean(CALL_TRAP(key_to_value(key), value_of(descriptor_to_object(descriptor)))))
    return VALUE_FALSE;
  PropertyDescriptor actual;
  bool exists = TRY_BOOL(object_get_own(trap.target, key, &actual));
  bool is_extensible = TRY_BOOL(object_is_extensible(trap.target));
  return check_descriptor(&trap, key, descriptor, exists ? &actual : NULL, is_extensible);
}

static Value proxy_has(Object *proxy, Key key) {
  Trap trap;
  if (!HAS_TRAP("has")) return object_has(trap.target, key);
  if (to_boolean(CALL_TRAP(key_to_value(key)))) return VALUE_TRUE;
  TRY(check_absence(&trap, key));
  return VALUE_FALSE;
}

static Value proxy_delete(Object *proxy, Key key) {
  Trap trap;
  if (!HAS_TRAP("deleteProperty")) return object_delete(trap.target, key);
  if (!to_boolean(CALL_TRAP(key_to_value(key)))) return VALUE_FALSE;
  TRY(check_absence(&trap, key));
  return VALUE_TRUE;
}

// The trap has said that `value` was read or written.
static Value check_value(const Trap *trap, Key key, Value value, bool is_write) {
  PropertyDescriptor actual;
  if (!TRY_BOOL(object_get_own(trap->target, key, &actual)) || !is_fixed(&actual)) return value;
  bool is_possible = !descriptor_is_accessor(&actual)
                         ? actual.attributes & PROPERTY_WRITABLE || same_value(value, actual.value)
                     : is_write ? !is_undefined(actual.setter)
                                : !is_undefined(actual.getter) || is_undefined(value);
  if (is_possible) return value;
  return throw_broken_for(trap, key, "contradicts a non-configurable property of the target");
}

static Value proxy_get(Object *proxy, Key key, Value receiver) {
  Trap trap;
  if (!HAS_TRAP("get")) return object_get_for(trap.target, key, receiver);
  return check_value(&trap, key, CALL_TRAP(key_to_value(key), receiver), false);
}

static Value proxy_set(Object *proxy, Key key, Value value, Value receiver) {
  Trap trap;
  if (!HAS_TRAP("set")) return object_set_for(trap.target, key, value, receiver);
  if (!to_boolean(CALL_TRAP(key_to_value(key), value, receiver))) return VALUE_FALSE;
  TRY(check_value(&trap, key, value, true));
  return VALUE_TRUE;
}

// Keys

static Value append_reported_keys(Value answer, ValueList *keys) {
  if (!is_object(answer)) return throw_type_error("CreateListFromArrayLike called on non-object");
  int64_t length = TRY_INT64(length_of_array_like(as_object(answer)));
  if (length > VALUE_ARRAY_MAX_CAPACITY) return throw_range_error("Invalid array length");
  for (int64_t i = 0; i < length; i++) {
    Value name = TRY(object_get(as_object(answer), key_from_integer(i)));
    if (!is_string(name) && !is_symbol(name))
      return throw_type_error("%s is not a valid property name", describe(name));
    value_list_push(keys, TRY(to_key(name)));
  }
  return VALUE_UNDEFINED;
}

// Every key that the target cannot lose must be reported; if it cannot gain keys, no other may be.
static Value check_reported_keys(const Trap *trap, const Map *reported) {
  bool is_extensible = TRY_BOOL(object_is_extensible(trap->target));
  ValueList actual = {0};
  TRY(object_own_keys(trap->target, &actual));
  Key missing = KEY_NONE;
  for (size_t i = 0; i < actual.count; i++) {
    Key key = key_unpack(actual.storage->items[i]);
    PropertyDescriptor found;
    bool must_appear =
        (TRY_BOOL(object_get_own(trap->target, key, &found)) && is_fixed(&found)) || !is_extensible;
    if (must_appear && !missing.bits && !map_find(reported, key.bits)) missing = key;
  }
  if (missing.bits)
    return throw_type_error("'ownKeys' on proxy: trap result did not include '%s'",
                            describe_key(missing));
  if (is_extensible || reported->count == actual.count) return VALUE_UNDEFINED;
  return throw_broken(trap, "trap returned extra keys but proxy target is non-extensible");
}

static Value check_keys(const Trap *trap, const Value *keys, size_t count, Map *reported) {
  for (size_t i = 0; i < count; i++)
    if (map_insert(reported, keys[i].bits)->number++)
      return throw_type_error("'ownKeys' on proxy: trap returned duplicate entries: '%s'",
                              describe_key(key_unpack(keys[i])));
  return check_reported_keys(trap, reported);
}

static Value proxy_own_keys(Object *proxy, ValueList *keys) {
  Trap trap;
  if (!HAS_TRAP("ownKeys")) return object_own_keys(trap.target, keys);
  size_t first = keys->count;
  TRY(append_reported_keys(CALL_TRAP(), keys));
  Map reported = {0};
  Value result = check_keys(&trap, value_list_items(keys) + first, keys->count - first, &reported);
  map_free(&reported);
  return result;
}

// Calls

static Value proxy_construct_target(Object *proxy, uint32_t argc, Value *argv, Value new_target) {
  Trap trap;
  if (!HAS_TRAP("construct")) return construct(value_of(trap.target), argc, argv, new_target);
  Value result = CALL_TRAP(value_of(array_from_values(argv, argc)), new_target);
  return is_object(result) ? result : throw_type_error("proxy [[Construct]] must return an object");
}

static Value proxy_call(Object *proxy, Value this, uint32_t argc, Value *argv, Value new_target) {
  if (!is_undefined(new_target)) return proxy_construct_target(proxy, argc, argv, new_target);
  Trap trap;
  if (!HAS_TRAP("apply")) return call(value_of(trap.target), this, argc, argv);
  return CALL_TRAP(this, value_of(array_from_values(argv, argc)));
}

// The global

static bool any_key(UNUSED Key key) { return true; }

#define PROXY_CLASS(kind)                                                                          \
  {                                                                                                \
    CLASS_LAYOUT_OF_KIND(kind, "Object", Proxy, handler),                                          \
        .intercepts = any_key, .get_own = proxy_get_own, .define_own = proxy_define_own,           \
        .has = proxy_has, .get = proxy_get, .set = proxy_set, .remove = proxy_delete,              \
        .own_keys = proxy_own_keys, .get_prototype = proxy_get_prototype,                          \
        .set_prototype = proxy_set_prototype, .is_extensible = proxy_is_extensible,                \
        .prevent_extensions = proxy_prevent_extensions, .call = proxy_call                         \
  }

static const ObjectClass proxy_class = PROXY_CLASS(CELL_PROXY);
static const ObjectClass callable_proxy_class = PROXY_CLASS(CELL_CALLABLE_PROXY);

static Value proxy_new(Value target, Value handler) {
  if (!is_object(target) || !is_object(handler))
    return throw_type_error("Cannot create proxy with a non-object as target or handler");
  Proxy *proxy =
      object_new_of_class(is_callable(target) ? &callable_proxy_class : &proxy_class, NULL);
  if (is_constructor(target)) proxy->object.cell.flags |= OBJECT_IS_CONSTRUCTOR;
  proxy->target = as_object(target);
  proxy->handler = as_object(handler);
  return value_of(proxy);
}

BUILTIN(proxy_construct) {
  TRY(require_new(callee, new_target));
  return proxy_new(ARG(0), ARG(1));
}

BUILTIN(revoke) {
  Proxy *proxy = as_pointer(CAPTURED(0));
  proxy->target = proxy->handler = NULL;
  return VALUE_UNDEFINED;
}

BUILTIN(proxy_revocable) {
  Value proxy = TRY(proxy_new(ARG(0), ARG(1)));
  Object *result = object_new();
  object_put(result, KEY("proxy"), proxy, PROPERTY_DEFAULT);
  object_put(result, KEY("revoke"), NATIVE_CLOSURE(revoke, 0, CAPTURE(proxy)), PROPERTY_DEFAULT);
  return value_of(result);
}

void proxy_install(void) {
  static const Member statics[] = {METHOD("revocable", proxy_revocable, 2), {0}};
  builtin_add_constructor(&(ConstructorSpec){"Proxy", proxy_construct, 2, .statics = statics},
                          NULL);
}
