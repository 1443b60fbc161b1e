// The constructors of typed arrays, and the hidden one that they inherit from.
#include "builtins/array/elements.h"
#include "builtins/install.h"
#include "runtime/species.h"

static struct {
  Object *constructor, *prototype;
  Shape *shape;
  SpeciesGuard guard;
} kinds[ELEMENT_TYPE_COUNT];

static const char *name_of(ElementType type) { return typed_array_classes[type].name; }

static TypedArray *view_new(ElementType type, Shape *shape) {
  TypedArray *view = object_allocate(shape);
  view->type = type;
  return view;
}

static Value give_own_buffer(TypedArray *view, int64_t length) {
  if (length > MAX_BYTE_LENGTH / element_size(view->type))
    return throw_range_error("Invalid typed array length: %s", describe(value_from_int64(length)));
  view_attach(view, as_pointer(TRY(array_buffer_new(length * element_size(view->type)))), 0,
              length);
  return value_of(view);
}

Value typed_array_new(ElementType type, int64_t length) {
  return give_own_buffer(view_new(type, kinds[type].shape), length);
}

// Constructing

static Value attach_to_rest(TypedArray *view, ArrayBuffer *buffer, int64_t offset) {
  int64_t size = element_size(view->type), bytes = (int64_t)buffer->byte_length;
  if (!buffer->resizable && bytes % size)
    return throw_range_error("byte length of %s should be a multiple of %d", name_of(view->type),
                             (int)size);
  if (offset > bytes)
    return throw_range_error("Start offset %s is outside the bounds of the buffer",
                             describe(value_from_int64(offset)));
  view_attach(view, buffer, offset, buffer->resizable ? -1 : (bytes - offset) / size);
  return value_of(view);
}

static Value from_buffer(const Function *callee, TypedArray *view, ArrayBuffer *buffer, Value start,
                         Value count) {
  int64_t size = element_size(view->type);
  int64_t offset = TRY_INT64(to_index(start, "Start offset is outside the bounds of the buffer"));
  if (offset % size)
    return throw_range_error("start offset of %s should be a multiple of %d", name_of(view->type),
                             (int)size);
  int64_t length = TRY_INT64(to_index(count, "Invalid typed array length"));
  if (buffer->detached) return throw_detached(callee);
  if (is_undefined(count)) return attach_to_rest(view, buffer, offset);
  if (offset + length * size > (int64_t)buffer->byte_length)
    return throw_range_error("Invalid typed array length: %s", describe(value_from_int64(length)));
  view_attach(view, buffer, offset, length);
  return value_of(view);
}

static bool has_only_numbers(const Array *array) {
  for (uint32_t i = 0; i < array->length; i++)
    if (!is_number(array->object.elements->items[i])) return false;
  return true;
}

// What an iterable yields, as an array; anything else as an array-like object. An array need
// not be copied if no JavaScript can run before it is read.
static Value to_element_source(Value items, bool is_read_at_once) {
  if (array_iterates_plainly(items))
    return is_read_at_once && has_only_numbers(as_array(items))
               ? items
               : value_of(array_copy_without_holes(as_array(items)));
  Value method = TRY(value_get_method(items, SYMBOL(iterator)));
  if (is_undefined(method)) return to_object(items);
  IteratorRecord record;
  TRY(iterator_open_with(items, method, &record));
  Array *array = array_new(0);
  for (Value item; !is_hole(item = TRY(iterator_next_value(&record)));) array_append(array, item);
  return value_of(array);
}

static Value from_object(const Function *callee, TypedArray *view, Value items) {
  bool is_typed = is_typed_array(items);
  Object *source = as_object(is_typed ? items : TRY(to_element_source(items, true)));
  int64_t length =
      TRY_INT64(is_typed ? typed_array_validate(callee, items) : length_of_array_like(source));
  TRY(give_own_buffer(view, length));
  return is_typed ? typed_array_copy(view, 0, (TypedArray *)source, length)
                  : typed_array_fill_from(view, 0, source, length);
}

static Value shape_for(const Function *callee, Value new_target) {
  if (as_function(new_target) == callee) return value_of(kinds[VARIANT].shape);
  Value prototype = TRY(prototype_from_constructor(new_target, kinds[VARIANT].prototype));
  return value_of(shape_root(&typed_array_classes[VARIANT], as_object(prototype), 0));
}

BUILTIN(typed_array_construct) {
  TRY(require_new(callee, new_target));
  Value first = ARG(0);
  int64_t length = is_object(first) ? 0 : TRY_INT64(to_index(first, "Invalid typed array length"));
  TypedArray *view = view_new(VARIANT, as_pointer(TRY(shape_for(callee, new_target))));
  if (!is_object(first)) return give_own_buffer(view, length);
  if (is_any_buffer(first)) return from_buffer(callee, view, as_pointer(first), ARG(1), ARG(2));
  return from_object(callee, view, first);
}

