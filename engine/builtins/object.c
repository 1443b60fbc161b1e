// Object and Object.prototype.
#include "builtins/install.h"
#include "builtins/support.h"
#include "runtime/inline_cache.h"

enum { SEALED = PROPERTY_CONFIGURABLE, FROZEN = PROPERTY_CONFIGURABLE | PROPERTY_WRITABLE };

BUILTIN(object_construct) {
  if (!is_undefined(new_target) && as_function(new_target) != callee)
    return construct_receiver(new_target);
  return is_nullish(ARG(0)) ? value_of(object_new()) : to_object(argv[0]);
}

// Listing

static Value visit_if_enumerable(Object *object, Key key, PropertyVisitor *visit, void *data) {
  PropertyDescriptor found;
  if (!TRY_BOOL(object_get_own(object, key, &found)) || !(found.attributes & PROPERTY_ENUMERABLE))
    return VALUE_UNDEFINED;
  bool is_known = descriptor_is_data(&found) && !is_proxy(value_of(object));
  return visit(key, is_known ? found.value : TRY(object_get(object, key)), data);
}

// Whether its shape, which cannot change under us, lists all that is to be visited, in order.
static bool is_listed_by_shape(const Object *object, bool with_symbols) {
  const Shape *shape = shape_of(object);
  if (object->cell.kind != CELL_OBJECT || shape->flags & SHAPE_UNIQUE || object->elements->capacity)
    return false;
  for (uint32_t slot = 0; with_symbols && slot < shape->property_count; slot++)
    if (key_is_symbol(shape_key(shape, slot))) return false;
  return true;
}

static Value visit_slots(Object *object, PropertyVisitor *visit, void *data) {
  const Shape *shape = shape_of(object);
  for (uint32_t slot = 0; slot < shape->property_count; slot++) {
    Key key = shape_key(shape, slot);
    PropertyFlags flags = shape_flags(shape, slot);
    if (key_is_symbol(key)) continue;
    if (shape_of(object) != shape || flags & PROPERTY_ACCESSOR)
      TRY(visit_if_enumerable(object, key, visit, data));
    else if (flags & PROPERTY_ENUMERABLE)
      TRY(visit(key, object_slot(object, slot), data));
  }
  return VALUE_UNDEFINED;
}

Value each_enumerable_property(Object *object, bool with_symbols, PropertyVisitor *visit,
                               void *data) {
  if (is_listed_by_shape(object, with_symbols)) return visit_slots(object, visit, data);
  ValueList keys = {0};
  TRY(object_own_keys(object, &keys));
  for (size_t i = 0; i < keys.count; i++) {
    Key key = key_unpack(keys.storage->items[i]);
    if (with_symbols || !key_is_symbol(key)) TRY(visit_if_enumerable(object, key, visit, data));
  }
  return VALUE_UNDEFINED;
}

static Value append_value(UNUSED Key key, Value value, void *array) {
  array_append(array, value);
  return VALUE_UNDEFINED;
}

static Value append_entry(Key key, Value value, void *array) {
  return append_value(key, entry_new(key_to_value(key), value), array);
}

enum { LIST_VALUES, LIST_ENTRIES };

BUILTIN(object_values_or_entries) {
  Object *object = TRY_OBJECT(ARG(0));
  Array *result = array_new(shape_of(object)->property_count);
  TRY(each_enumerable_property(object, false, VARIANT == LIST_VALUES ? append_value : append_entry,
                               result));
  return value_of(result);
}

BUILTIN(object_keys) {
  ValueList names = {0};
  TRY(enumerable_own_names(TRY_OBJECT(ARG(0)), &names));
  return value_of(array_from_list(&names));
}

enum { LIST_STRINGS, LIST_SYMBOLS };

BUILTIN(object_own_keys_of_type) {
  ValueList keys = {0};
  TRY(object_own_keys(TRY_OBJECT(ARG(0)), &keys));
  Array *result = array_new(VARIANT == LIST_STRINGS ? (uint32_t)keys.count : 0);
  for (size_t i = 0; i < keys.count; i++) {
    Key key = key_unpack(keys.storage->items[i]);
    if (key_is_symbol(key) == (VARIANT == LIST_SYMBOLS)) array_append(result, key_to_value(key));
  }
  return value_of(result);
}

