// The methods that make a new array from parts of others.
#include "builtins/array/elements.h"
#include "runtime/inline_cache.h"

// Absent elements stay absent.
static Value copy_present(Object *to, int64_t at, Object *from, int64_t start, int64_t count) {
  for (int64_t i = 0; i < count; i++) {
    Value element = TRY(element_find(from, start + i));
    if (is_hole(element))
      i += absent_after(from, start + i, start + count);
    else
      TRY(element_define(to, at + i, element));
  }
  return VALUE_UNDEFINED;
}

// Absent elements become undefined.
static Value copy_all(Object *to, int64_t at, Object *from, int64_t start, int64_t count) {
  TRY(check_element_count(at + count));
  for (int64_t i = 0; i < count; i++)
    TRY(element_define(to, at + i, TRY(element_get(from, start + i))));
  return VALUE_UNDEFINED;
}

Value array_slice_of(Sequence sequence, int64_t start, int64_t count) {
  Object *object = sequence.object;
  if (array_has_default_species(object) && sequence_is_fast(sequence))
    return value_of(array_from_values(object->elements->items + start, (uint32_t)count));
  Object *result = as_object(TRY(array_species_create(object, count)));
  TRY(copy_present(result, 0, object, start, count));
  return length_set(result, count);
}

BUILTIN(array_slice) {
  Sequence sequence = THIS_SEQUENCE();
  int64_t start = TRY_POSITION(ARG(0), sequence.length, 0);
  int64_t end = TRY_POSITION(ARG(1), sequence.length, sequence.length);
  return array_slice_of(sequence, start, MAX(end - start, 0));
}

// concat

static Value is_spreadable(Value item) {
  if (!is_object(item)) return VALUE_FALSE;
  Value flag = TRY(load_megamorphic(item, SYMBOL(is_concat_spreadable)));
  return is_undefined(flag) ? is_array_or_its_proxy(item) : value_from_bool(to_boolean(flag));
}

static bool append_dense(Object *to, int64_t at, const Object *from, int64_t count) {
  Array *array = (Array *)to;
  if (to->cell.kind != CELL_ARRAY || array->length != at || at + count > to->elements->capacity ||
      !array_is_fast(value_of(from)))
    return false;
  memcpy(to->elements->items + at, from->elements->items, (size_t)count * sizeof(Value));
  heap_write_barrier(to->elements);
  array->length += (uint32_t)count;
  return true;
}

// Returns the new length.
static Value concat_item(Object *result, int64_t at, Value item) {
  bool spreads = TRY_BOOL(is_spreadable(item));
  int64_t count = spreads ? TRY_INT64(length_of_array_like(as_object(item))) : 1;
  TRY(check_array_like_length(at + count));
  if (spreads && array_is_fast(item) && array_is_fast(value_of(result)))
    TRY(check_element_count(at + count));
  if (!spreads)
    TRY(element_define(result, at, item));
  else if (!append_dense(result, at, as_object(item), count))
    TRY(copy_present(result, at, as_object(item), 0, count));
  return value_from_int64(at + count);
}

static uint32_t expected_room(Value item) {
  return is_array(item) ? MIN(as_array(item)->length, as_object(item)->elements->capacity) : 1;
}

static Array *array_for_concat(Value first, uint32_t argc, const Value *argv) {
  uint64_t room = expected_room(first);
  for (uint32_t i = 0; i < argc; i++) room += expected_room(argv[i]);
  return array_new((uint32_t)MIN(room, VALUE_ARRAY_MAX_CAPACITY));
}

BUILTIN(array_concat) {
  Object *object = TRY_OBJECT(TRY(require_coercible(callee, this)));
  Object *result = array_has_default_species(object)
                       ? &array_for_concat(this, argc, argv)->object
                       : as_object(TRY(array_species_create(object, 0)));
  int64_t length = TRY_INT64(concat_item(result, 0, value_of(object)));
  for (uint32_t i = 0; i < argc; i++) length = TRY_INT64(concat_item(result, length, argv[i]));
  return length_set(result, length);
}

// flat and flatMap

typedef struct {
  Object *result;
  int64_t count;
} Flattening;

