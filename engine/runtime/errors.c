// Making and throwing errors. stack_trace.c gives them their `stack`.
#include "runtime/errors.h"

const ObjectClass error_class = {CLASS_LAYOUT("Error", ErrorObject, script)};

Object *error_new(Object *prototype, String *message) {
  Object *error = object_new_of_class(&error_class, prototype);
  error_attach_stack(error, VALUE_UNDEFINED);
  if (message) object_put(error, KEY("message"), value_of(message), PROPERTY_HIDDEN);
  return error;
}

Value throw_error(Object *prototype, const char *format, ...) {
  Text text = {0};
  va_list arguments;
  va_start(arguments, format);
  text_vprintf(&text, format, arguments);
  va_end(arguments);
  String *message = string_from_utf8(text.chars, text.length);
  text_free(&text);
  return throw_value(value_of(error_new(prototype, message)));
}

Value throw_error_in_source(Object *prototype, const char *message, Script *script, uint32_t start,
                            uint32_t end) {
  ErrorObject *error = (ErrorObject *)error_new(prototype, string_from_c(message));
  error->script = script;
  error->start = start;
  error->end = end;
  return throw_value(value_of(error));
}

Value throw_stack_overflow(void) { return throw_range_error("Maximum call stack size exceeded"); }

Value throw_uninitialized(Key name) {
  if (key_equal(name, KEY("this")))
    return throw_reference_error("Must call super constructor in derived class before accessing "
                                 "'this' or returning from derived constructor");
  return throw_reference_error("Cannot access '%s' before initialization", describe_key(name));
}

Value throw_second_super_call(void) {
  return throw_reference_error("Super constructor may only be called once");
}