static Value assign_property(Key key, Value value, void *target) {
  return store_keyed_megamorphic(
      value_of(target), key_is_index(key) ? value_from_int64(key_index(key)) : key_pack(key), value,
      ACCESS_MODE_STORE_STRICT);
}

BUILTIN(object_assign) {
  Object *target = TRY_OBJECT(ARG(0));
  for (uint32_t i = 1; i < argc; i++)
    if (!is_nullish(argv[i]))
      TRY(each_enumerable_property(TRY_OBJECT(argv[i]), true, assign_property, target));
  return value_of(target);
}

static Value define_entry(Value entry, void *object) {
  Value key, value;
  TRY(entry_read(entry, &key, &value));
  object_put(object, TRY_KEY(key), value, PROPERTY_DEFAULT);
  return VALUE_UNDEFINED;
}

BUILTIN(object_from_entries) {
  Object *object = object_new();
  TRY(iterate(ARG(0), define_entry, object));
  return value_of(object);
}

static Value property_group(void *groups, Value name) {
  Key key = TRY_KEY(name);
  Value group = object_own_value(groups, key);
  if (is_hole(group)) object_put(groups, key, group = value_of(array_new(0)), PROPERTY_DEFAULT);
  return group;
}

BUILTIN(object_group_by) {
  return group_by(ARG(0), ARG(1), property_group, object_new_of_class(&plain_class, NULL));
}

// Descriptors

Value own_descriptor_object(Object *object, Key key) {
  PropertyDescriptor found;
  if (!TRY_BOOL(object_get_own(object, key, &found))) return VALUE_UNDEFINED;
  return value_of(descriptor_to_object(&found));
}

BUILTIN(object_get_own_property_descriptor) {
  Object *object = TRY_OBJECT(ARG(0));
  return own_descriptor_object(object, TRY_KEY(ARG(1)));
}

BUILTIN(object_get_own_property_descriptors) {
  Object *object = TRY_OBJECT(ARG(0)), *result = object_new();
  ValueList keys = {0};
  TRY(object_own_keys(object, &keys));
  for (size_t i = 0; i < keys.count; i++) {
    Key key = key_unpack(keys.storage->items[i]);
    Value descriptor = TRY(own_descriptor_object(object, key));
    if (!is_undefined(descriptor)) object_put(result, key, descriptor, PROPERTY_DEFAULT);
  }
  return value_of(result);
}

BUILTIN(object_define_property) {
  Object *object = OBJECT_ARGUMENT(ARG(0));
  Key key = TRY_KEY(ARG(1));
  PropertyDescriptor descriptor;
  TRY(descriptor_from_object(ARG(2), &descriptor));
  TRY(object_define_or_throw(object, key, &descriptor));
  return argv[0];
}

typedef struct {
  Cell cell;
  Key key;
  PropertyDescriptor descriptor;
} Definition;

static Value note_definition(Key key, Value value, void *list) {
  Definition *definition = RECORD_NEW(Definition, descriptor.setter);
  definition->key = key;
  TRY(descriptor_from_object(value, &definition->descriptor));
  value_list_push(list, value_of(definition));
  return VALUE_UNDEFINED;
}

// All descriptors are read before any is applied.
static Value define_properties(Object *object, Value descriptors) {
  ValueList definitions = {0};
  TRY(each_enumerable_property(TRY_OBJECT(descriptors), true, note_definition, &definitions));
  for (size_t i = 0; i < definitions.count; i++) {
    const Definition *definition = as_pointer(definitions.storage->items[i]);
    TRY(object_define_or_throw(object, definition->key, &definition->descriptor));
  }
  return value_of(object);
}

BUILTIN(object_define_properties) { return define_properties(OBJECT_ARGUMENT(ARG(0)), ARG(1)); }

// Prototypes

BUILTIN(object_create) {
  Object *object = object_new_of_class(&plain_class, PROTOTYPE_ARGUMENT(ARG(0)));
  return is_undefined(ARG(1)) ? value_of(object) : define_properties(object, argv[1]);
}

static Value set_prototype_or_throw(Value target, Object *prototype) {
  if (!is_object(target) || TRY_BOOL(object_set_prototype(as_object(target), prototype)))
    return target;
  if (is_proxy(target)) return throw_type_error("'setPrototypeOf' on proxy: trap returned falsish");
  if (shape_of(as_cell(target))->flags & SHAPE_NOT_EXTENSIBLE)
    return throw_type_error("%s is not extensible", describe(target));
  if (as_object(target) == vm.intrinsics.object_prototype)
    return throw_type_error(
        "Immutable prototype object 'Object.prototype' cannot have their prototype set");
  return throw_type_error("Cyclic __proto__ value");
}

