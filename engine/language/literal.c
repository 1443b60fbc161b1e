// See literal.h. A literal is built from its description when it first runs. Only one that runs
// again gets a boilerplate, since most run once.
#include "language/literal.h"

#include "language/program.h"
#include "language/runtime_calls.h"
#include "object/array.h"
#include "runtime/operators.h"
#include "runtime/regexp_object.h"

// A site holds the hole, then this, then its boilerplate.
#define SITE_RAN_ONCE VALUE_TRUE

// ---- Building

static Value build(const Constant *description);

static Value build_array(const Constant *items, uint32_t count) {
  Array *array = array_new(count);
  for (uint32_t i = 0; i < count; i++) value_array_set(array->object.elements, i, build(&items[i]));
  array->length = count;
  return value_of(array);
}

// An odd number of inline slots fills the cell's last granule.
static Value build_object(const Constant *items, uint32_t count) {
  uint32_t slot_count = MIN(count / 2 | 1, SHAPE_MAX_INLINE_SLOTS);
  Object *object =
      count ? object_allocate(shape_root(&plain_class, vm.intrinsics.object_prototype, slot_count))
            : object_new();
  for (uint32_t i = 0; i < count; i += 2)
    object_put(object, key_from_chars(items[i].chars), build(&items[i + 1]), PROPERTY_DEFAULT);
  return value_of(object);
}

static Value build(const Constant *description) {
  switch (description->kind) {
  case CONSTANT_ARRAY: return build_array(description->list.items, description->list.count);
  case CONSTANT_OBJECT: return build_object(description->list.items, description->list.count);
  default: return primitive_from_constant(description);
  }
}

// ---- Copying

ALWAYS_INLINE Value copy_value(Value value) {
  return UNLIKELY(!is_hole(value) && is_object(value)) ? literal_copy(as_object(value)) : value;
}

ALWAYS_INLINE void copy_values(Value *to, const Value *from, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) to[i] = copy_value(from[i]);
}

ALWAYS_INLINE ValueArray *copy_storage(const ValueArray *storage) {
  ValueArray *copy = value_array_new(storage->capacity);
  copy_values(copy->items, storage->items, storage->capacity);
  return copy;
}

static NOINLINE Value copy_one_by_one(const Object *boilerplate) {
  const Shape *shape = shape_of(boilerplate);
  Object *copy = object_new();
  object_make_unique(copy);
  HEAP_STORE(copy, elements, copy_storage(boilerplate->elements));
  for (uint32_t slot = 0; slot < shape->property_count; slot++) {
    Key key = shape_key(shape, slot);
    if (key.bits)
      object_put(copy, key, copy_value(object_slot(boilerplate, slot)), PROPERTY_DEFAULT);
  }
  return value_of(copy);
}

Value literal_copy(const Object *boilerplate) {
  const Shape *shape = shape_of(boilerplate);
  if (UNLIKELY(shape->flags & SHAPE_UNIQUE)) return copy_one_by_one(boilerplate);
  Object *copy = heap_allocate(object_size(shape), object_header(shape));
  copy->slots = copy_storage(boilerplate->slots);
  copy->elements = copy_storage(boilerplate->elements);
  if (copy->cell.kind == CELL_ARRAY)
    ((Array *)copy)->length = ((const Array *)boilerplate)->length;
  else
    copy_values(object_inline_slots(copy), object_inline_slots(boilerplate),
                shape->inline_capacity);
  return value_of(copy);
}

// ---- Sites

Object *literal_boilerplate(SharedFunction *shared, uint32_t constant, uint32_t site) {
  Value state = shared->literals->items[site];
  if (UNLIKELY(is_hole(state) || is_same(state, SITE_RAN_ONCE)))
    value_array_set(shared->literals, site, state = build(&shared->bytecode->constants[constant]));
  return as_object(state);
}

Value literal_create(SharedFunction *shared, uint32_t constant, uint32_t site) {
  if (LIKELY(!is_hole(shared->literals->items[site])))
    return literal_copy(literal_boilerplate(shared, constant, site));
  shared->literals->items[site] = SITE_RAN_ONCE;
  return build(&shared->bytecode->constants[constant]);
}

Value literal_create_regexp(SharedFunction *shared, uint32_t constant, uint32_t site,
                            uint32_t flags) {
  if (is_hole(shared->literals->items[site])) {
    String *source = as_string(shared->constants->items[constant]);
    value_array_set(shared->literals, site, TRY(regexp_code_for(source, (RegExpFlags)flags)));
  }
  return value_of(regexp_new(as_pointer(shared->literals->items[site])));
}

// ---- Templates

// A long result is left a rope, so that adding to a text again and again takes linear time.
RUNTIME_FUNCTION(runtime_concatenate) {
  enum { LONGEST_FLAT_RESULT = 128 };
  uint64_t length = 0;
  bool wide = false;
  for (uint32_t i = 0; i < count; i++) {
    length += as_string(arguments[i])->length;
    wide |= as_cell(arguments[i])->flags & STRING_WIDE;
  }
  Value result = arguments[0];
  if (length > LONGEST_FLAT_RESULT) {
    for (uint32_t i = 1; i < count; i++)
      result = TRY(string_concat(as_string(result), as_string(arguments[i])));
    return result;
  }
  void *units;
  result = value_of(string_allocate((uint32_t)length, wide, &units));
  for (uint32_t i = 0; i < count; i++) {
    Chars piece = string_chars(as_string(arguments[i]));
    chars_copy(units, wide, piece);
    units = (char *)units + (piece.length << wide);
  }
  return result;
}
