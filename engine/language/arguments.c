// See arguments.h.
#include "language/arguments.h"

#include "bytecode/bytecode.h"
#include "object/array.h"
#include "runtime/call.h"
#include "runtime/property.h"

const ObjectClass arguments_class = {CLASS_LAYOUT("Arguments", Object, elements)};

// Until something unusual is done to it, its elements are only in `values` and the context. From
// then on they are ordinary properties too, and a hole in `values` marks a broken alias.
typedef struct {
  Object object;
  Function *function;
  Context *context;
  ValueArray *values;
  bool has_properties;
} MappedArguments;

enum { LENGTH_SLOT, CALLEE_SLOT, ITERATOR_SLOT };

static struct {
  Shape *sloppy, *strict, *mapped;
  Accessor *forbidden_callee;
} cache;

// ---- Creation

static Shape *new_shape(const ObjectClass *class, PropertyFlags callee_flags) {
  Shape *shape = shape_root(class, vm.intrinsics.object_prototype, 0);
  shape = shape_add(shape, KEY("length"), PROPERTY_HIDDEN);
  shape = shape_add(shape, KEY("callee"), callee_flags);
  return shape_add(shape, SYMBOL(iterator), PROPERTY_HIDDEN);
}

static NOINLINE void fill_cache(void) {
  heap_add_roots(&cache, sizeof cache);
  cache.forbidden_callee =
      accessor_new(INTRINSIC_VALUE(throw_type_error), INTRINSIC_VALUE(throw_type_error));
  cache.sloppy = new_shape(&arguments_class, PROPERTY_HIDDEN);
  cache.strict = new_shape(&arguments_class, PROPERTY_ACCESSOR);
  cache.mapped = new_shape(&mapped_arguments_class, PROPERTY_HIDDEN);
}

Shape *arguments_shape(bool strict) {
  if (UNLIKELY(!cache.mapped)) fill_cache();
  return strict ? cache.strict : cache.sloppy;
}

static ValueArray *copy_arguments(uint32_t argc, const Value *argv) {
  ValueArray *values = value_array_new(argc);
  for (uint32_t i = 0; i < argc; i++) values->items[i] = argv[i];
  return values;
}

static Object *new_arguments(Shape *shape, uint32_t argc, Value callee) {
  Object *object = object_allocate(shape);
  Value *slots = object->slots->items;
  slots[LENGTH_SLOT] = value_from_int32((int32_t)argc);
  slots[CALLEE_SLOT] = callee;
  slots[ITERATOR_SLOT] = INTRINSIC_VALUE(array_values);
  return object;
}

Value arguments_create_unmapped(uint32_t argc, const Value *argv) {
  Shape *shape = arguments_shape(true);
  Object *object = new_arguments(shape, argc, value_of(cache.forbidden_callee));
  object->elements = copy_arguments(argc, argv);
  return value_of(object);
}

Value arguments_create_mapped(Function *callee, Context *context, uint32_t argc,
                              const Value *argv) {
  Shape *shape = arguments_shape(false);
  if (!argc || !callee->shared->bytecode->parameter_slots) {
    Object *object = new_arguments(shape, argc, value_of(callee));
    object->elements = copy_arguments(argc, argv);
    return value_of(object);
  }
  MappedArguments *mapped = (MappedArguments *)new_arguments(cache.mapped, argc, value_of(callee));
  mapped->function = callee;
  mapped->context = context;
  mapped->values = copy_arguments(argc, argv);
  return value_of(mapped);
}

Value arguments_create_rest(uint32_t parameter_count, uint32_t argc, const Value *argv) {
  if (argc <= parameter_count) return value_of(array_new(0));
  return value_of(array_from_values(argv + parameter_count, argc - parameter_count));
}

// ---- Aliasing

// The parameter that the element aliases, or NULL.
ALWAYS_INLINE Value *alias_of(const MappedArguments *mapped, uint32_t index) {
  const BytecodeFunction *bytecode = mapped->function->shared->bytecode;
  if (index >= MIN(mapped->values->capacity, bytecode->parameter_count) ||
      !bytecode->parameter_slots[index] || is_hole(mapped->values->items[index]))
    return NULL;
  return context_slot(mapped->context, bytecode->parameter_slots[index]);
}

