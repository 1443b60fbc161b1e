// Atomics. There is one thread, so plain reads and writes are atomic, and the only waiters that
// `notify` can find are those of `waitAsync`.
#include "builtins/binary/binary.h"
#include "builtins/install.h"
#include "runtime/bigint.h"
#include "runtime/native_closure.h"
#include "runtime/promise.h"

#include <time.h>

typedef enum {
  ATOMIC_ADD,
  ATOMIC_SUBTRACT,
  ATOMIC_AND,
  ATOMIC_OR,
  ATOMIC_XOR,
  ATOMIC_EXCHANGE
} Modification;

typedef struct {
  TypedArray *view;
  int64_t index;
} Location;

static bool is_waitable(ElementType type) {
  return type == ELEMENT_INT32 || type == ELEMENT_BIGINT64;
}

static Value integer_array_length(const Function *callee, Value array, bool must_be_waitable) {
  ElementType type =
      is_typed_array(array) ? ((TypedArray *)as_pointer(array))->type : ELEMENT_FLOAT64;
  if (must_be_waitable && !is_waitable(type))
    return throw_type_error("%s is not an int32 or BigInt64 typed array.", describe(array));
  if (element_is_float(type) || type == ELEMENT_UINT8_CLAMPED)
    return throw_type_error("%s is not an integer typed array.", describe(array));
  return typed_array_validate(callee, array);
}

static Value locate_within(Value array, Value index, int64_t length, Location *location) {
  *location =
      (Location){as_pointer(array), TRY_INT64(to_index(index, "Invalid atomic access index"))};
  return location->index < length ? VALUE_UNDEFINED
                                  : throw_range_error("Invalid atomic access index");
}

static Value locate(const Function *callee, Value array, Value index, Location *location) {
  return locate_within(array, index, TRY_INT64(integer_array_length(callee, array, false)),
                       location);
}

static uint8_t *address_of(Location location) {
  return view_address(location.view, location.index);
}

// The element, after conversions that may have shrunk the buffer.
static Value load_again(const Function *callee, Location location) {
  if (location.index >= TRY_INT64(typed_array_validate(callee, value_of(location.view))))
    return throw_range_error("Invalid atomic access index");
  return typed_array_get(location.view, location.index);
}

static Value to_operand(Location location, Value value) {
  return element_is_bigint(location.view->type) ? to_bigint(value)
                                                : value_from_number(TRY_INTEGER(value));
}

static uint64_t bits_of(Location location, Value operand) {
  uint64_t bits = 0;
  binary_store(location.view->type, &bits, operand);
  return bits;
}

static uint64_t modified(Modification how, uint64_t old, uint64_t operand) {
  switch (how) {
  case ATOMIC_ADD: return old + operand;
  case ATOMIC_SUBTRACT: return old - operand;
  case ATOMIC_AND: return old & operand;
  case ATOMIC_OR: return old | operand;
  case ATOMIC_XOR: return old ^ operand;
  case ATOMIC_EXCHANGE: return operand;
  }
  UNREACHABLE();
}

BUILTIN(atomics_modify) {
  Location location;
  TRY(locate(callee, ARG(0), ARG(1), &location));
  Value operand = TRY(to_operand(location, ARG(2))), old = TRY(load_again(callee, location));
  uint64_t bits = modified(VARIANT, bits_of(location, old), bits_of(location, operand));
  memcpy(address_of(location), &bits, element_size(location.view->type));
  return old;
}

BUILTIN(atomics_compare_exchange) {
  Location location;
  TRY(locate(callee, ARG(0), ARG(1), &location));
  Value expected = TRY(to_operand(location, ARG(2))),
        replacement = TRY(to_operand(location, ARG(3)));
  Value old = TRY(load_again(callee, location));
  if (bits_of(location, old) == bits_of(location, expected))
    binary_store(location.view->type, address_of(location), replacement);
  return old;
}

BUILTIN(atomics_load) {
  Location location;
  TRY(locate(callee, ARG(0), ARG(1), &location));
  return load_again(callee, location);
}

BUILTIN(atomics_store) {
  Location location;
  TRY(locate(callee, ARG(0), ARG(1), &location));
  Value operand = TRY(to_operand(location, ARG(2)));
  TRY(load_again(callee, location));
  binary_store(location.view->type, address_of(location), operand);
  return operand;
}

BUILTIN(atomics_is_lock_free) {
  double size = TRY_INTEGER(ARG(0));
  return value_from_bool(size == 1 || size == 2 || size == 4 || size == 8);
}

BUILTIN(atomics_pause) {
  if (is_undefined(ARG(0)) || (is_number(argv[0]) && number_is_integer(as_number(argv[0]))))
    return VALUE_UNDEFINED;
  return throw_type_error("Atomics.pause argument must be undefined or an integer");
}

// Waiting

typedef struct {
  Cell cell;
  Promise *promise;
  TypedArray *view; // keeps the address from being used again
  uint8_t *address;
} Waiter;

static ValueList waiters; // oldest first

