#include "builtins/iterator/helper.h"

static const ObjectClass helper_class = {CLASS_LAYOUT("Iterator Helper", Helper, keys)};

static Object *helper_prototype;

Helper *helper_new(const HelperKind *kind) {
  Helper *helper = object_new_of_class(&helper_class, helper_prototype);
  helper->kind = kind;
  return helper;
}

Value helper_close_sources(Helper *helper, Value completion) {
  if (!is_hole(helper->inner.iterator))
    completion = iterator_close(helper->inner.iterator, completion);
  return is_hole(helper->source.iterator) ? completion
                                          : iterator_close(helper->source.iterator, completion);
}

static Value throw_running(void) { return throw_type_error("Generator is already running"); }

BUILTIN(helper_next) {
  Helper *helper = THIS(Helper, &helper_class);
  if (helper->is_running) return throw_running();
  if (helper->is_done) return step_result(VALUE_HOLE, new_target);
  helper->is_running = helper->has_started = true;
  heap_write_barrier(helper); // lasts for as long as this frame holds it
  Value value = helper->kind->step(helper);
  helper->is_running = false;
  helper->is_done = is_hole(value) || is_exception(value);
  return step_result(TRY(value), new_target);
}

BUILTIN(helper_return) {
  Helper *helper = THIS(Helper, &helper_class);
  if (helper->is_running) return throw_running();
  if (helper->is_done) return step_result(VALUE_HOLE, new_target);
  helper->is_done = true;
  helper->is_running = helper->has_started;
  Value completion = helper->kind->close(helper, VALUE_HOLE);
  helper->is_running = false;
  return step_result(TRY(completion), new_target);
}

void helper_install(void) {
  static const Member methods[] = {ITERATOR_NEXT(helper_next, 0),
                                   METHOD("return", helper_return, 0),
                                   TAG("Iterator Helper"),
                                   {0}};
  builtin_add_members(builtin_new_prototype(&helper_prototype, vm.intrinsics.iterator_prototype),
                      "Iterator Helper", methods);
}

Value iterator_open_direct(Value iterator, IteratorRecord *record) {
  if (!is_object(iterator)) return throw_type_error("%s is not an iterator", describe(iterator));
  *record = (IteratorRecord){iterator, TRY(value_get(iterator, KEY("next")))};
  return iterator;
}

Value iterator_open_flattenable(Value value, IteratorRecord *record) {
  Value method =
      is_object(value) ? TRY(value_get_method(value, SYMBOL(iterator))) : VALUE_UNDEFINED;
  return iterator_open_direct(is_undefined(method) ? value : TRY(call(method, value, 0, NULL)),
                              record);
}

Value iterator_skip(const IteratorRecord *record) {
  Value result = TRY(call(record->next, record->iterator, 0, NULL));
  if (!is_object(result))
    return throw_type_error("Iterator result %s is not an object", describe(result));
  return value_from_bool(!to_boolean(TRY(value_get(result, KEY("done")))));
}
