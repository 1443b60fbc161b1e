// WeakMap and WeakSet. A set is a map whose values are all true.
#include "builtins/collections/collection.h"
#include "builtins/install.h"
#include "builtins/weak/weak.h"

enum { ON_MAP, ON_SET };

const ObjectClass weak_map_class = WEAK_CLASS("WeakMap");
const ObjectClass weak_set_class = WEAK_CLASS("WeakSet");

static Object *prototypes[2];

#define CLASS_BY_VARIANT (VARIANT == ON_SET ? &weak_set_class : &weak_map_class)

BUILTIN(weak_construct) {
  Value holder = TRY(weak_holder_new(callee, new_target, CLASS_BY_VARIANT, prototypes[VARIANT]));
  return add_from_iterable(holder, ARG(0), VARIANT == ON_MAP);
}

static Value require_key(Value key, const char *role) {
  return can_be_held_weakly(key) ? key : throw_type_error("Invalid value used %s", role);
}

BUILTIN(weak_map_get) {
  return hole_as_undefined(weak_table_get(THIS(WeakHolder, &weak_map_class), ARG(0)));
}

BUILTIN(weak_map_set) {
  WeakHolder *map = THIS(WeakHolder, &weak_map_class);
  weak_table_put(map, TRY(require_key(ARG(0), "as weak map key")), ARG(1));
  return this;
}

BUILTIN(weak_map_get_or_insert) {
  WeakHolder *map = THIS(WeakHolder, &weak_map_class);
  Value key = TRY(require_key(ARG(0), "as weak map key"));
  if (VARIANT == VALUE_COMPUTED) TRY(require_callable(ARG(1)));
  Value value = weak_table_get(map, key);
  if (!is_hole(value)) return value;
  value = VARIANT == VALUE_COMPUTED ? TRY(call(argv[1], VALUE_UNDEFINED, ARGUMENTS(key))) : ARG(1);
  weak_table_put(map, key, value);
  return value;
}

BUILTIN(weak_set_add) {
  WeakHolder *set = THIS(WeakHolder, &weak_set_class);
  weak_table_put(set, TRY(require_key(ARG(0), "in weak set")), VALUE_TRUE);
  return this;
}

BUILTIN(weak_has) {
  return value_from_bool(!is_hole(weak_table_get(THIS(WeakHolder, CLASS_BY_VARIANT), ARG(0))));
}
BUILTIN(weak_delete) {
  return value_from_bool(weak_table_delete(THIS(WeakHolder, CLASS_BY_VARIANT), ARG(0)));
}

static const Member map_methods[] = {
    METHOD_VARIANT("delete", weak_delete, 1, ON_MAP),
    METHOD("get", weak_map_get, 1),
    METHOD("set", weak_map_set, 2),
    METHOD_VARIANT("has", weak_has, 1, ON_MAP),
    METHOD_VARIANT("getOrInsert", weak_map_get_or_insert, 2, VALUE_GIVEN),
    METHOD_VARIANT("getOrInsertComputed", weak_map_get_or_insert, 2, VALUE_COMPUTED),
    TAG("WeakMap"),
    {0},
};

static const Member set_methods[] = {
    METHOD_VARIANT("delete", weak_delete, 1, ON_SET),
    METHOD_VARIANT("has", weak_has, 1, ON_SET),
    METHOD("add", weak_set_add, 1),
    TAG("WeakSet"),
    {0},
};

void weak_collections_install(void) {
  add_class(&(ConstructorSpec){"WeakMap", weak_construct, 0, ON_MAP, .methods = map_methods},
            &prototypes[ON_MAP]);
  add_class(&(ConstructorSpec){"WeakSet", weak_construct, 0, ON_SET, .methods = set_methods},
            &prototypes[ON_SET]);
}
