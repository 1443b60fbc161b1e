// Error objects, and throwing. Each throw_ function returns the exception sentinel.
#pragma once

#include "object/vm.h"

typedef struct {
  Object object;
  Script *script; // set, with the range, for an error in a source text
  uint32_t start, end;
} ErrorObject;

extern const ObjectClass error_class;

// Captures the stack and gives it a `stack`, and a `message` unless that is NULL.
Object *error_new(Object *prototype, String *message);
// As Error.captureStackTrace. Calls from the innermost one of `skip_through` inward are left out.
MUST_USE Value error_capture_stack(Object *object, Value skip_through);
// The same for a new error, which cannot refuse.
void error_attach_stack(Object *error, Value skip_through);

typedef struct {
  Script *script; // NULL if it is not known
  uint32_t start, end;
} SourceRange;

// The offending text, or the place where the error was made.
SourceRange error_origin(Value error);

MUST_USE static inline Value throw_value(Value thrown) {
  vm.exception = thrown;
  return VALUE_EXCEPTION;
}

// Catches: returns what was thrown and clears it.
static inline Value take_exception(void) {
  Value thrown = vm.exception;
  vm.exception = VALUE_HOLE;
  return thrown;
}

MUST_USE Value throw_error(Object *prototype, const char *format, ...) PRINTF_LIKE(2)
    __attribute__((cold));
#define throw_type_error(...) throw_error(vm.intrinsics.type_error_prototype, __VA_ARGS__)
#define throw_range_error(...) throw_error(vm.intrinsics.range_error_prototype, __VA_ARGS__)
#define throw_syntax_error(...) throw_error(vm.intrinsics.syntax_error_prototype, __VA_ARGS__)
#define throw_reference_error(...) throw_error(vm.intrinsics.reference_error_prototype, __VA_ARGS__)
// A SyntaxError (or, with that prototype, RangeError) that knows the offending text, which is shown
// if nobody catches it.
MUST_USE Value throw_error_in_source(Object *prototype, const char *message, Script *script,
                                     uint32_t start, uint32_t end);
// For a variable that holds the hole; the name "this" means that super() was not called.
MUST_USE Value throw_uninitialized(Key name);
MUST_USE Value throw_second_super_call(void);
MUST_USE Value throw_stack_overflow(void);

// For natives that recurse: TRY(check_stack()).
MUST_USE ALWAYS_INLINE Value check_stack(void) {
  return UNLIKELY((const char *)__builtin_frame_address(0) < vm.stack_limit)
             ? throw_stack_overflow()
             : VALUE_UNDEFINED;
}

// Short UTF-8 for messages, made without running JavaScript, and collected: 1.5, "abc", #<Point>.
const char *describe(Value value);
const char *describe_key(Key key); // abc, Symbol(abc), #abc
// The callee of the running Call or New bytecode, as the source spells it where that is a plain
// path.
const char *describe_callee(Value callee);
const char *describe_constructor(Value callee);
