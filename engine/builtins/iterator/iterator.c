// The Iterator global, and the methods that consume an iterator.
#include "builtins/install.h"
#include "builtins/iterator/helper.h"

static struct { Object *constructor, *wrapper_prototype; } roots;

BUILTIN(iterator_construct) {
  TRY(require_new(callee, new_target));
  if (as_function(new_target) == callee)
    return throw_type_error("Abstract class Iterator not directly constructable");
  return object_from_constructor(new_target, &plain_class, vm.intrinsics.iterator_prototype);
}

// Iterator.from

typedef struct {
  Object object;
  IteratorRecord inner;
} IteratorWrapper;

static const ObjectClass iterator_wrapper_class = {
    CLASS_LAYOUT("Iterator", IteratorWrapper, inner.next)};

BUILTIN(iterator_from) {
  IteratorRecord record;
  TRY(is_string(ARG(0)) ? iterator_open(argv[0], &record)
                        : iterator_open_flattenable(ARG(0), &record));
  if (TRY_BOOL(has_in_prototype_chain(record.iterator, vm.intrinsics.iterator_prototype)))
    return record.iterator;
  IteratorWrapper *wrapper = object_new_of_class(&iterator_wrapper_class, roots.wrapper_prototype);
  wrapper->inner = record;
  return value_of(wrapper);
}

BUILTIN(wrapper_next) {
  const IteratorWrapper *wrapper = THIS(IteratorWrapper, &iterator_wrapper_class);
  return call(wrapper->inner.next, wrapper->inner.iterator, 0, NULL);
}

BUILTIN(wrapper_return) {
  Value iterator = THIS(IteratorWrapper, &iterator_wrapper_class)->inner.iterator;
  Value method = TRY(value_get_method(iterator, KEY("return")));
  return is_undefined(method) ? iterator_result(VALUE_UNDEFINED, true)
                              : call(method, iterator, 0, NULL);
}

// Consuming

enum { FOR_EACH, SOME, EVERY, FIND };

BUILTIN(iterator_visit) {
  if (!is_object(this)) return throw_non_object(callee);
  Value callback = OR_CLOSE(this, require_callable(ARG(0))), value;
  IteratorRecord record;
  TRY(iterator_open_direct(this, &record));
  for (int64_t index = 0; !is_hole(value = TRY(iterator_next_value(&record))); index++) {
    bool answer = to_boolean(
        OR_CLOSE(this, call(callback, VALUE_UNDEFINED, ARGUMENTS(value, value_from_int64(index)))));
    if (VARIANT != FOR_EACH && answer == (VARIANT != EVERY))
      return iterator_close(this, VARIANT == FIND ? value : value_from_bool(answer));
  }
  return VARIANT == SOME || VARIANT == EVERY ? value_from_bool(VARIANT == EVERY) : VALUE_UNDEFINED;
}

BUILTIN(iterator_reduce) {
  if (!is_object(this)) return throw_non_object(callee);
  Value callback = OR_CLOSE(this, require_callable(ARG(0))),
        total = argc > 1 ? argv[1] : VALUE_HOLE, value;
  IteratorRecord record;
  TRY(iterator_open_direct(this, &record));
  for (int64_t index = 0; !is_hole(value = TRY(iterator_next_value(&record))); index++)
    total = is_hole(total) ? value
                           : OR_CLOSE(this, call(callback, VALUE_UNDEFINED,
                                                 ARGUMENTS(total, value, value_from_int64(index))));
  return is_hole(total) ? throw_type_error("Reduce of a done iterator with no initial value")
                        : total;
}

BUILTIN(iterator_to_array) {
  IteratorRecord record;
  TRY(iterator_open_direct(this, &record));
  Array *array = array_new(0);
  for (Value value; !is_hole(value = TRY(iterator_next_value(&record)));)
    array_append(array, value);
  return value_of(array);
}

static Value to_skip_count(Value value) {
  if (is_undefined(value)) return value_from_int32(0);
  double count = is_number(value) ? as_number(value) : NAN;
  if (count != trunc(count)) return throw_type_error("%s is not an integer", describe(value));
  if (count >= 0 && (count <= NUMBER_MAX_SAFE_INTEGER || isinf(count))) return value;
  return throw_range_error("%s is not a valid count", describe(value));
}

BUILTIN(iterator_includes) {
  if (!is_object(this)) return throw_non_object(callee);
  double to_skip = as_number(OR_CLOSE(this, to_skip_count(ARG(1))));
  IteratorRecord record;
  TRY(iterator_open_direct(this, &record));
  for (Value value; !is_hole(value = TRY(iterator_next_value(&record)));)
    if (to_skip-- <= 0 && same_value_zero(value, ARG(0))) return iterator_close(this, VALUE_TRUE);
  return VALUE_FALSE;
}

BUILTIN(iterator_dispose) {
  Value method = TRY(value_get_method(this, KEY("return")));
  if (!is_undefined(method)) TRY(call(method, this, 0, NULL));
  return VALUE_UNDEFINED;
}

// `constructor` and the tag are accessors that act as inherited data, even if the prototype is
// frozen.

enum { CONSTRUCTOR, STRING_TAG };

BUILTIN(inherited_get) {
  return VARIANT == CONSTRUCTOR ? value_of(roots.constructor) : STRING("Iterator");
}

BUILTIN(inherited_set) {
  Object *object = OBJECT_ARGUMENT(this);
  Key key = VARIANT == CONSTRUCTOR ? KEY("constructor") : SYMBOL(to_string_tag);
  if (object == vm.intrinsics.iterator_prototype)
    return throw_type_error("Cannot assign to read only property '%s' of Iterator.prototype",
                            describe_key(key));
  TRY((TRY_BOOL(object_has_own(object, key)) ? object_set : object_create_data)(object, key,
                                                                                ARG(0)));
  return VALUE_UNDEFINED;
}

static const Member methods[] = {
    ACCESSOR_VARIANT("constructor", inherited_get, inherited_set, CONSTRUCTOR),
    ACCESSOR_VARIANT("@@toStringTag", inherited_get, inherited_set, STRING_TAG),
    METHOD("reduce", iterator_reduce, 1),
    METHOD("toArray", iterator_to_array, 0),
    METHOD_VARIANT("forEach", iterator_visit, 1, FOR_EACH),
    METHOD_VARIANT("some", iterator_visit, 1, SOME),
    METHOD_VARIANT("every", iterator_visit, 1, EVERY),
    METHOD_VARIANT("find", iterator_visit, 1, FIND),
    METHOD("includes", iterator_includes, 1),
    METHOD("@@iterator", builtin_return_this, 0),
    METHOD("@@dispose", iterator_dispose, 0),
    {0},
};

void iterator_install(void) {
  static const Member statics[] = {METHOD("from", iterator_from, 1), {0}};
  static const Member wrapper_methods[] = {
      METHOD("next", wrapper_next, 0), METHOD("return", wrapper_return, 0), {0}};
  Object *prototype = vm.intrinsics.iterator_prototype;
  ConstructorSpec spec = {"Iterator", iterator_construct, 0, .statics = statics,
                          .methods = methods};
  heap_add_roots(&roots, sizeof roots);
  roots.constructor = &builtin_add_constructor(&spec, prototype)->object;
  builtin_add_members(roots.constructor, "Iterator", iterator_combiners);
  builtin_add_members(prototype, "Iterator.prototype", iterator_adapters);
  builtin_add_members(builtin_new_prototype(&roots.wrapper_prototype, prototype),
                      "Iterator Wrapper", wrapper_methods);
  helper_install();
}
