// See literal.h. A literal is built from its description when it first runs. Only one that runs
// again gets a boilerplate, since most run once.
#include "language/literal.h"

#include "language/program.h"
#include "object/array.h"
#include "runtime/regexp_object.h"

// What a site holds until it has a boilerplate. It starts as the hole.
#define SITE_RAN_ONCE VALUE_TRUE
#define SITE_CANNOT_SHARE VALUE_FALSE

// ---- Building

static Value build(const Constant *description);

static Value build_array(const Constant *items, uint32_t count) {
  Array *array = array_new(count);
  for (uint32_t i = 0; i < count; i++)
    value_array_set(array->object.elements, i, build(&items[i]));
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

static inline bool is_nested(Value value) { return !is_hole(value) && is_object(value); }

static bool can_share_shapes(const Object *object);

static bool all_can_share_shapes(const Value *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (is_nested(values[i]) && !can_share_shapes(as_object(values[i]))) return false;
  return true;
}

static bool can_share_shapes(const Object *object) {
  const Shape *shape = shape_of(object);
  return !(shape->flags & SHAPE_UNIQUE) &&
         all_can_share_shapes(object_inline_slots(object), shape->inline_capacity) &&
         all_can_share_shapes(object->slots->items, object->slots->capacity) &&
         all_can_share_shapes(object->elements->items, object->elements->capacity);
}

ALWAYS_INLINE void copy_values(Value *to, const Value *from, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    to[i] = UNLIKELY(is_nested(from[i])) ? literal_copy(as_object(from[i])) : from[i];
}

ALWAYS_INLINE ValueArray *copy_storage(const ValueArray *storage) {
  ValueArray *copy = value_array_new(storage->capacity);
  copy_values(copy->items, storage->items, storage->capacity);
  return copy;
}

Value literal_copy(const Object *boilerplate) {
  const Shape *shape = shape_of(boilerplate);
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
  if (is_hole(state) || is_same(state, SITE_RAN_ONCE)) {
    state = build(&shared->bytecode->constants[constant]);
    if (!can_share_shapes(as_object(state))) state = SITE_CANNOT_SHARE;
    value_array_set(shared->literals, site, state);
  }
  return is_cell(state) ? as_object(state) : NULL;
}

static NOINLINE Value create_slowly(SharedFunction *shared, uint32_t constant, uint32_t site) {
  Value *state = &shared->literals->items[site];
  const Object *boilerplate = is_hole(*state) ? NULL : literal_boilerplate(shared, constant, site);
  if (is_hole(*state)) *state = SITE_RAN_ONCE;
  return boilerplate ? literal_copy(boilerplate) : build(&shared->bytecode->constants[constant]);
}

Value literal_create(SharedFunction *shared, uint32_t constant, uint32_t site) {
  Value state = shared->literals->items[site];
  return LIKELY(!is_hole(state) && is_cell(state)) ? literal_copy(as_object(state))
                                                   : create_slowly(shared, constant, site);
}

Value literal_create_regexp(SharedFunction *shared, uint32_t constant, uint32_t site,
                            uint32_t flags) {
  if (is_hole(shared->literals->items[site])) {
    String *source = as_string(shared->constants->items[constant]);
    value_array_set(shared->literals, site, TRY(regexp_code_for(source, (RegExpFlags)flags)));
  }
  return value_of(regexp_new(as_pointer(shared->literals->items[site])));
}