// A lone argument is a length, which the result must have room for.
static Value construct_checked(Value constructor, uint32_t argc, Value *argv) {
  double wanted = argc == 1 ? as_number(argv[0]) : 0;
  Value result = TRY(construct(constructor, argc, argv, constructor));
  int64_t length = is_typed_array(result) ? view_length(as_pointer(result)) : -1;
  if (length < 0) return throw_type_error("The constructor did not make a usable typed array");
  return (double)length < wanted
             ? throw_type_error(
                   "Derived TypedArray constructor created an array which was too small")
             : result;
}

Value typed_array_species_construct(TypedArray *exemplar, uint32_t argc, Value *argv) {
  ElementType type = exemplar->type;
  Object *usual = kinds[type].constructor;
  bool is_usual = shape_of(exemplar) == kinds[type].shape &&
                  species_is_default(&kinds[type].guard, kinds[type].prototype, usual);
  Value constructor =
      is_usual ? value_of(usual) : TRY(species_constructor(&exemplar->object, usual));
  Value result = TRY(construct_checked(constructor, argc, argv));
  if (element_is_bigint(((TypedArray *)as_pointer(result))->type) == element_is_bigint(type))
    return result;
  return throw_type_error("Content type mismatch");
}

// The hidden constructor

BUILTIN(abstract_construct) {
  return throw_type_error("Abstract class TypedArray not directly constructable");
}

BUILTIN(typed_array_from) {
  if (!is_constructor(this)) return throw_type_error("%s is not a constructor", describe(this));
  Value mapper = ARG(1);
  if (!is_undefined(mapper)) TRY(require_callable(mapper));
  Object *source = as_object(TRY(to_element_source(ARG(0), false)));
  int64_t length = TRY_INT64(length_of_array_like(source));
  TypedArray *result =
      as_pointer(TRY(construct_checked(this, ARGUMENTS(value_from_int64(length)))));
  if (is_undefined(mapper)) return typed_array_fill_from(result, 0, source, length);
  for (int64_t i = 0; i < length; i++) {
    Value item = TRY(element_get(source, i));
    TRY(typed_array_set(result, i,
                        TRY(call(mapper, ARG(2), ARGUMENTS(item, value_from_int64(i))))));
  }
  return value_of(result);
}

BUILTIN(typed_array_of) {
  Value result = TRY(construct_checked(this, ARGUMENTS(value_from_int64(argc))));
  for (uint32_t i = 0; i < argc; i++) TRY(typed_array_set(as_pointer(result), i, argv[i]));
  return result;
}

static Object *install_abstract(void) {
  static const Member statics[] = {
      METHOD("from", typed_array_from, 1), METHOD("of", typed_array_of, 0), SPECIES, {0}};
  static const Member *const parts[] = {typed_array_readers, typed_array_visitors,
                                        typed_array_iterator_makers};
  Object *prototype = vm.intrinsics.typed_array_prototype;
  ConstructorSpec spec = {"TypedArray", abstract_construct, .statics = statics,
                          .methods = typed_array_methods, .is_hidden = true};
  Function *constructor = builtin_add_constructor(&spec, prototype);
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    builtin_add_members(prototype, "TypedArray.prototype", parts[i]);
  object_put(prototype, KEY("toString"),
             object_own_value(vm.intrinsics.array_prototype, KEY("toString")), PROPERTY_HIDDEN);
  return &constructor->object;
}

static void install_kind(ElementType type, Object *abstract) {
  ConstructorSpec spec = {name_of(type), typed_array_construct, 3, .variant = type};
  if (type == ELEMENT_UINT8) {
    spec.statics = byte_codec_statics;
    spec.methods = byte_codec_methods;
  }
  Object *prototype =
      builtin_new_prototype(&kinds[type].prototype, vm.intrinsics.typed_array_prototype);
  Object *constructor = kinds[type].constructor =
      &builtin_add_constructor(&spec, prototype)->object;
  object_change_prototype(constructor, abstract);
  Value size = value_from_int32((int32_t)element_size(type));
  object_put(constructor, KEY("BYTES_PER_ELEMENT"), size, 0);
  object_put(prototype, KEY("BYTES_PER_ELEMENT"), size, 0);
  kinds[type].shape = shape_root(&typed_array_classes[type], prototype, 0);
}

void typed_array_install(void) {
  heap_add_roots(kinds, sizeof kinds);
  Object *abstract = install_abstract();
  for (ElementType type = 0; type < ELEMENT_TYPE_COUNT; type++) install_kind(type, abstract);
}