// `mapper` is NULL, or the function and its receiver.
static Value flatten(Flattening *into, Sequence source, double depth, const Value *mapper) {
  TRY(check_stack());
  for (int64_t i = 0; i < source.length; i++) {
    Value element = TRY(element_find(source.object, i));
    if (is_hole(element)) {
      i += absent_after(source.object, i, source.length);
      continue;
    }
    if (mapper)
      element = TRY(call(mapper[0], mapper[1],
                         ARGUMENTS(element, value_from_int64(i), value_of(source.object))));
    if (depth > 0 && is_object(element) && TRY_BOOL(is_array_or_its_proxy(element))) {
      Sequence inner = {as_object(element), TRY_INT64(length_of_array_like(as_object(element)))};
      TRY(flatten(into, inner, depth - 1, NULL));
    } else {
      TRY(element_define(into->result, into->count++, element));
    }
  }
  return value_of(into->result);
}

static Value flatten_into_new(Sequence source, double depth, const Value *mapper) {
  return flatten(&(Flattening){as_object(TRY(array_species_create(source.object, 0))), 0}, source,
                 depth, mapper);
}

BUILTIN(array_flat) {
  Sequence sequence = THIS_SEQUENCE();
  return flatten_into_new(sequence, is_undefined(ARG(0)) ? 1 : TRY_INTEGER(argv[0]), NULL);
}

BUILTIN(array_flat_map) {
  Sequence sequence = THIS_SEQUENCE();
  return flatten_into_new(sequence, 1, (Value[]){TRY(require_callable(ARG(0))), ARG(1)});
}

// Changing by copy

Value splice_range_from(int64_t length, uint32_t argc, const Value *argv, SpliceRange *range) {
  range->start = TRY_POSITION(ARG(0), length, 0);
  double wanted = argc == 0 ? 0 : argc == 1 ? INFINITY : TRY_INTEGER(argv[1]);
  range->removed = (int64_t)MAX(MIN(wanted, (double)(length - range->start)), 0);
  range->added = argc > 2 ? argc - 2 : 0;
  return check_array_like_length(length - range->removed + range->added);
}

static Value copy_replacing(Sequence source, SpliceRange range, const Value *items) {
  int64_t rest = range.start + range.removed;
  Object *result = as_object(TRY(array_create(source.length - range.removed + range.added)));
  TRY(copy_all(result, 0, source.object, 0, range.start));
  for (uint32_t i = 0; i < range.added; i++) TRY(element_define(result, range.start + i, items[i]));
  TRY(copy_all(result, range.start + range.added, source.object, rest, source.length - rest));
  return value_of(result);
}

BUILTIN(array_to_spliced) {
  Sequence sequence = THIS_SEQUENCE();
  SpliceRange range;
  TRY(splice_range_from(sequence.length, argc, argv, &range));
  return copy_replacing(sequence, range, argv + 2);
}

BUILTIN(array_with) {
  Sequence sequence = THIS_SEQUENCE();
  double relative = TRY_INTEGER(ARG(0)), length = (double)sequence.length;
  double index = relative < 0 ? relative + length : relative;
  if (index < 0 || index >= length)
    return throw_range_error("Invalid index : %s", describe(ARG(0)));
  return copy_replacing(sequence, (SpliceRange){(int64_t)index, 1, 1}, (Value[]){ARG(1)});
}

BUILTIN(array_to_reversed) {
  Sequence sequence = THIS_SEQUENCE();
  TRY(check_element_count(sequence.length));
  Object *result = as_object(TRY(array_create(sequence.length)));
  for (int64_t i = 0; i < sequence.length; i++)
    TRY(element_define(result, i, TRY(element_get(sequence.object, sequence.length - 1 - i))));
  return value_of(result);
}

const Member array_copiers[] = {
    METHOD("concat", array_concat, 1),
    METHOD("slice", array_slice, 2),
    METHOD("flat", array_flat, 0),
    METHOD("flatMap", array_flat_map, 1),
    METHOD("toReversed", array_to_reversed, 0),
    METHOD("toSpliced", array_to_spliced, 2),
    METHOD("with", array_with, 2),
    {0},
};
