#include "runtime/iterator.h"

#include "object/array.h"
#include "runtime/call.h"
#include "runtime/convert.h"
#include "runtime/inline_cache.h"
#include "runtime/property.h"

Value iterator_open_with(Value iterable, Value method, IteratorRecord *record) {
  record->iterator = TRY(call(method, iterable, 0, NULL));
  if (!is_object(record->iterator))
    return throw_type_error("Result of the Symbol.iterator method is not an object");
  record->next = TRY(load_megamorphic(record->iterator, KEY("next")));
  return record->iterator;
}

Value iterator_open(Value iterable, IteratorRecord *record) {
  Value method =
      is_nullish(iterable) ? iterable : TRY(load_megamorphic(iterable, SYMBOL(iterator)));
  if (!is_callable(method)) return throw_type_error("%s is not iterable", describe(iterable));
  return iterator_open_with(iterable, method, record);
}

static Value throw_bad_result(Value result) {
  return throw_type_error("Iterator result %s is not an object", describe(result));
}

static Value take_bare_step(Function *next, Value iterator) {
  TRY(check_stack());
  Value step = next->shared->entry(next, iterator, 0, NULL, WANTS_BARE_STEP);
  return is_same(step, BARE_STEP_DONE) ? VALUE_HOLE : step;
}

Value iterator_next_value(const IteratorRecord *record) {
  if (is_function(record->next) && as_function(record->next)->shared->flags & FUNCTION_STEPS)
    return take_bare_step(as_function(record->next), record->iterator);
  Value result = TRY(call(record->next, record->iterator, 0, NULL));
  if (!is_object(result)) return throw_bad_result(result);
  if (shape_of(as_cell(result)) == vm.iterator_result_shape) {
    const Value *slots = object_inline_slots(as_object(result));
    return to_boolean(slots[1]) ? VALUE_HOLE : slots[0];
  }
  if (to_boolean(TRY(load_megamorphic(result, KEY("done"))))) return VALUE_HOLE;
  return load_megamorphic(result, KEY("value"));
}

static Value call_return(Value iterator) {
  Value method = TRY(value_get_method(iterator, KEY("return")));
  if (is_undefined(method)) return method;
  Value result = TRY(call(method, iterator, 0, NULL));
  return is_object(result) ? result : throw_bad_result(result);
}

Value iterator_close(Value iterator, Value completion) {
  if (!is_exception(completion)) return (TRY(call_return(iterator)), completion);
  Value thrown = take_exception();
  call_return(iterator); // the first exception wins
  return throw_value(thrown);
}

Value iterator_result(Value value, bool done) {
  Object *result = object_allocate(vm.iterator_result_shape);
  object_inline_slots(result)[0] = value;
  object_inline_slots(result)[1] = value_from_bool(done);
  return value_of(result);
}

static bool iterators_are_untouched(void) {
  Object *iterators = vm.intrinsics.array_iterator_prototype;
  if (!is_same(object_constant(vm.intrinsics.array_prototype, SYMBOL(iterator)),
               INTRINSIC_VALUE(array_values)) ||
      !is_same(object_constant(iterators, KEY("next")), INTRINSIC_VALUE(array_iterator_next)))
    return false;
  for (Object *link = iterators; link; link = shape_of(link)->prototype)
    if (shape_intercepts(shape_of(link), KEY("return")) ||
        object_find(link, KEY("return")) != SLOT_NONE)
      return false;
  return true;
}

Watch *array_iteration_watch(void) {
  static Watch *watch;
  if (LIKELY(watch && watch->valid)) return watch;
  if (!iterators_are_untouched()) return NULL;
  if (!watch) heap_add_roots(&watch, sizeof watch);
  watch = watch_new();
  watch_add_dependent(object_watch(vm.intrinsics.array_prototype), watch);
  watch_add_dependent(object_watch(vm.intrinsics.array_iterator_prototype), watch);
  return watch;
}

bool array_has_plain_iterator(Value value) {
  return is_cell(value) && shape_of(as_cell(value)) == vm.array_shape && array_iteration_watch();
}

bool array_iterates_plainly(Value value) {
  return array_has_plain_iterator(value) && array_is_fast(value);
}

static Value visit_elements(Array *array, Value (*visit)(Value value, void *data), void *data) {
  for (uint32_t i = 0; i < array->length; i++) {
    Value element = object_element(&array->object, i);
    TRY(visit(is_hole(element) ? TRY(object_get(&array->object, key_from_index(i))) : element,
              data));
  }
  return VALUE_UNDEFINED;
}

Value iterate(Value iterable, Value (*visit)(Value value, void *data), void *data) {
  if (array_has_plain_iterator(iterable)) return visit_elements(as_array(iterable), visit, data);
  IteratorRecord record;
  TRY(iterator_open(iterable, &record));
  for (Value value; !is_hole(value = TRY(iterator_next_value(&record)));)
    if (is_exception(visit(value, data))) return iterator_close(record.iterator, VALUE_EXCEPTION);
  return VALUE_UNDEFINED;
}

static Value push_to_list(Value value, void *data) {
  ValueList *list = data;
  if (list->count >= VALUE_ARRAY_MAX_CAPACITY) return throw_range_error("Invalid array length");
  value_list_push(list, value);
  return VALUE_UNDEFINED;
}

Value iterate_to_list(Value iterable, ValueList *list) {
  if (!array_iterates_plainly(iterable)) return iterate(iterable, push_to_list, list);
  const Array *array = as_array(iterable);
  if (!list->count) list->storage = value_array_new(array->length);
  for (uint32_t i = 0; i < array->length; i++) {
    Value element = array->object.elements->items[i];
    value_list_push(list, is_hole(element) ? VALUE_UNDEFINED : element);
  }
  return VALUE_UNDEFINED;
}
