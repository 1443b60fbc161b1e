// Promise objects, their resolution and their reactions. The global is in builtins/promise.
#pragma once

#include "runtime/errors.h"

typedef enum { PROMISE_PENDING, PROMISE_FULFILLED, PROMISE_REJECTED } PromiseState;

typedef struct Promise {
  Object object;
  Value result;                      // once settled
  struct PromiseReaction *reactions; // while pending; the newest first
  uint8_t state;                     // a PromiseState
  bool is_handled;
} Promise;

extern const ObjectClass promise_class;

static inline bool is_promise(Value value) { return is_instance(value, &promise_class); }

Promise *promise_new(void);
// The promise must be pending, and not waiting for a thenable. Only promise_resolve looks for a
// `then`, which may run JavaScript; if that throws, the promise is rejected.
void promise_resolve(Promise *promise, Value resolution);
void promise_fulfill(Promise *promise, Value value);
void promise_reject(Promise *promise, Value reason);
// Resolves it with a function's result, or takes the exception and rejects it.
void promise_complete(Promise *promise, Value completion);
// The pair of functions that an executor gets.
void promise_resolving_functions(Promise *promise, Value functions[2]);

// PromiseResolve: the value itself if it is a promise made by that constructor, else a new one.
MUST_USE Value promise_coerce_to(Value constructor, Value value);
MUST_USE static inline Value promise_coerce(Value value) {
  return promise_coerce_to(INTRINSIC_VALUE(promise), value);
}

// A reaction in C; it runs as a job. An exception from it is uncaught.
typedef Value PromiseCallback(Value data, Value result, bool is_rejected);
void promise_subscribe(Promise *promise, PromiseCallback *callback, Value data);
// Await: subscribes to promise_coerce(value), without making a promise for a primitive.
MUST_USE Value promise_await(Value value, PromiseCallback *callback, Value data);

// A promise of any constructor, with the means to settle it. For a plain Promise whose functions
// nobody sees, `resolve` and `reject` are holes.
typedef struct {
  Value promise, resolve, reject;
} PromiseCapability;

MUST_USE Value promise_capability_new(Value constructor, PromiseCapability *capability);
// Makes sure that `resolve` and `reject` are functions.
void promise_capability_expose(PromiseCapability *capability);
// As promise_complete. Returns the promise, unless a foreign function throws.
MUST_USE Value promise_capability_complete(const PromiseCapability *capability, Value completion);

// PerformPromiseThen. A handler that is not callable passes the result on. `derived` may be NULL.
void promise_then(Promise *promise, Value on_fulfilled, Value on_rejected,
                  const PromiseCapability *derived);
// Whether `then`, `constructor` and its species are the original ones, so that nobody can see them
// being used.
bool promise_is_pristine(Value value);
// SpeciesConstructor, for any object.
MUST_USE Value promise_species(Value promise);

// For the host, once the jobs have run: the earliest rejected promise that still has no handler,
// which is then forgotten; NULL if there is none.
Promise *promise_take_unhandled_rejection(void);
