#include "runtime/for_in.h"

#include "runtime/convert.h"
#include "runtime/property.h"

static bool lists_its_shape_alone(const Object *object) {
  const Shape *shape = shape_of(object);
  if (shape->flags & (SHAPE_EXOTIC | SHAPE_HAS_INDEX_KEYS) || object->elements->capacity)
    return false;
  for (Object *link = shape->prototype; link; link = shape_of(link)->prototype)
    if (shape_of(link)->flags & SHAPE_HAS_INDEX_KEYS ||
        shape_enumerable_names(shape_of(link))->capacity)
      return false;
  return true;
}

static Value is_shadowed(const ValueList *heirs, Key key) {
  for (size_t i = 0; i < heirs->count; i++)
    if (TRY_BOOL(object_has_own(as_object(heirs->storage->items[i]), key))) return VALUE_TRUE;
  return VALUE_FALSE;
}

static Value collect_names(Object *object, ValueList *names) {
  enum { LONGEST_CHAIN = 100000 }; // proxies can make one without end
  ValueList heirs = {0};
  for (Value link = value_of(object); !is_null(link);
       link = TRY(object_get_prototype(as_object(link)))) {
    if (heirs.count > LONGEST_CHAIN) return throw_stack_overflow();
    ValueList own = {0};
    TRY(enumerable_own_names(as_object(link), &own));
    if (!heirs.count) *names = own;
    for (size_t i = 0; heirs.count && i < own.count; i++)
      if (!TRY_BOOL(is_shadowed(&heirs, TRY_KEY(own.storage->items[i]))))
        value_list_push(names, own.storage->items[i]);
    value_list_push(&heirs, link);
  }
  return VALUE_UNDEFINED;
}

Value for_in_prepare(Object *object, Value state[3]) {
  ValueList names = {0};
  Value expected_shape = VALUE_UNDEFINED;
  if (lists_its_shape_alone(object)) {
    Shape *shape = shape_of(object);
    shape_note_cached(shape);
    expected_shape = value_of(shape);
    names.storage = shape_enumerable_names(shape);
    names.count = names.storage->capacity;
  } else {
    TRY(collect_names(object, &names));
    names.storage = names.count ? value_array_resized(names.storage, (uint32_t)names.count)
                                : &empty_value_array;
  }
  state[0] = expected_shape;
  state[1] = value_of(names.storage);
  state[2] = value_from_int32((int32_t)names.count);
  return VALUE_UNDEFINED;
}

Value for_in_filter(Object *object, Value key) {
  if (is_proxy(value_of(object))) return key; // its traps have had their say
  return TRY_BOOL(object_has(object, TRY_KEY(key))) ? key : VALUE_UNDEFINED;
}
