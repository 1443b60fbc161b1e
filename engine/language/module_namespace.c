// The objects that `import * as name` and import() give.
#include "language/module_record.h"
#include "runtime/operators.h"
#include "runtime/property.h"

typedef struct {
  Object object;
  Object *numbers;      // from an export's name to its place in `names`
  ValueArray *names;    // strings, in order
  ValueArray *bindings; // a context and a slot for each name
} Namespace;

// Gives the hole if there is no such export.
static Value read_export(const Object *object, Key key) {
  const Namespace *namespace = (const Namespace *)object;
  Value number = object_own_value(namespace->numbers, key);
  if (is_hole(number)) return number;
  const Value *binding = &namespace->bindings->items[2 * as_int32(number)];
  Value value = *context_slot(as_pointer(binding[0]), as_int32(binding[1]));
  return is_hole(value) ? throw_uninitialized(key) : value;
}

static Value namespace_get_own(Object *object, Key key, PropertyDescriptor *found) {
  *found = data_descriptor(TRY(read_export(object, key)), PROPERTY_WRITABLE | PROPERTY_ENUMERABLE);
  return value_from_bool(!is_hole(found->value));
}

static Value namespace_define_own(Object *object, Key key, const PropertyDescriptor *descriptor) {
  PropertyDescriptor current;
  if (!TRY_BOOL(namespace_get_own(object, key, &current))) return VALUE_FALSE;
  bool changes_attributes =
      (descriptor->attributes ^ current.attributes) & descriptor->has & PROPERTY_ATTRIBUTES;
  bool changes_value = descriptor->has & HAS_VALUE && !same_value(descriptor->value, current.value);
  return value_from_bool(!changes_attributes && !changes_value &&
                         !descriptor_is_accessor(descriptor));
}

static Value namespace_has(Object *object, Key key) {
  return value_from_bool(!is_hole(object_own_value(((Namespace *)object)->numbers, key)));
}

static Value namespace_set(UNUSED Object *object, UNUSED Key key, UNUSED Value value,
                           UNUSED Value receiver) {
  return VALUE_FALSE;
}

static Value namespace_remove(Object *object, Key key) {
  return value_from_bool(!is_true(namespace_has(object, key)));
}

static Value namespace_own_keys(Object *object, ValueList *keys) {
  const ValueArray *names = ((Namespace *)object)->names;
  for (uint32_t i = 0; i < names->capacity; i++)
    value_list_push(keys, key_pack(key_from_string(as_string(names->items[i]))));
  ordinary_own_keys(object, keys);
  return VALUE_UNDEFINED;
}

static bool is_no_symbol(Key key) { return !key_is_symbol(key); }

static const ObjectClass namespace_class = {
    CLASS_LAYOUT("Module", Namespace, bindings),
    .intercepts = is_no_symbol,
    .get_own = namespace_get_own,
    .define_own = namespace_define_own,
    .has = namespace_has,
    .set = namespace_set,
    .remove = namespace_remove,
    .own_keys = namespace_own_keys,
};

// ---- Creation

static int compare_names(const void *a, const void *b) {
  return chars_compare(string_chars(*(String *const *)a), string_chars(*(String *const *)b));
}

static ValueList sorted_names(Module *module) {
  ValueList names = {0};
  module_exported_names(module, &names);
  for (uint32_t i = 0; i < names.count; i++)
    value_array_set(names.storage, i, key_to_value(key_unpack(names.storage->items[i])));
  qsort(value_list_items(&names), names.count, sizeof(Value), compare_names);
  return names;
}

// Names that are ambiguous, or that only a `default` behind an `export *` has, are left out.
static void fill_namespace(Namespace *namespace, Module *module) {
  ValueList candidates = sorted_names(module);
  ValueArray *names = value_array_new(candidates.count);
  HEAP_STORE(namespace, bindings, value_array_new(2 * candidates.count));
  uint32_t count = 0;
  for (uint32_t i = 0; i < candidates.count; i++) {
    Value name = value_list_items(&candidates)[i];
    Key key = key_from_string(as_string(name));
    ModuleBinding binding = module_resolve_export(module, key);
    if (!binding.context || is_true(namespace_has(&namespace->object, key))) continue;
    object_put(namespace->numbers, key, value_from_int32((int32_t)count), PROPERTY_DEFAULT);
    value_array_set(namespace->bindings, 2 * count, value_of(binding.context));
    value_array_set(namespace->bindings, 2 * count + 1, value_from_int32((int32_t)binding.slot));
    names->items[count++] = name;
  }
  HEAP_STORE(namespace, names, value_array_resized(names, count));
}

ModuleBinding module_namespace_binding(Module *module) {
  if (!module->namespace_holder) {
    Namespace *namespace = object_new_of_class(&namespace_class, NULL);
    namespace->numbers = object_new_of_class(&plain_class, NULL);
    object_make_unique(namespace->numbers);
    object_put(&namespace->object, SYMBOL(to_string_tag), STRING("Module"), 0);
    object_forbid_extension(&namespace->object);
    // Noted before it is filled: a module may export its own namespace.
    HEAP_STORE(module, namespace_holder, context_new(NULL, NULL, 1, value_of(namespace)));
    fill_namespace(namespace, module);
  }
  return (ModuleBinding){module->namespace_holder, CONTEXT_FIRST_SLOT, false};
}

void module_refill_namespace(Module *module) {
  if (module->namespace_holder) fill_namespace((Namespace *)module_namespace(module), module);
}

Object *module_namespace(Module *module) {
  return as_object(module_namespace_binding(module).context->slots[0]);
}
