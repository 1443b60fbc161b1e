// The Array constructor, and its prototype put together from the other files here.
#include "builtins/array/elements.h"
#include "builtins/install.h"

static Value array_from_arguments(uint32_t argc, const Value *argv) {
  if (argc != 1 || !is_number(argv[0])) return value_of(array_from_values(argv, argc));
  double length = as_number(argv[0]);
  if (length != number_to_uint32(length)) return throw_range_error("Invalid array length");
  return array_create((int64_t)length);
}

BUILTIN(array_construct) {
  if (is_undefined(new_target) || as_function(new_target) == callee)
    return array_from_arguments(argc, argv);
  Value prototype = TRY(prototype_from_constructor(new_target, vm.intrinsics.array_prototype));
  Value array = TRY(array_from_arguments(argc, argv));
  object_set_shape(as_object(array), shape_root(&array_class, as_object(prototype), 0));
  return array;
}

BUILTIN(array_is_array) { return is_array_or_its_proxy(ARG(0)); }

BUILTIN(array_of) {
  Object *array = as_object(TRY(array_create_by(this, argc)));
  for (uint32_t i = 0; i < argc; i++) TRY(element_define(array, i, argv[i]));
  return length_set(array, argc);
}

typedef struct {
  Object *array;
  int64_t count;
  Value mapper, this;
} Filling;

static Value add_mapped(Value item, Filling *filling) {
  if (!is_undefined(filling->mapper))
    item = TRY(
        call(filling->mapper, filling->this, ARGUMENTS(item, value_from_int64(filling->count))));
  return element_define(filling->array, filling->count++, item);
}

static Value fill_from_iterator(Filling *filling, Value items, Value method) {
  IteratorRecord record;
  TRY(iterator_open_with(items, method, &record));
  for (Value item; !is_hole(item = TRY(iterator_next_value(&record)));)
    if (is_exception(add_mapped(item, filling)))
      return iterator_close(record.iterator, VALUE_EXCEPTION);
  return VALUE_UNDEFINED;
}

BUILTIN(array_from) {
  Value items = ARG(0);
  Filling filling = {.mapper = ARG(1), .this = ARG(2)};
  if (!is_undefined(filling.mapper))
    TRY(require_callable(filling.mapper));
  else if (as_object(this) == vm.intrinsics.array && array_iterates_plainly(items))
    return value_of(array_copy_without_holes(as_array(items)));
  if (is_nullish(items)) return throw_type_error("%s is not iterable", describe(items));
  Value method = TRY(value_get_method(items, SYMBOL(iterator)));
  if (is_undefined(method)) {
    Object *source = TRY_OBJECT(items);
    int64_t length = TRY_INT64(length_of_array_like(source));
    filling.array = as_object(TRY(array_create_by(this, length)));
    if (filling.array->cell.kind == CELL_ARRAY) TRY(check_element_count(length));
    for (int64_t i = 0; i < length; i++) TRY(add_mapped(TRY(element_get(source, i)), &filling));
  } else {
    filling.array = as_object(TRY(array_create_by(this, -1)));
    TRY(fill_from_iterator(&filling, items, method));
  }
  return length_set(filling.array, filling.count);
}

static const Member statics[] = {
    METHOD("isArray", array_is_array, 1),
    METHOD("from", array_from, 1),
    METHOD("fromAsync", array_from_async, 1),
    METHOD("of", array_of, 0),
    SPECIES,
    {0},
};

static Object *unscopables(void) {
  static const char *const names[] = {"at",         "copyWithin", "entries",   "fill",
                                      "find",       "findIndex",  "findLast",  "findLastIndex",
                                      "flat",       "flatMap",    "includes",  "keys",
                                      "toReversed", "toSorted",   "toSpliced", "values"};
  Object *object = object_new_of_class(&plain_class, NULL);
  object_make_unique(object);
  for (size_t i = 0; i < COUNT_OF(names); i++)
    object_put(object, key_from_c(names[i]), VALUE_TRUE, PROPERTY_DEFAULT);
  return object;
}

void array_install(void) {
  static const Member *const parts[] = {array_mutators, array_copiers,  array_sorters,
                                        array_readers,  array_visitors, array_iterator_makers};
  Object *prototype = vm.intrinsics.array_prototype;
  ConstructorSpec spec = {"Array", array_construct, 1, .statics = statics};
  vm.intrinsics.array = &builtin_add_constructor(&spec, prototype)->object;
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    builtin_add_members(prototype, "Array.prototype", parts[i]);
  object_put(prototype, SYMBOL(unscopables), value_of(unscopables()), PROPERTY_CONFIGURABLE);
  vm.intrinsics.array_values = installed(prototype, KEY("values"));
  array_iterator_install();
}