BUILTIN(object_get_prototype_of) { return object_get_prototype(TRY_OBJECT(ARG(0))); }

BUILTIN(object_set_prototype_of) {
  TRY(require_coercible(callee, ARG(0)));
  return set_prototype_or_throw(argv[0], PROTOTYPE_ARGUMENT(ARG(1)));
}

BUILTIN(proto_get) { return object_get_prototype(TRY_OBJECT(this)); }

BUILTIN(proto_set) {
  TRY(require_coercible(callee, this));
  if (is_object(ARG(0)) || is_null(ARG(0)))
    TRY(set_prototype_or_throw(this, PROTOTYPE_ARGUMENT(argv[0])));
  return VALUE_UNDEFINED;
}

BUILTIN(object_is_prototype_of) {
  return is_object(ARG(0)) ? has_in_prototype_chain(argv[0], TRY_OBJECT(this)) : VALUE_FALSE;
}

// Integrity

BUILTIN(object_seal_or_freeze) {
  if (!is_object(ARG(0)) || TRY_BOOL(object_set_integrity(as_object(argv[0]), VARIANT)))
    return ARG(0);
  return throw_type_error("Cannot %s", VARIANT == SEALED ? "seal" : "freeze");
}

BUILTIN(object_is_sealed_or_frozen) {
  return is_object(ARG(0)) ? object_test_integrity(as_object(argv[0]), VARIANT) : VALUE_TRUE;
}

BUILTIN(object_prevent) {
  if (!is_object(ARG(0)) || TRY_BOOL(object_prevent_extensions(as_object(argv[0])))) return ARG(0);
  return throw_type_error("Cannot prevent extensions");
}

BUILTIN(object_extensible) {
  return is_object(ARG(0)) ? object_is_extensible(as_object(argv[0])) : VALUE_FALSE;
}

// Questions

BUILTIN(object_is) { return value_from_bool(same_value(ARG(0), ARG(1))); }

BUILTIN(object_has_own_static) {
  Object *object = TRY_OBJECT(ARG(0));
  return object_has_own(object, TRY_KEY(ARG(1)));
}

BUILTIN(object_has_own_property) {
  Key key = TRY_KEY(ARG(0));
  return object_has_own(TRY_OBJECT(this), key);
}

BUILTIN(object_property_is_enumerable) {
  Key key = TRY_KEY(ARG(0));
  PropertyDescriptor found;
  return value_from_bool(TRY_BOOL(object_get_own(TRY_OBJECT(this), key, &found)) &&
                         found.attributes & PROPERTY_ENUMERABLE);
}

// Conversions

static Value builtin_tag(Value object) {
  if (TRY_BOOL(is_array_or_its_proxy(object))) return STRING("[object Array]");
  if (is_callable(object)) return STRING("[object Function]");
  if (as_cell(object)->kind != CELL_INSTANCE) return STRING("[object Object]");
  Value primitive = unwrap_primitive(object);
  if (is_string(primitive)) return STRING("[object String]");
  if (is_number(primitive)) return STRING("[object Number]");
  if (is_boolean(primitive)) return STRING("[object Boolean]");
  const char *class = shape_of(as_cell(object))->class->name;
  if (strcmp(class, "Error") == 0) return STRING("[object Error]");
  if (strcmp(class, "Date") == 0) return STRING("[object Date]");
  if (strcmp(class, "RegExp") == 0) return STRING("[object RegExp]");
  return strcmp(class, "Arguments") == 0 ? STRING("[object Arguments]") : STRING("[object Object]");
}

Value object_to_tag_string(Value value) {
  if (is_undefined(value)) return STRING("[object Undefined]");
  if (is_null(value)) return STRING("[object Null]");
  Value object = TRY(to_object(value)), builtin = TRY(builtin_tag(object));
  Value tag = TRY(load_megamorphic(object, SYMBOL(to_string_tag)));
  if (!is_string(tag)) return builtin;
  StringBuilder text = {0};
  string_builder_add_ascii(&text, "[object ");
  string_builder_add(&text, as_string(tag));
  string_builder_add_unit(&text, ']');
  return string_builder_result(&text);
}