static void break_alias(MappedArguments *mapped, uint32_t index) {
  if (index < mapped->values->capacity) mapped->values->items[index] = VALUE_HOLE;
}

static void write_through(MappedArguments *mapped, Value *alias, Value value) {
  *alias = value;
  heap_write_barrier(mapped->context);
}

static MappedArguments *with_properties(Object *object) {
  MappedArguments *mapped = (MappedArguments *)object;
  for (uint32_t i = 0; !mapped->has_properties && i < mapped->values->capacity; i++)
    object_put(object, key_from_index(i), mapped->values->items[i], PROPERTY_DEFAULT);
  mapped->has_properties = true;
  return mapped;
}

static Value mapped_get_own(Object *object, Key key, PropertyDescriptor *found) {
  const MappedArguments *mapped = (MappedArguments *)object;
  uint32_t index = key_index(key);
  if (mapped->has_properties) {
    if (!ordinary_get_own(object, key, found)) return VALUE_FALSE;
  } else {
    if (index >= mapped->values->capacity) return VALUE_FALSE;
    *found = data_descriptor(mapped->values->items[index], PROPERTY_DEFAULT);
  }
  const Value *alias = alias_of(mapped, index);
  if (alias) found->value = *alias;
  return VALUE_TRUE;
}

static Value mapped_get(Object *object, Key key, Value receiver) {
  const MappedArguments *mapped = (MappedArguments *)object;
  uint32_t index = key_index(key);
  const Value *alias = alias_of(mapped, index);
  if (alias) return *alias;
  if (!mapped->has_properties && index < mapped->values->capacity)
    return mapped->values->items[index];
  PropertyDescriptor found;
  if (ordinary_get_own(object, key, &found))
    return !descriptor_is_accessor(&found) ? found.value
           : is_undefined(found.getter)    ? VALUE_UNDEFINED
                                           : call(found.getter, receiver, 0, NULL);
  Object *prototype = shape_of(object)->prototype;
  return prototype ? object_get_for(prototype, key, receiver) : VALUE_UNDEFINED;
}

static Value mapped_define_own(Object *object, Key key, const PropertyDescriptor *descriptor) {
  MappedArguments *mapped = (MappedArguments *)object;
  uint32_t index = key_index(key);
  Value *alias = alias_of(mapped, index);
  PropertyDescriptor full = *descriptor;
  if (alias && !descriptor_is_accessor(&full) && !(full.has & HAS_VALUE)) {
    full.has |= HAS_VALUE;
    full.value = *alias;
  }
  if (!mapped->has_properties && full.has == HAS_VALUE && index < mapped->values->capacity)
    value_array_set(mapped->values, index, full.value);
  else if (!ordinary_define_own(&with_properties(object)->object, key, &full))
    return VALUE_FALSE;

  if (alias && full.has & HAS_VALUE) write_through(mapped, alias, full.value);
  if (descriptor_is_accessor(&full) || (full.has & ~full.attributes & PROPERTY_WRITABLE))
    break_alias(mapped, index);
  return VALUE_TRUE;
}

static Value mapped_remove(Object *object, Key key) {
  MappedArguments *mapped = with_properties(object);
  if (!ordinary_delete(object, key)) return VALUE_FALSE;
  break_alias(mapped, key_index(key));
  return VALUE_TRUE;
}

static Value mapped_own_keys(Object *object, ValueList *keys) {
  ordinary_own_keys(&with_properties(object)->object, keys);
  return VALUE_UNDEFINED;
}

static Value mapped_prevent_extensions(Object *object) {
  object_forbid_extension(&with_properties(object)->object);
  return VALUE_TRUE;
}

static bool intercepts_indices(Key key) { return key_is_index(key); }

const ObjectClass mapped_arguments_class = {
    CLASS_LAYOUT("Arguments", MappedArguments, values),
    .intercepts = intercepts_indices,
    .get_own = mapped_get_own,
    .get = mapped_get,
    .define_own = mapped_define_own,
    .remove = mapped_remove,
    .own_keys = mapped_own_keys,
    .prevent_extensions = mapped_prevent_extensions,
};
