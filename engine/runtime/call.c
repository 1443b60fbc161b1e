#include "runtime/call.h"

#include "runtime/property.h"

static Value call_proxy(Value callee, Value this, uint32_t argc, Value *argv, Value new_target) {
  return shape_of(as_cell(callee))->class->call(as_object(callee), this, argc, argv, new_target);
}

Value require_callable(Value value) {
  return is_callable(value) ? value : throw_type_error("%s is not a function", describe(value));
}

Value call(Value callee, Value this, uint32_t argc, Value *argv) {
  TRY(check_stack());
  if (LIKELY(is_function(callee)))
    return as_function(callee)->shared->entry(as_function(callee), this, argc, argv,
                                              VALUE_UNDEFINED);
  return call_proxy(TRY(require_callable(callee)), this, argc, argv, VALUE_UNDEFINED);
}

Value call_from_code(Value callee, Value this, uint32_t argc, Value *argv) {
  if (is_callable(callee)) return call(callee, this, argc, argv);
  return throw_type_error("%s is not a function", describe_callee(callee));
}

Value construct_receiver(Value new_target) {
  Shape *shape = is_function(new_target) ? function_instance_shape(as_function(new_target)) : NULL;
  if (!shape)
    return object_from_constructor(new_target, &plain_class, vm.intrinsics.object_prototype);
  if (UNLIKELY(shape->constructions_left)) {
    if (shape->constructions_left == 1)
      shape_finish_sizing(shape);
    else
      shape->constructions_left--;
  }
  return value_of(object_allocate(shape));
}

Value construct(Value callee, uint32_t argc, Value *argv, Value new_target) {
  if (!is_constructor(callee))
    return throw_type_error("%s is not a constructor", describe_constructor(callee));
  TRY(check_stack());
  if (!is_function(callee)) return call_proxy(callee, VALUE_UNDEFINED, argc, argv, new_target);
  Function *function = as_function(callee);
  uint32_t flags = function->shared->flags;
  if (flags & (FUNCTION_NATIVE | FUNCTION_DERIVED))
    return function->shared->entry(function, flags & FUNCTION_NATIVE ? VALUE_UNDEFINED : VALUE_HOLE,
                                   argc, argv, new_target);
  Value receiver = TRY(construct_receiver(new_target));
  Value result = TRY(function->shared->entry(function, receiver, argc, argv, new_target));
  return is_object(result) ? result : receiver;
}

enum { FEW_ARGUMENTS = 16 };

// Most lists are short arrays without holes, which are copied to the stack.
typedef struct {
  Value few[FEW_ARGUMENTS], *items;
  uint32_t count;
} ArgumentList;

static bool copy_dense(ArgumentList *list, Value array_like) {
  if (!is_array(array_like) || as_array(array_like)->length > FEW_ARGUMENTS - list->count)
    return false;
  const Array *array = as_array(array_like);
  for (uint32_t i = 0; i < array->length; i++)
    if (is_hole(list->few[list->count + i] = object_element(&array->object, i))) return false;
  list->count += array->length;
  return true;
}

// The list is `leading`, and then the elements of `array_like`.
static Value gather_arguments(ArgumentList *list, uint32_t count, const Value *leading,
                              Value array_like) {
  list->items = list->few;
  for (list->count = 0; list->count < MIN(count, FEW_ARGUMENTS); list->count++)
    list->few[list->count] = leading[list->count];
  if (count <= FEW_ARGUMENTS && copy_dense(list, array_like)) return VALUE_UNDEFINED;
  ValueList many = {0};
  for (uint32_t i = 0; i < count; i++) value_list_push(&many, leading[i]);
  TRY(list_from_array_like(array_like, &many));
  list->items = value_list_items(&many);
  list->count = (uint32_t)many.count;
  return VALUE_UNDEFINED;
}

Value call_with_array_like(Value callee, Value this, Value arguments) {
  ArgumentList list;
  TRY(gather_arguments(&list, 0, NULL, arguments));
  return call(callee, this, list.count, list.items);
}

Value call_with_spread(Value callee, Value this, uint32_t argc, Value *argv) {
  ArgumentList list;
  TRY(gather_arguments(&list, argc - 1, argv, argv[argc - 1]));
  return call_from_code(callee, this, list.count, list.items);
}

Value construct_with_spread(Value callee, uint32_t argc, Value *argv, Value new_target) {
  ArgumentList list;
  TRY(gather_arguments(&list, argc - 1, argv, argv[argc - 1]));
  return construct(callee, list.count, list.items, new_target);
}

Value invoke(Value this, Key key, uint32_t argc, Value *argv) {
  Value method = TRY(value_get(this, key));
  if (!is_callable(method))
    return throw_type_error("%s.%s is not a function", describe(this), describe_key(key));
  return call(method, this, argc, argv);
}

Value prototype_from_constructor(Value new_target, Object *fallback) {
  if (is_undefined(new_target)) return value_of(fallback);
  Value prototype = TRY(object_get(as_object(new_target), KEY("prototype")));
  if (is_object(prototype)) return prototype;
  TRY(is_array_or_its_proxy(new_target)); // throws for a revoked proxy, which has no realm
  return value_of(fallback);
}

Value object_from_constructor(Value new_target, const ObjectClass *class, Object *fallback) {
  Object *prototype = as_object(TRY(prototype_from_constructor(new_target, fallback)));
  return value_of(object_new_of_class(class, prototype));
}

Value species_constructor(Object *object, Object *fallback) {
  Value constructor = TRY(object_get(object, KEY("constructor")));
  if (is_undefined(constructor)) return value_of(fallback);
  if (!is_object(constructor))
    return throw_type_error("The .constructor property is not an object");
  Value species = TRY(object_get(as_object(constructor), SYMBOL(species)));
  if (is_nullish(species)) return value_of(fallback);
  if (is_constructor(species)) return species;
  return throw_type_error("object.constructor[Symbol.species] is not a constructor");
}
