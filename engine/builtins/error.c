// Error and its kinds.
#include "builtins/install.h"
#include "builtins/support.h"

enum { DEFAULT_STACK_TRACE_LIMIT = 10 };

static FunctionEntry error_construct, aggregate_error_construct, suppressed_error_construct;

// A constructor's variant is its index here.
static const struct {
  const char *name;
  Object **prototype;
  FunctionEntry *entry;
  uint8_t length;
} kinds[] = {
    {"Error", &vm.intrinsics.error_prototype, error_construct, 1},
    {"EvalError", &vm.intrinsics.eval_error_prototype, error_construct, 1},
    {"RangeError", &vm.intrinsics.range_error_prototype, error_construct, 1},
    {"ReferenceError", &vm.intrinsics.reference_error_prototype, error_construct, 1},
    {"SyntaxError", &vm.intrinsics.syntax_error_prototype, error_construct, 1},
    {"TypeError", &vm.intrinsics.type_error_prototype, error_construct, 1},
    {"URIError", &vm.intrinsics.uri_error_prototype, error_construct, 1},
    {"AggregateError", &vm.intrinsics.aggregate_error_prototype, aggregate_error_construct, 2},
    {"SuppressedError", &vm.intrinsics.suppressed_error_prototype, suppressed_error_construct, 3},
};

// The constructors of a subclass are left out of the stack.
static Value make_error(const Function *callee, Value new_target, Value message, Value options) {
  Object *error =
      as_object(TRY(object_from_constructor(new_target, &error_class, *kinds[VARIANT].prototype)));
  String *text = is_undefined(message) ? NULL : TRY_STRING(message);
  error_attach_stack(error, as_function(new_target) == callee ? VALUE_UNDEFINED : new_target);
  if (text) object_put(error, KEY("message"), value_of(text), PROPERTY_HIDDEN);
  if (is_object(options) && TRY_BOOL(object_has(as_object(options), KEY("cause"))))
    object_put(error, KEY("cause"), TRY(object_get(as_object(options), KEY("cause"))),
               PROPERTY_HIDDEN);
  return value_of(error);
}

BUILTIN(error_construct) { return make_error(callee, new_target, ARG(0), ARG(1)); }

BUILTIN(aggregate_error_construct) {
  Value error = TRY(make_error(callee, new_target, ARG(1), ARG(2)));
  ValueList errors = {0};
  TRY(iterate_to_list(ARG(0), &errors));
  object_put(as_object(error), KEY("errors"), value_of(array_from_list(&errors)), PROPERTY_HIDDEN);
  return error;
}

BUILTIN(suppressed_error_construct) {
  Value error = TRY(make_error(callee, new_target, ARG(2), VALUE_UNDEFINED));
  object_put(as_object(error), KEY("error"), ARG(0), PROPERTY_HIDDEN);
  object_put(as_object(error), KEY("suppressed"), ARG(1), PROPERTY_HIDDEN);
  return error;
}

static Value text_or(Object *error, Key key, Value fallback) {
  Value text = TRY(object_get(error, key));
  return is_undefined(text) ? fallback : to_string(text);
}

BUILTIN(error_to_string) {
  if (!is_object(this)) return throw_wrong_receiver(callee, this);
  String *name = as_string(TRY(text_or(as_object(this), KEY("name"), STRING("Error"))));
  String *message = as_string(TRY(text_or(as_object(this), KEY("message"), STRING(""))));
  if (name->length && message->length)
    name = as_string(TRY(string_concat(name, as_string(STRING(": ")))));
  return string_concat(name, message);
}

BUILTIN(error_is_error) { return value_from_bool(is_instance(ARG(0), &error_class)); }

BUILTIN(error_capture_stack_trace) {
  if (!is_object(ARG(0))) return throw_type_error("Invalid argument %s", describe(ARG(0)));
  TRY(error_capture_stack(as_object(argv[0]), ARG(1)));
  return VALUE_UNDEFINED;
}

static const Member statics[] = {
    METHOD("captureStackTrace", error_capture_stack_trace, 2),
    METHOD("isError", error_is_error, 1),
    {0},
};

static const Member methods[] = {METHOD("toString", error_to_string, 0), {0}};

static Object *install_kind(uint8_t kind) {
  ConstructorSpec spec = {kinds[kind].name, kinds[kind].entry, kinds[kind].length, .variant = kind};
  Object *prototype = *kinds[kind].prototype;
  Function *constructor = builtin_add_constructor(&spec, prototype);
  object_put(prototype, KEY("name"), value_of(constructor->shared->name), PROPERTY_HIDDEN);
  object_put(prototype, KEY("message"), STRING(""), PROPERTY_HIDDEN);
  return &constructor->object;
}

void error_install(void) {
  Object *error = vm.intrinsics.error = install_kind(0);
  builtin_add_members(error, "Error", statics);
  builtin_add_members(vm.intrinsics.error_prototype, "Error.prototype", methods);
  object_put(error, KEY("stackTraceLimit"), value_from_int32(DEFAULT_STACK_TRACE_LIMIT),
             PROPERTY_DEFAULT);
  for (size_t kind = 1; kind < COUNT_OF(kinds); kind++)
    object_change_prototype(install_kind((uint8_t)kind), error);
}
