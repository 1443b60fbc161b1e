// What classes and object literals need at run time, and `super` with a computed key.
#include "language/runtime_calls.h"
#include "runtime/call.h"
#include "runtime/convert.h"
#include "runtime/property.h"

static String *name_for_key(Key key, const char *prefix) {
  StringBuilder name = {0};
  string_builder_add_ascii(&name, prefix);
  const Symbol *symbol = key_is_symbol(key) ? as_symbol(key_pack(key)) : NULL;
  if (!symbol) {
    string_builder_add(&name, as_string(key_to_value(key)));
  } else if (symbol->description) {
    string_builder_add_unit(&name, '[');
    string_builder_add(&name, symbol->description);
    string_builder_add_unit(&name, ']');
  }
  return string_builder_finish(&name);
}

static void set_function_name(Function *function, Key key, const char *prefix) {
  function_materialize(function);
  object_put(&function->object, KEY("name"), value_of(name_for_key(key, prefix)),
             PROPERTY_CONFIGURABLE);
}

RUNTIME_FUNCTION(runtime_set_function_name) {
  set_function_name(as_function(arguments[0]), TRY_KEY(arguments[1]), "");
  return arguments[0];
}

// Gives the descriptor for one half of an accessor.
static PropertyDescriptor half_accessor(Value function, bool is_getter, PropertyFlags attributes) {
  PropertyDescriptor descriptor = accessor_descriptor(function, function, attributes);
  descriptor.has &= is_getter ? ~HAS_SETTER : ~HAS_GETTER;
  return descriptor;
}

static Value define_private_accessor(Object *object, Key key, const PropertyDescriptor *half) {
  PropertyDescriptor existing;
  if (ordinary_get_own(object, key, &existing) &&
      !is_undefined(half->has & HAS_GETTER ? existing.getter : existing.setter))
    return throw_type_error("Cannot initialize %s twice on the same object", describe_key(key));
  return object_define_or_throw(object, key, half);
}

RUNTIME_FUNCTION(runtime_define_member) {
  Object *object = as_object(arguments[0]);
  Key key = TRY_KEY(arguments[1]);
  Value function = arguments[2];
  MemberFlags flags = (MemberFlags)as_number(arguments[3]);
  bool is_getter = flags & MEMBER_IS_GETTER, is_setter = flags & MEMBER_IS_SETTER;
  if (flags & MEMBER_NEEDS_NAME)
    set_function_name(as_function(function), key, is_getter ? "get " : is_setter ? "set " : "");
  PropertyFlags attributes = flags & MEMBER_IS_ENUMERABLE ? PROPERTY_DEFAULT : PROPERTY_HIDDEN;
  PropertyDescriptor descriptor = is_getter || is_setter
                                      ? half_accessor(function, is_getter, attributes)
                                      : data_descriptor(function, attributes);
  return (key_is_private(key) ? define_private_accessor : object_define_or_throw)(object, key,
                                                                                  &descriptor);
}

// ---- Object literals

static Object *object_or_null(Value value) { return is_null(value) ? NULL : as_object(value); }

RUNTIME_FUNCTION(runtime_set_literal_prototype) {
  if (is_object(arguments[1]) || is_null(arguments[1]))
    object_change_prototype(as_object(arguments[0]), object_or_null(arguments[1]));
  return VALUE_UNDEFINED;
}

RUNTIME_FUNCTION(runtime_copy_data_properties) {
  ValueList excluded = {0};
  for (uint32_t i = 2; i < count; i++) value_list_push(&excluded, TRY(to_key(arguments[i])));
  return copy_data_properties(as_object(arguments[0]), arguments[1], value_list_items(&excluded),
                              excluded.count);
}

// ---- Classes

// An object or null.
static Value inherited_prototype(Value parent) {
  if (is_hole(parent)) return INTRINSIC_VALUE(object_prototype);
  if (is_null(parent)) return parent;
  if (!is_constructor(parent))
    return throw_type_error("Class extends value %s is not a constructor or null",
                            describe(parent));
  Value prototype = TRY(object_get(as_object(parent), KEY("prototype")));
  if (is_object(prototype) || is_null(prototype)) return prototype;
  return throw_type_error("Class extends value does not have valid prototype property %s",
                          describe(prototype));
}

RUNTIME_FUNCTION(runtime_define_class) {
  Function *constructor = as_function(arguments[0]);
  Value parent = arguments[1];
  Object *prototype =
      object_new_of_class(&plain_class, object_or_null(TRY(inherited_prototype(parent))));
  object_make_unique(prototype);
  object_put(prototype, KEY("constructor"), value_of(constructor), PROPERTY_HIDDEN);
  function_materialize(constructor);
  if (!is_hole(parent) && !is_null(parent))
    object_change_prototype(&constructor->object, as_object(parent));
  object_put(&constructor->object, KEY("prototype"), value_of(prototype), 0);
  return value_of(prototype);
}

RUNTIME_FUNCTION(runtime_new_private_name) {
  return value_of(symbol_new(as_string(arguments[0]), SYMBOL_PRIVATE));
}

RUNTIME_FUNCTION(runtime_load_keyed_super) {
  Object *base = TRY_OBJECT(arguments[1]);
  return object_get_for(base, TRY_KEY(arguments[2]), arguments[0]);
}

RUNTIME_FUNCTION(runtime_store_super) {
  Object *base = TRY_OBJECT(arguments[1]);
  Key key = TRY_KEY(arguments[2]);
  if (TRY_BOOL(object_set_for(base, key, arguments[4], arguments[0])) || !is_true(arguments[3]))
    return arguments[4];
  return throw_type_error("Cannot assign to read only property '%s' of %s", describe_key(key),
                          describe(arguments[0]));
}
