// %AsyncIteratorPrototype%, and the wrapper that lets `for await` take any iterable.
#include "language/async_iterator.h"

#include "language/install.h"
#include "language/runtime_calls.h"
#include "runtime/promise.h"

typedef struct {
  Object object;
  IteratorRecord inner;
} AsyncFromSync;

static const ObjectClass async_from_sync_class = {
    CLASS_LAYOUT("Async-from-Sync Iterator", AsyncFromSync, inner.next)};

IteratorRecord async_iterator_from_sync(const IteratorRecord *record) {
  AsyncFromSync *wrapper =
      object_new_of_class(&async_from_sync_class, vm.intrinsics.async_from_sync_iterator_prototype);
  wrapper->inner = *record;
  Value next = object_own_value(vm.intrinsics.async_from_sync_iterator_prototype, KEY("next"));
  return (IteratorRecord){value_of(wrapper), next};
}

static Value method_or_undefined(Value iterable, Key key) {
  return is_nullish(iterable) ? VALUE_UNDEFINED : value_get_method(iterable, key);
}

RUNTIME_FUNCTION(runtime_get_async_iterator) {
  Value iterable = arguments[0];
  Value method = TRY(method_or_undefined(iterable, SYMBOL(async_iterator)));
  if (!is_undefined(method)) {
    Value iterator = TRY(call(method, iterable, 0, NULL));
    if (is_object(iterator)) return iterator;
    return throw_type_error("Result of the Symbol.asyncIterator method is not an object");
  }
  method = TRY(method_or_undefined(iterable, SYMBOL(iterator)));
  if (is_undefined(method))
    return throw_type_error("%s is not async iterable",
                            string_to_utf8(as_string(arguments[1]), NULL));
  IteratorRecord record;
  TRY(iterator_open_with(iterable, method, &record));
  return async_iterator_from_sync(&record).iterator;
}

// ---- A step of the wrapper

typedef struct {
  Cell cell;
  Promise *promise;
  Value iterator_to_close; // if the value is rejected; else undefined
  bool is_done;
} Step;

static Value fail_step(const Step *step) {
  return is_undefined(step->iterator_to_close)
             ? VALUE_EXCEPTION
             : iterator_close(step->iterator_to_close, VALUE_EXCEPTION);
}

static Value finish_step(Value data, Value result, bool is_rejected) {
  const Step *step = as_pointer(data);
  if (is_rejected) vm.exception = result;
  promise_complete(step->promise,
                   is_rejected ? fail_step(step) : iterator_result(result, step->is_done));
  return VALUE_UNDEFINED;
}

static Value await_result(Promise *promise, Value result, Value iterator_to_close) {
  if (!is_object(result))
    return throw_type_error("Iterator result %s is not an object", describe(result));
  Step *step = RECORD_NEW(Step, iterator_to_close);
  step->promise = promise;
  step->is_done = to_boolean(TRY(object_get(as_object(result), KEY("done"))));
  step->iterator_to_close = step->is_done ? VALUE_UNDEFINED : iterator_to_close;
  Value value = TRY(object_get(as_object(result), KEY("value")));
  return is_exception(promise_await(value, finish_step, value_of(step))) ? fail_step(step)
                                                                         : VALUE_UNDEFINED;
}

// Gives the exception sentinel if the promise is to be rejected.
static Value start_step(Promise *promise, const IteratorRecord *inner, ResumeMode mode,
                        uint32_t argc, Value *argv) {
  Value method = inner->next;
  if (mode != RESUME_NEXT)
    method = TRY(
        value_get_method(inner->iterator, mode == RESUME_RETURN ? KEY("return") : KEY("throw")));
  if (mode == RESUME_RETURN && is_undefined(method)) {
    promise_resolve(promise, iterator_result(ARG(0), true));
    return VALUE_UNDEFINED;
  }
  if (mode == RESUME_THROW && is_undefined(method)) {
    TRY(iterator_close(inner->iterator, VALUE_UNDEFINED));
    return throw_type_error("The iterator does not provide a 'throw' method");
  }
  Value result = TRY(call(method, inner->iterator, MIN(argc, 1), argv));
  return await_result(promise, result, mode == RESUME_RETURN ? VALUE_UNDEFINED : inner->iterator);
}

BUILTIN(async_from_sync_step) {
  const AsyncFromSync *wrapper = THIS(AsyncFromSync, &async_from_sync_class);
  Promise *promise = promise_new();
  if (is_exception(start_step(promise, &wrapper->inner, VARIANT, argc, argv)))
    promise_reject(promise, take_exception());
  return value_of(promise);
}

// ---- %AsyncIteratorPrototype%

static Value finish_disposal(Value promise, Value result, bool is_rejected) {
  promise_complete(as_pointer(promise), is_rejected ? throw_value(result) : VALUE_UNDEFINED);
  return VALUE_UNDEFINED;
}

static Value start_disposal(Promise *promise, Value iterator) {
  Value method = TRY(value_get_method(iterator, KEY("return")));
  if (is_undefined(method)) return finish_disposal(value_of(promise), method, false);
  return promise_await(TRY(call(method, iterator, 0, NULL)), finish_disposal, value_of(promise));
}

BUILTIN(async_iterator_dispose) {
  Promise *promise = promise_new();
  if (is_exception(start_disposal(promise, this))) promise_reject(promise, take_exception());
  return value_of(promise);
}

void install_async_iterators(void) {
  static const Member members[] = {
      METHOD("@@asyncIterator", builtin_return_this, 0),
      METHOD("@@asyncDispose", async_iterator_dispose, 0),
      {0},
  };
  static const Member wrapper_members[] = {
      METHOD_VARIANT("next", async_from_sync_step, 1, RESUME_NEXT),
      METHOD_VARIANT("return", async_from_sync_step, 1, RESUME_RETURN),
      METHOD_VARIANT("throw", async_from_sync_step, 1, RESUME_THROW),
      {0},
  };
  builtin_add_members(vm.intrinsics.async_iterator_prototype, "AsyncIterator.prototype", members);
  builtin_add_members(vm.intrinsics.async_from_sync_iterator_prototype,
                      "AsyncFromSyncIterator.prototype", wrapper_members);
}
