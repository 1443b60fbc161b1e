#include "runtime/realm.h"

#include "object/transitions.h"
#include "runtime/builtin.h"
#include "runtime/inline_cache.h"

static const ObjectClass string_class = {.name = "string", .kind = CELL_STRING};
static const ObjectClass symbol_class = {.name = "symbol", .kind = CELL_SYMBOL};
static const ObjectClass bigint_class = {.name = "BigInt", .kind = CELL_BIGINT};

static void make_strings_and_symbols(void) {
  vm.string_shape = shape_new(&string_class, NULL, 0);
  vm.symbol_shape = shape_new(&symbol_class, NULL, 0);
  vm.bigint_shape = shape_new(&bigint_class, NULL, 0);
  atoms_init();
  vm.empty_string = string_intern_chars(chars_of_ascii(""));
  for (uint32_t i = 0; i < COUNT_OF(vm.unit_strings); i++)
    vm.unit_strings[i] = string_intern_chars((Chars){&(uint8_t){(uint8_t)i}, 1, false});
#define X(field, name)                                                                             \
  SYMBOL(field) = key_from_symbol(symbol_new(string_from_c("Symbol." #name), 0));
  WELL_KNOWN_SYMBOLS(X)
#undef X
}

BUILTIN(do_nothing) { return VALUE_UNDEFINED; }

// Those that are more than plain objects.
static void make_special_prototypes(void) {
  Object *root = vm.intrinsics.object_prototype = object_new_of_class(&plain_class, NULL);
  vm.function_shape = shape_with_flags(shape_root(&function_class, root, 0), SHAPE_LAZY);
  Object *function = vm.intrinsics.function_prototype =
      &native_new(do_nothing, NULL, 0, 0, 0)->object;
  vm.function_shape = shape_with_flags(shape_root(&function_class, function, 0), SHAPE_LAZY);
  vm.intrinsics.array_prototype = object_new_of_class(&array_class, root);
  vm.intrinsics.boolean_prototype = wrapper_new(VALUE_FALSE, root);
  vm.intrinsics.number_prototype = wrapper_new(value_from_int32(0), root);
  vm.intrinsics.string_prototype = wrapper_new(value_of(vm.empty_string), root);
}

static void make_prototype(Object **prototype, Object *parent) {
  if (!*prototype) *prototype = object_allocate(shape_root(&plain_class, parent, 0));
  object_make_prototype(*prototype);
}

static void make_shapes(void) {
  HEAP_STORE(vm.string_shape, prototype, vm.intrinsics.string_prototype);
  HEAP_STORE(vm.symbol_shape, prototype, vm.intrinsics.symbol_prototype);
  HEAP_STORE(vm.bigint_shape, prototype, vm.intrinsics.bigint_prototype);
  Object *root = vm.intrinsics.object_prototype;
  vm.empty_object_shape = shape_root(&plain_class, root, OBJECT_USUAL_INLINE_SLOTS);
  vm.array_shape = shape_root(&array_class, vm.intrinsics.array_prototype, 0);
  Shape *value = shape_add(shape_root(&plain_class, root, 2), KEY("value"), PROPERTY_DEFAULT);
  vm.iterator_result_shape = shape_add(value, KEY("done"), PROPERTY_DEFAULT);
}

static Object *new_global(Object *prototype) {
  Object *global = object_allocate(shape_root(&plain_class, prototype, 0));
  object_make_unique(global);
  object_add_shape_flags(global, SHAPE_GLOBAL);
  return global;
}

void realm_init(void) {
  heap_add_roots(&vm, offsetof(Vm, end_of_roots));
  make_strings_and_symbols();
  make_special_prototypes();
#define PROTOTYPE(name, parent) make_prototype(&vm.intrinsics.name, vm.intrinsics.parent);
#define INTRINSIC(name)
#include "object/intrinsics.def"
#undef PROTOTYPE
#undef INTRINSIC
  make_shapes();
  megamorphic_init();
  vm.no_detached_buffers = watch_new();
  vm.global = new_global(vm.intrinsics.object_prototype);
  vm.global_lexicals = new_global(NULL);
}
