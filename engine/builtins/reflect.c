// Reflect: the internal methods, as functions.
#include "builtins/install.h"
#include "builtins/support.h"

BUILTIN(reflect_apply) {
  return call_with_array_like(TRY(require_callable(ARG(0))), ARG(1), ARG(2));
}

BUILTIN(reflect_construct) {
  Value target = ARG(0), instead = argc > 2 ? argv[2] : target;
  if (!is_constructor(target) || !is_constructor(instead))
    return throw_type_error("%s is not a constructor",
                            describe(is_constructor(target) ? instead : target));
  ValueList list = {0};
  TRY(list_from_array_like(ARG(1), &list));
  return construct(target, (uint32_t)list.count, value_list_items(&list), instead);
}

BUILTIN(reflect_define_property) {
  Object *target = OBJECT_ARGUMENT(ARG(0));
  Key key = TRY_KEY(ARG(1));
  PropertyDescriptor descriptor;
  TRY(descriptor_from_object(ARG(2), &descriptor));
  return object_define_own(target, key, &descriptor);
}

BUILTIN(reflect_delete_property) {
  Object *target = OBJECT_ARGUMENT(ARG(0));
  return object_delete(target, TRY_KEY(ARG(1)));
}

BUILTIN(reflect_get) {
  Object *target = OBJECT_ARGUMENT(ARG(0));
  return object_get_for(target, TRY_KEY(ARG(1)), argv[argc > 2 ? 2 : 0]);
}

BUILTIN(reflect_set) {
  Object *target = OBJECT_ARGUMENT(ARG(0));
  return object_set_for(target, TRY_KEY(ARG(1)), ARG(2), argv[argc > 3 ? 3 : 0]);
}

BUILTIN(reflect_has) {
  Object *target = OBJECT_ARGUMENT(ARG(0));
  return object_has(target, TRY_KEY(ARG(1)));
}

BUILTIN(reflect_get_own_property_descriptor) {
  Object *target = OBJECT_ARGUMENT(ARG(0));
  return own_descriptor_object(target, TRY_KEY(ARG(1)));
}

BUILTIN(reflect_own_keys) {
  ValueList keys = {0};
  TRY(object_own_keys(OBJECT_ARGUMENT(ARG(0)), &keys));
  Array *result = array_new((uint32_t)keys.count);
  for (size_t i = 0; i < keys.count; i++)
    array_append(result, key_to_value(key_unpack(keys.storage->items[i])));
  return value_of(result);
}

BUILTIN(reflect_get_prototype_of) { return object_get_prototype(OBJECT_ARGUMENT(ARG(0))); }

BUILTIN(reflect_set_prototype_of) {
  Object *target = OBJECT_ARGUMENT(ARG(0));
  return object_set_prototype(target, PROTOTYPE_ARGUMENT(ARG(1)));
}

BUILTIN(reflect_is_extensible) { return object_is_extensible(OBJECT_ARGUMENT(ARG(0))); }
BUILTIN(reflect_prevent_extensions) { return object_prevent_extensions(OBJECT_ARGUMENT(ARG(0))); }

static const Member members[] = {
    METHOD("defineProperty", reflect_define_property, 3),
    METHOD("deleteProperty", reflect_delete_property, 2),
    METHOD("apply", reflect_apply, 3),
    METHOD("construct", reflect_construct, 2),
    METHOD("get", reflect_get, 2),
    METHOD("getOwnPropertyDescriptor", reflect_get_own_property_descriptor, 2),
    METHOD("getPrototypeOf", reflect_get_prototype_of, 1),
    METHOD("has", reflect_has, 2),
    METHOD("isExtensible", reflect_is_extensible, 1),
    METHOD("ownKeys", reflect_own_keys, 1),
    METHOD("preventExtensions", reflect_prevent_extensions, 1),
    METHOD("set", reflect_set, 3),
    METHOD("setPrototypeOf", reflect_set_prototype_of, 2),
    TAG("Reflect"),
    {0},
};

void reflect_install(void) { builtin_add_namespace("Reflect", members); }
