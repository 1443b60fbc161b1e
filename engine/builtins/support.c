#include "builtins/support.h"

static Value throw_called_on(const Function *callee, const char *what) {
  return throw_type_error("%s.%s called on %s", callee->shared->owner,
                          string_to_utf8(callee->shared->name, NULL), what);
}

Value require_coercible(const Function *callee, Value value) {
  return is_nullish(value) ? throw_called_on(callee, "null or undefined") : value;
}

Value throw_non_object(const Function *callee) { return throw_called_on(callee, "non-object"); }

Value require_prototype(Value value) {
  if (is_object(value) || is_null(value)) return value;
  return throw_type_error("Object prototype may only be an Object or null: %s", describe(value));
}

static Value entry_item(Object *entry, uint32_t index) {
  Value item = object_element(entry, index);
  return is_hole(item) ? object_get(entry, key_from_index(index)) : item;
}

Value entry_read(Value entry, Value *key, Value *value) {
  if (!is_object(entry))
    return throw_type_error("Iterator value %s is not an entry object", describe(entry));
  *key = TRY(entry_item(as_object(entry), 0));
  return *value = entry_item(as_object(entry), 1);
}

typedef struct {
  Value callback;
  Value (*find_group)(void *groups, Value key);
  void *groups;
  int64_t index;
} Grouping;

static Value add_to_group(Value item, void *data) {
  Grouping *grouping = data;
  Value index = value_from_int64(grouping->index++);
  Value key = TRY(call(grouping->callback, VALUE_UNDEFINED, ARGUMENTS(item, index)));
  array_append(as_array(TRY(grouping->find_group(grouping->groups, key))), item);
  return VALUE_UNDEFINED;
}

Value group_by(Value items, Value callback, Value (*find_group)(void *groups, Value key),
               void *groups) {
  TRY(iterate(items, add_to_group,
              &(Grouping){TRY(require_callable(callback)), find_group, groups, 0}));
  return value_of(groups);
}

Function *add_class(const ConstructorSpec *spec, Object **prototype) {
  return builtin_add_constructor(spec,
                                 builtin_new_prototype(prototype, vm.intrinsics.object_prototype));
}

Value read_option(Value options, Key key) {
  if (is_undefined(options)) return options;
  return is_object(options) ? value_get(options, key)
                            : throw_type_error("%s is not an object", describe(options));
}

Value read_choice(Value options, Key key, const char *const *choices) {
  Value choice = TRY(read_option(options, key));
  for (int32_t i = 0; choices[i]; i++)
    if (is_undefined(choice) ||
        (is_string(choice) && string_equals_ascii(as_string(choice), choices[i])))
      return value_from_int32(i);
  return throw_type_error("Invalid value %s for option %s", describe(choice), describe_key(key));
}