BUILTIN(object_to_string) { return object_to_tag_string(this); }
BUILTIN(object_to_locale_string) { return invoke(this, KEY("toString"), 0, NULL); }
BUILTIN(object_value_of) { return to_object(this); }

// Annex B. The variant is HAS_GETTER or HAS_SETTER.

BUILTIN(object_define_accessor) {
  Object *object = TRY_OBJECT(this);
  Value function = TRY(require_callable(ARG(1)));
  PropertyDescriptor descriptor = accessor_descriptor(function, function, PROPERTY_DEFAULT);
  descriptor.has &= ~(HAS_GETTER | HAS_SETTER) | VARIANT;
  TRY(object_define_or_throw(object, TRY_KEY(ARG(0)), &descriptor));
  return VALUE_UNDEFINED;
}

BUILTIN(object_lookup_accessor) {
  Value holder = TRY(to_object(this));
  Key key = TRY_KEY(ARG(0));
  for (; !is_null(holder); holder = TRY(object_get_prototype(as_object(holder)))) {
    PropertyDescriptor found;
    if (!TRY_BOOL(object_get_own(as_object(holder), key, &found))) continue;
    if (!descriptor_is_accessor(&found)) break;
    return VARIANT == HAS_GETTER ? found.getter : found.setter;
  }
  return VALUE_UNDEFINED;
}

static const Member statics[] = {
    METHOD("assign", object_assign, 2),
    METHOD("getOwnPropertyDescriptor", object_get_own_property_descriptor, 2),
    METHOD("getOwnPropertyDescriptors", object_get_own_property_descriptors, 1),
    METHOD_VARIANT("getOwnPropertyNames", object_own_keys_of_type, 1, LIST_STRINGS),
    METHOD_VARIANT("getOwnPropertySymbols", object_own_keys_of_type, 1, LIST_SYMBOLS),
    METHOD("hasOwn", object_has_own_static, 2),
    METHOD("is", object_is, 2),
    METHOD("preventExtensions", object_prevent, 1),
    METHOD_VARIANT("seal", object_seal_or_freeze, 1, SEALED),
    METHOD("create", object_create, 2),
    METHOD("defineProperties", object_define_properties, 2),
    METHOD("defineProperty", object_define_property, 3),
    METHOD_VARIANT("freeze", object_seal_or_freeze, 1, FROZEN),
    METHOD("getPrototypeOf", object_get_prototype_of, 1),
    METHOD("setPrototypeOf", object_set_prototype_of, 2),
    METHOD("isExtensible", object_extensible, 1),
    METHOD_VARIANT("isFrozen", object_is_sealed_or_frozen, 1, FROZEN),
    METHOD_VARIANT("isSealed", object_is_sealed_or_frozen, 1, SEALED),
    METHOD("keys", object_keys, 1),
    METHOD_VARIANT("entries", object_values_or_entries, 1, LIST_ENTRIES),
    METHOD("fromEntries", object_from_entries, 1),
    METHOD_VARIANT("values", object_values_or_entries, 1, LIST_VALUES),
    METHOD("groupBy", object_group_by, 2),
    {0},
};

static const Member methods[] = {
    METHOD_VARIANT("__defineGetter__", object_define_accessor, 2, HAS_GETTER),
    METHOD_VARIANT("__defineSetter__", object_define_accessor, 2, HAS_SETTER),
    METHOD("hasOwnProperty", object_has_own_property, 1),
    METHOD_VARIANT("__lookupGetter__", object_lookup_accessor, 1, HAS_GETTER),
    METHOD_VARIANT("__lookupSetter__", object_lookup_accessor, 1, HAS_SETTER),
    METHOD("isPrototypeOf", object_is_prototype_of, 1),
    METHOD("propertyIsEnumerable", object_property_is_enumerable, 1),
    METHOD("toString", object_to_string, 0),
    METHOD("valueOf", object_value_of, 0),
    ACCESSOR("__proto__", proto_get, proto_set),
    METHOD("toLocaleString", object_to_locale_string, 0),
    {0},
};

void object_install(void) {
  ConstructorSpec spec = {"Object", object_construct, 1, .statics = statics, .methods = methods};
  vm.intrinsics.object = &builtin_add_constructor(&spec, vm.intrinsics.object_prototype)->object;
}
