// Generators and async functions.
#include "language/generator.h"

#include "language/install.h"
#include "language/runtime_calls.h"
#include "runtime/iterator.h"
#include "runtime/promise.h"

static const ObjectClass generator_class = {CLASS_LAYOUT("Generator", Generator, last_request)};
static const ObjectClass async_function_class = {
    CLASS_LAYOUT("AsyncFunctionCall", Generator, last_request)};

// A function that is no constructor has no other use for its instance_shape.
static Shape *generator_shape(Function *function) {
  uint32_t flags = function->shared->flags;
  const ObjectClass *class = &async_function_class;
  Object *prototype = NULL;
  if (flags & FUNCTION_GENERATOR) {
    bool is_async = flags & FUNCTION_ASYNC;
    Value own = object_own_value(&function->object, KEY("prototype"));
    class = is_async ? &async_generator_class : &generator_class;
    prototype = is_object(own) ? as_object(own)
                : is_async     ? vm.intrinsics.async_generator_prototype
                               : vm.intrinsics.generator_prototype;
  }
  if (!function->instance_shape || function->instance_shape->prototype != prototype)
    HEAP_STORE(function, instance_shape, shape_root(class, prototype, 0));
  return function->instance_shape;
}

RUNTIME_FUNCTION(runtime_new_generator) {
  Function *function = as_function(arguments[0]);
  Generator *generator = object_allocate(generator_shape(function));
  generator->function = function;
  generator->registers = value_array_new(function->shared->bytecode->register_count);
  generator->resume_point = value_from_int32(-1);
  if (!(function->shared->flags & FUNCTION_GENERATOR)) generator->promise = &promise_new()->object;
  return value_of(generator);
}

Value generator_resume(Generator *generator, ResumeMode mode, Value sent) {
  Function *function = generator->function;
  generator->status = GENERATOR_RUNNING;
  generator->is_awaiting = generator->is_delegating = false;
  generator->resume_mode = value_from_int32(mode);
  HEAP_STORE(generator, sent, sent);
  Value result = function->shared->entry(function, VALUE_UNDEFINED, 0, &sent, value_of(generator));
  if (is_exception(result) || as_int32(generator->resume_point) < 0)
    generator_finish(generator);
  else if (!generator->is_awaiting)
    generator->status = GENERATOR_YIELDED;
  return result;
}

void generator_finish(Generator *generator) {
  generator->status = GENERATOR_FINISHED;
  generator->registers = &empty_value_array;
  generator->context = NULL;
}

// ---- Generators

RUNTIME_FUNCTION(runtime_delegate_yield) {
  ((Generator *)as_pointer(arguments[0]))->is_delegating = true;
  return VALUE_UNDEFINED;
}

static Value generator_advance(Generator *generator, ResumeMode mode, Value sent) {
  if (generator->status == GENERATOR_RUNNING)
    return throw_type_error("Generator is already running");
  if (generator->status == GENERATOR_UNSTARTED && mode != RESUME_NEXT) generator_finish(generator);
  if (generator->status != GENERATOR_FINISHED) return generator_resume(generator, mode, sent);
  return mode == RESUME_THROW ? throw_value(sent) : mode == RESUME_RETURN ? sent : VALUE_UNDEFINED;
}

Value generator_step_result(const Generator *generator, Value value) {
  if (generator->is_delegating) return value;
  return iterator_result(value, generator->status == GENERATOR_FINISHED);
}

BUILTIN(generator_step) {
  Generator *generator = THIS(Generator, &generator_class);
  Value value = TRY(generator_advance(generator, VARIANT, ARG(0)));
  return is_same(new_target, WANTS_BARE_STEP) ? value : generator_step_result(generator, value);
}

void install_generators(void) {
  static const Member members[] = {
      METHOD_VARIANT("next", generator_step, 1, RESUME_NEXT),
      METHOD_VARIANT("return", generator_step, 1, RESUME_RETURN),
      METHOD_VARIANT("throw", generator_step, 1, RESUME_THROW),
      TAG("Generator"),
      {0},
  };
  builtin_add_members(vm.intrinsics.generator_prototype, "Generator.prototype", members);
}

// ---- Async functions

static Value continue_async_function(Value generator, Value result, bool is_rejected) {
  return generator_resume(as_pointer(generator), is_rejected ? RESUME_THROW : RESUME_NEXT, result);
}

RUNTIME_FUNCTION(runtime_await) {
  Generator *generator = as_pointer(arguments[0]);
  TRY(promise_await(arguments[1],
                    generator->promise ? continue_async_function : async_generator_continue,
                    arguments[0]));
  generator->is_awaiting = true;
  return value_or_null(generator->promise);
}

static Promise *promise_of(Value generator) {
  return (Promise *)((Generator *)as_pointer(generator))->promise;
}

RUNTIME_FUNCTION(runtime_resolve_async_function) {
  promise_resolve(promise_of(arguments[0]), arguments[1]);
  return value_of(promise_of(arguments[0]));
}

RUNTIME_FUNCTION(runtime_reject_async_function) {
  promise_reject(promise_of(arguments[0]), arguments[1]);
  return value_of(promise_of(arguments[0]));
}
