// Array.fromAsync: a loop that awaits, so each step is a callback that starts the next.
#include "builtins/array/elements.h"
#include "language/async_iterator.h"
#include "runtime/promise.h"

typedef struct {
  Cell cell;
  Promise *promise;
  Object *result, *array_like; // the latter is NULL if there is an iterator
  IteratorRecord source;
  Value mapper, this;
  Value error; // what to reject with once the iterator is closed
  int64_t index, length;
} Collecting;

// The steps return an exception to reject the promise with, or anything else to let it be.
static Value reject_if_thrown(const Collecting *state, Value completion) {
  if (is_exception(completion)) promise_reject(state->promise, take_exception());
  return VALUE_UNDEFINED;
}

static Value on_closed(Value data, UNUSED Value result, UNUSED bool is_rejected) {
  const Collecting *state = as_pointer(data);
  return reject_if_thrown(state, throw_value(state->error));
}

static Value start_closing(Collecting *state) {
  Value method = TRY(value_get_method(state->source.iterator, KEY("return")));
  if (is_undefined(method)) return throw_value(state->error);
  return promise_await(TRY(call(method, state->source.iterator, 0, NULL)), on_closed,
                       value_of(state));
}

// There is an exception, and the iterator is still open.
static Value abandon(Collecting *state) {
  if (state->array_like) return VALUE_EXCEPTION;
  HEAP_STORE(state, error, take_exception());
  return is_exception(start_closing(state)) ? throw_value(state->error) : VALUE_UNDEFINED;
}

static Value finish(Collecting *state) {
  promise_resolve(state->promise, TRY(length_set(state->result, state->index)));
  return VALUE_UNDEFINED;
}

static Value request_item(Collecting *state);

static Value store_item(Collecting *state, Value item) {
  if (is_exception(element_define(state->result, state->index++, item))) return abandon(state);
  return request_item(state);
}

static Value on_mapped(Value data, Value item, bool is_rejected) {
  Collecting *state = as_pointer(data);
  if (!is_rejected) return reject_if_thrown(state, store_item(state, item));
  vm.exception = item;
  return reject_if_thrown(state, abandon(state));
}

static Value map_item(Collecting *state, Value item) {
  if (is_undefined(state->mapper)) return store_item(state, item);
  Value mapped = call(state->mapper, state->this, ARGUMENTS(item, value_from_int64(state->index)));
  if (is_exception(mapped) || is_exception(promise_await(mapped, on_mapped, value_of(state))))
    return abandon(state);
  return VALUE_UNDEFINED;
}

static Value on_item(Value data, Value item, bool is_rejected) {
  Collecting *state = as_pointer(data);
  return is_rejected ? on_mapped(data, item, true) : reject_if_thrown(state, map_item(state, item));
}

static Value take_iterator_result(Collecting *state, Value result) {
  if (!is_object(result))
    return throw_type_error("Iterator result %s is not an object", describe(result));
  if (to_boolean(TRY(value_get(result, KEY("done"))))) return finish(state);
  return map_item(state, TRY(value_get(result, KEY("value"))));
}

static Value on_iterator_result(Value data, Value result, bool is_rejected) {
  Collecting *state = as_pointer(data);
  return reject_if_thrown(state,
                          is_rejected ? throw_value(result) : take_iterator_result(state, result));
}

static Value request_item(Collecting *state) {
  if (!state->array_like) {
    Value result = TRY(call(state->source.next, state->source.iterator, 0, NULL));
    return promise_await(result, on_iterator_result, value_of(state));
  }
  if (state->index >= state->length) return finish(state);
  return promise_await(TRY(element_get(state->array_like, state->index)), on_item, value_of(state));
}

static Value start_collecting(Collecting *state, Value constructor, Value items) {
  if (!is_undefined(state->mapper)) TRY(require_callable(state->mapper));
  Value method = TRY(value_get_method(items, SYMBOL(async_iterator)));
  bool is_sync = is_undefined(method);
  if (is_sync) method = TRY(value_get_method(items, SYMBOL(iterator)));
  if (is_undefined(method)) {
    state->array_like = TRY_OBJECT(items);
    state->length = TRY_INT64(length_of_array_like(state->array_like));
  }
  state->result =
      as_object(TRY(array_create_by(constructor, state->array_like ? state->length : -1)));
  if (state->array_like) return request_item(state);
  TRY(iterator_open_with(items, method, &state->source));
  if (is_sync) state->source = async_iterator_from_sync(&state->source);
  return request_item(state);
}

Value array_from_async(BUILTIN_PARAMETERS) {
  Collecting *state = RECORD_NEW(Collecting, error);
  state->promise = promise_new();
  state->mapper = ARG(1);
  state->this = ARG(2);
  reject_if_thrown(state, start_collecting(state, this, ARG(0)));
  return value_of(state->promise);
}
