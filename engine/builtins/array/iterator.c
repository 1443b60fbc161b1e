#include "builtins/array/iterator.h"

#include "builtins/array/elements.h"

const ObjectClass array_iterator_class = {CLASS_LAYOUT("Array Iterator", ArrayIterator, target)};

static Shape *iterator_shape;

BUILTIN(make_iterator) {
  if (VARIANT & ON_TYPED_ARRAY) TRY(typed_array_validate(callee, this));
  Object *target = TRY_OBJECT(this);
  ArrayIterator *iterator = object_allocate(iterator_shape);
  iterator->target = target;
  iterator->kind = KIND_VARIANT;
  return value_of(iterator);
}

// The hole when done.
static Value array_iterator_step(const Function *callee, ArrayIterator *iterator) {
  Object *target = iterator->target;
  if (!target) return VALUE_HOLE;
  int64_t index = iterator->index;
  int64_t length = target->cell.kind == CELL_ARRAY ? ((Array *)target)->length
                   : target->cell.kind == CELL_TYPED_ARRAY
                       ? TRY_INT64(typed_array_validate(callee, value_of(target)))
                       : TRY_INT64(length_of_array_like(target));
  if (index >= length) {
    iterator->target = NULL;
    return VALUE_HOLE;
  }
  iterator->index = index + 1;
  if (iterator->kind == ITERATE_KEYS) return value_from_int64(index);
  Value element = TRY(element_get(target, index));
  return iterator->kind == ITERATE_VALUES ? element : entry_new(value_from_int64(index), element);
}

BUILTIN(array_iterator_next) {
  return step_result(TRY(array_iterator_step(callee, THIS(ArrayIterator, &array_iterator_class))),
                     new_target);
}

#define ITERATOR_MAKERS(on)                                                                        \
  METHOD_VARIANT("entries", make_iterator, 0, on | ITERATE_ENTRIES),                               \
      METHOD_VARIANT("keys", make_iterator, 0, on | ITERATE_KEYS),                                 \
      METHOD_VARIANT("values", make_iterator, 0, on | ITERATE_VALUES),                             \
      ALIAS("@@iterator", "values")

const Member array_iterator_makers[] = {ITERATOR_MAKERS(0), {0}};
const Member typed_array_iterator_makers[] = {ITERATOR_MAKERS(ON_TYPED_ARRAY), {0}};

void array_iterator_install(void) {
  static const Member methods[] = {
      ITERATOR_NEXT(array_iterator_next, 0), TAG("Array Iterator"), {0}};
  Object *prototype = vm.intrinsics.array_iterator_prototype;
  builtin_add_members(prototype, "Array Iterator", methods);
  vm.intrinsics.array_iterator_next = installed(prototype, KEY("next"));
  heap_add_roots(&iterator_shape, sizeof iterator_shape);
  iterator_shape = shape_root(&array_iterator_class, prototype, 0);
}
