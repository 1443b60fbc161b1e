// The members of Function.prototype, and bound functions.
#include "builtins/install.h"
#include "builtins/support.h"
#include "runtime/bound_function.h"

enum { FEW_ARGUMENTS = 16 };

static Value throw_not_a_function(const Function *method, Value this) {
  return throw_type_error("Function.prototype.%s was called on %s, which is not a function",
                          string_to_utf8(method->shared->name, NULL), describe(this));
}

BUILTIN(function_call) {
  if (!is_callable(this)) return throw_not_a_function(callee, this);
  return argc ? call(this, argv[0], argc - 1, argv + 1) : call(this, VALUE_UNDEFINED, 0, argv);
}

BUILTIN(function_apply) {
  if (!is_callable(this)) return throw_not_a_function(callee, this);
  if (is_nullish(ARG(1))) return call(this, ARG(0), 0, argv);
  return call_with_array_like(this, argv[0], argv[1]);
}

// Bound functions

static Value call_target(const Function *callee, uint32_t argc, Value *argv, Value new_target) {
  Value target = CAPTURED(BOUND_TARGET);
  if (is_undefined(new_target)) return call(target, CAPTURED(BOUND_THIS), argc, argv);
  return construct(target, argc, argv, as_function(new_target) == callee ? target : new_target);
}

BUILTIN(call_bound) {
  const ValueArray *bound = as_pointer(CAPTURED(BOUND_ARGUMENTS));
  if (!bound->capacity) return call_target(callee, argc, argv, new_target);
  uint32_t count = bound->capacity + argc;
  if (count > MAX_ARGUMENTS) return throw_stack_overflow();
  Value few[FEW_ARGUMENTS], *all = count <= FEW_ARGUMENTS ? few : value_array_new(count)->items;
  for (uint32_t i = 0; i < count; i++)
    all[i] = i < bound->capacity ? bound->items[i] : argv[i - bound->capacity];
  return call_target(callee, count, all, new_target);
}

// Asking a function whose properties are not made yet would make them.
static bool is_untouched_function(const Object *target) {
  return shape_of(target)->flags & SHAPE_LAZY;
}

static Value target_length(Object *target) {
  if (is_untouched_function(target)) return value_from_int64(((Function *)target)->shared->length);
  Value length = TRY_BOOL(object_has_own(target, KEY("length")))
                     ? TRY(object_get(target, KEY("length")))
                     : VALUE_UNDEFINED;
  return value_from_number(is_number(length) ? number_to_integer(as_number(length)) : 0);
}

static Value bound_name(Object *target) {
  Value name = is_untouched_function(target) ? value_of(((Function *)target)->shared->name)
                                             : TRY(object_get(target, KEY("name")));
  return string_concat(as_string(STRING("bound ")),
                       is_string(name) ? as_string(name) : vm.empty_string);
}

BUILTIN(function_bind) {
  if (!is_callable(this)) return throw_type_error("Bind must be called on a function");
  Object *target = as_object(this);
  Value prototype = TRY(object_get_prototype(target));
  ValueArray *arguments = value_array_new(argc ? argc - 1 : 0);
  for (uint32_t i = 1; i < argc; i++) arguments->items[i - 1] = argv[i];
  double length = fmax(as_number(TRY(target_length(target))) - arguments->capacity, 0);
  String *name = as_string(TRY(bound_name(target)));
  uint32_t flags = FUNCTION_BOUND | (is_constructor(this) ? FUNCTION_CONSTRUCTOR : 0);
  Function *bound =
      native_new(call_bound, name, (uint32_t)fmin(length, UINT32_MAX), flags, BOUND_SLOT_COUNT);
  bound->context->slots[BOUND_TARGET] = this;
  bound->context->slots[BOUND_THIS] = ARG(0);
  bound->context->slots[BOUND_ARGUMENTS] = value_of(arguments);
  heap_write_barrier(bound->context);
  if (length > UINT32_MAX)
    object_put(&bound->object, KEY("length"), value_from_number(length), PROPERTY_CONFIGURABLE);
  if (as_object(prototype) != vm.intrinsics.function_prototype)
    object_change_prototype(&bound->object, PROTOTYPE_ARGUMENT(prototype));
  return value_of(bound);
}

// The rest

// The text must parse as a function's head, which `bound f` and RegExp's `get $&` would not.
static bool has_printable_name(const SharedFunction *shared) {
  return !(shared->flags & FUNCTION_BOUND) && !strpbrk(string_to_utf8(shared->name, NULL), "&+`'");
}

BUILTIN(function_to_string) {
  if (!is_callable(this))
    return throw_type_error("Function.prototype.toString requires that 'this' be a Function");
  const SharedFunction *shared = is_function(this) ? as_function(this)->shared : NULL;
  if (shared && shared->script)
    return value_of(string_slice(shared->script->source, shared->start, shared->end));
  StringBuilder text = {0};
  string_builder_add_ascii(&text, "function ");
  if (shared && has_printable_name(shared)) string_builder_add(&text, shared->name);
  string_builder_add_ascii(&text, "() { [native code] }");
  return string_builder_result(&text);
}

BUILTIN(function_has_instance) { return ordinary_has_instance(this, ARG(0)); }

// Sloppy functions answer null to `caller` and `arguments`, which old code still asks for.
BUILTIN(throw_restricted_property) {
  uint32_t kind = is_function(this) ? as_function(this)->shared->flags : 0;
  if ((kind & (FUNCTION_STRICT | FUNCTION_CONSTRUCTOR)) == FUNCTION_CONSTRUCTOR) return VALUE_NULL;
  return throw_type_error("'caller', 'callee', and 'arguments' properties may not be accessed on "
                          "strict mode functions or the arguments objects for calls to them");
}

static void add_restricted_properties(Object *prototype) {
  Object *thrower = &native_new(throw_restricted_property, NULL, 0, 0, 0)->object;
  function_materialize((Function *)thrower);
  object_forbid_extension(thrower);
  object_clear_attributes(thrower, PROPERTY_CONFIGURABLE);
  vm.intrinsics.throw_type_error = thrower;
  Value accessor = value_of(accessor_new(value_of(thrower), value_of(thrower)));
  object_put(prototype, KEY("arguments"), accessor, PROPERTY_ACCESSOR | PROPERTY_CONFIGURABLE);
  object_put(prototype, KEY("caller"), accessor, PROPERTY_ACCESSOR | PROPERTY_CONFIGURABLE);
}

static const Member methods[] = {
    METHOD("apply", function_apply, 2),
    METHOD("bind", function_bind, 1),
    METHOD("call", function_call, 1),
    METHOD("toString", function_to_string, 0),
    METHOD("@@hasInstance", function_has_instance, 1),
    {0},
};

void function_prototype_install(void) {
  Object *prototype = vm.intrinsics.function_prototype;
  function_materialize((Function *)prototype);
  add_restricted_properties(prototype);
  builtin_add_members(prototype, "Function.prototype", methods);
  vm.intrinsics.function_has_instance = installed(prototype, SYMBOL(has_instance));
  object_put(prototype, SYMBOL(has_instance), INTRINSIC_VALUE(function_has_instance), 0);
}
