// The table of runtime functions, and the few that belong to no larger subject.
#include "language/runtime_calls.h"

#include "runtime/errors.h"

RuntimeFunction *const runtime_functions[RUNTIME_CALL_COUNT] = {
#define RUNTIME_CALL(name, function) function,
#include "bytecode/runtime_calls.def"
#undef RUNTIME_CALL
};

RUNTIME_FUNCTION(runtime_call_native) {
  const char *name = string_to_utf8(as_string(arguments[0]), NULL);
  if (vm.hooks.call_native) return vm.hooks.call_native(name, arguments + 1, count - 1);
  return throw_syntax_error("%%%s is not defined", name);
}

RUNTIME_FUNCTION(runtime_create_error) {
  static const struct {
    Object **prototype;
    uint32_t text_count;
    const char *format;
  } errors[] = {
#define BYTECODE_ERROR(name, kind, ...) {&vm.intrinsics.kind##_error_prototype, __VA_ARGS__},
#include "bytecode/errors.def"
#undef BYTECODE_ERROR
  };
  BytecodeError error = (BytecodeError)as_number(arguments[0]);
  const char *details[3] = {0};
  for (uint32_t i = 1; i < count; i++)
    details[i - 1] = i <= errors[error].text_count ? string_to_utf8(as_string(arguments[i]), NULL)
                                                   : describe(arguments[i]);
  Text message = {0};
  text_printf(&message, errors[error].format, details[0], details[1], details[2]);
  String *string = string_from_utf8(message.chars, message.length);
  text_free(&message);
  return value_of(error_new(*errors[error].prototype, string));
}