// Wakes up to `limit` waiters at the address, drops all that are awake, and returns how many woke.
static int64_t wake(const uint8_t *address, double limit) {
  size_t kept = 0;
  int64_t woken = 0;
  for (size_t i = 0; i < waiters.count; i++) {
    const Waiter *waiter = as_pointer(waiters.storage->items[i]);
    if (waiter->promise->state == PROMISE_PENDING && waiter->address == address &&
        (double)woken < limit) {
      promise_fulfill(waiter->promise, STRING("ok"));
      woken++;
    }
    if (waiter->promise->state == PROMISE_PENDING)
      waiters.storage->items[kept++] = value_of(waiter);
  }
  waiters.count = kept;
  return woken;
}

BUILTIN(atomics_notify) {
  Location location;
  TRY(locate_within(ARG(0), ARG(1), TRY_INT64(integer_array_length(callee, ARG(0), true)),
                    &location));
  double limit = is_undefined(ARG(2)) ? INFINITY : TRY_INTEGER(argv[2]);
  return value_from_int64(location.view->buffer->shared ? wake(address_of(location), limit) : 0);
}

// Returns the milliseconds to wait, or the outcome as a string if there is no need to.
static Value prepare_wait(const Function *callee, uint32_t argc, const Value *argv,
                          Location *location) {
  int64_t length = TRY_INT64(integer_array_length(callee, ARG(0), true));
  if (!((TypedArray *)as_pointer(argv[0]))->buffer->shared)
    return throw_type_error("%s is not a shared typed array.", describe(argv[0]));
  TRY(locate_within(argv[0], ARG(1), length, location));
  Value expected = TRY(to_operand(*location, ARG(2)));
  double timeout = TRY_NUMBER(ARG(3));
  if (bits_of(*location, TRY(load_again(callee, *location))) != bits_of(*location, expected))
    return STRING("not-equal");
  return timeout <= 0 ? STRING("timed-out")
                      : value_from_number(isnan(timeout) ? INFINITY : timeout);
}

BUILTIN(atomics_wait) {
  Location location;
  Value wait = TRY(prepare_wait(callee, argc, argv, &location));
  if (is_string(wait)) return wait;
  double seconds = as_number(wait) / 1000;
  if (seconds > INT32_MAX)
    return throw_type_error("Atomics.wait would never return: there is no other thread");
  struct timespec left = {(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)};
  while (nanosleep(&left, &left) != 0) continue;
  return STRING("timed-out");
}

BUILTIN(time_out) {
  Promise *promise = as_pointer(CAPTURED(0));
  if (promise->state == PROMISE_PENDING) promise_fulfill(promise, STRING("timed-out"));
  return VALUE_UNDEFINED;
}

static Value add_waiter(Location location, Value milliseconds) {
  Waiter *waiter = RECORD_NEW(Waiter, view);
  waiter->promise = promise_new();
  waiter->view = location.view;
  waiter->address = address_of(location);
  value_list_push(&waiters, value_of(waiter));
  if (isfinite(as_number(milliseconds))) {
    Value callback = NATIVE_CLOSURE(time_out, 0, CAPTURE(value_of(waiter->promise)));
    TRY(invoke(value_of(vm.global), KEY("setTimeout"), ARGUMENTS(callback, milliseconds)));
  }
  return value_of(waiter->promise);
}

BUILTIN(atomics_wait_async) {
  Location location;
  Value wait = TRY(prepare_wait(callee, argc, argv, &location));
  Object *result = object_new();
  object_put(result, KEY("async"), value_from_bool(!is_string(wait)), PROPERTY_DEFAULT);
  object_put(result, KEY("value"), is_string(wait) ? wait : TRY(add_waiter(location, wait)),
             PROPERTY_DEFAULT);
  return value_of(result);
}

static const Member members[] = {
    METHOD("load", atomics_load, 2),
    METHOD("store", atomics_store, 3),
    METHOD_VARIANT("add", atomics_modify, 3, ATOMIC_ADD),
    METHOD_VARIANT("sub", atomics_modify, 3, ATOMIC_SUBTRACT),
    METHOD_VARIANT("and", atomics_modify, 3, ATOMIC_AND),
    METHOD_VARIANT("or", atomics_modify, 3, ATOMIC_OR),
    METHOD_VARIANT("xor", atomics_modify, 3, ATOMIC_XOR),
    METHOD_VARIANT("exchange", atomics_modify, 3, ATOMIC_EXCHANGE),
    METHOD("compareExchange", atomics_compare_exchange, 4),
    METHOD("isLockFree", atomics_is_lock_free, 1),
    METHOD("wait", atomics_wait, 4),
    METHOD("waitAsync", atomics_wait_async, 4),
    METHOD("notify", atomics_notify, 3),
    METHOD("pause", atomics_pause, 0),
    TAG("Atomics"),
    {0},
};

void atomics_install(void) {
  heap_add_roots(&waiters, sizeof waiters);
  builtin_add_namespace("Atomics", members);
}
