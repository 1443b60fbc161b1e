#include "runtime/builtin.h"

#include "base/arena.h"

Value throw_wrong_receiver(const Function *method, Value this) {
  const SharedFunction *shared = method->shared;
  return throw_type_error("Method %s%s%s called on incompatible receiver %s",
                          shared->owner ? shared->owner : "", shared->owner ? "." : "",
                          string_to_utf8(shared->name, NULL), describe(this));
}

Value require_new(const Function *constructor, Value new_target) {
  if (!is_undefined(new_target)) return VALUE_UNDEFINED;
  return throw_type_error("Constructor %s requires 'new'",
                          string_to_utf8(constructor->shared->name, NULL));
}

Value builtin_return_this(BUILTIN_PARAMETERS) { return this; }

static Key member_key(const char *name) {
  if (name[0] != '@') return key_from_c(name);
#define X(field, symbol)                                                                           \
  if (strcmp(name + 2, #symbol) == 0) return SYMBOL(field);
  WELL_KNOWN_SYMBOLS(X)
#undef X
  UNREACHABLE();
}

static String *function_name(const char *prefix, Key key) {
  if (!*prefix && key_is_atom(key)) return as_string(key_pack(key));
  bool is_symbol = key_is_symbol(key);
  StringBuilder name = {0};
  string_builder_add_ascii(&name, prefix);
  if (is_symbol) string_builder_add_unit(&name, '[');
  string_builder_add(&name, is_symbol ? as_symbol(key_pack(key))->description
                                      : as_string(key_to_value(key)));
  if (is_symbol) string_builder_add_unit(&name, ']');
  return string_builder_finish(&name);
}

static Value new_function(FunctionEntry *entry, String *name, uint32_t length, const char *owner,
                          uint8_t variant) {
  if (!entry) return VALUE_UNDEFINED;
  Function *function = native_new(entry, name, length, 0, 0);
  function->shared->owner = owner;
  function->shared->variant = variant;
  return value_of(function);
}

static Value new_accessor(const Member *member, Key key, const char *owner) {
  Value getter = new_function(member->entry, function_name("get ", key), 0, owner, member->variant);
  String *setter_name = member->setter ? function_name("set ", key) : NULL;
  return value_of(
      accessor_new(getter, new_function(member->setter, setter_name, 1, owner, member->variant)));
}

static void add_member(Object *object, const char *owner, const Member *member) {
  Key key = member_key(member->name);
  switch ((MemberKind)member->kind) {
  case MEMBER_METHOD:
  case MEMBER_NEXT: {
    Value method =
        new_function(member->entry, function_name("", key), member->length, owner, member->variant);
    if (member->kind == MEMBER_NEXT) as_function(method)->shared->flags |= FUNCTION_STEPS;
    return object_put(object, key, method, PROPERTY_HIDDEN);
  }
  case MEMBER_ACCESSOR:
    return object_put(object, key, new_accessor(member, key, owner),
                      PROPERTY_ACCESSOR | PROPERTY_CONFIGURABLE);
  case MEMBER_CONSTANT: return object_put(object, key, value_from_number(member->number), 0);
  case MEMBER_TAG:
    return object_put(object, key, key_pack(key_from_c(member->text)), PROPERTY_CONFIGURABLE);
  case MEMBER_ALIAS:
    return object_put(object, key, object_own_value(object, member_key(member->text)),
                      PROPERTY_HIDDEN);
  }
}

void builtin_add_members(Object *object, const char *owner, const Member *members) {
  object_make_unique(object);
  for (; members && members->name; members++) add_member(object, owner, members);
}

void builtin_add_global(const char *name, Value value) {
  object_put(vm.global, key_from_c(name), value, PROPERTY_HIDDEN);
}

Function *builtin_add_constructor(const ConstructorSpec *spec, Object *prototype) {
  static Arena owners;
  String *name = as_string(key_pack(key_from_c(spec->name)));
  Function *constructor = native_new(spec->entry, name, spec->length, FUNCTION_CONSTRUCTOR, 0);
  constructor->shared->owner = "globalThis";
  constructor->shared->variant = spec->variant;
  if (prototype) {
    object_put(&constructor->object, KEY("prototype"), value_of(prototype), 0);
    object_make_prototype(prototype);
    object_put(prototype, KEY("constructor"), value_of(constructor), PROPERTY_HIDDEN);
    builtin_add_members(prototype, arena_printf(&owners, "%s.prototype", spec->name),
                        spec->methods);
  }
  builtin_add_members(&constructor->object, spec->name, spec->statics);
  if (!spec->is_hidden) builtin_add_global(spec->name, value_of(constructor));
  return constructor;
}

Object *builtin_add_namespace(const char *name, const Member *members) {
  Object *namespace = object_new();
  builtin_add_members(namespace, name, members);
  builtin_add_global(name, value_of(namespace));
  return namespace;
}

Object *builtin_new_prototype(Object **root, Object *parent) {
  heap_add_roots(root, sizeof *root);
  *root = object_new_of_class(&plain_class, parent);
  object_make_prototype(*root);
  return *root;
}
