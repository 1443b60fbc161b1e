#include "runtime/promise.h"

#include "runtime/builtin.h"
#include "runtime/inline_cache.h"
#include "runtime/jobs.h"
#include "runtime/native_closure.h"
#include "runtime/species.h"

typedef struct PromiseReaction {
  Cell cell;
  struct PromiseReaction *next;
  PromiseCallback *callback;
  Value data;
} PromiseReaction;

// The data of a reaction made by `then`.
typedef struct {
  Cell cell;
  Value on_fulfilled, on_rejected;
  PromiseCapability derived; // its promise is the hole if there is none
} Handlers;

const ObjectClass promise_class = {CLASS_LAYOUT("Promise", Promise, reactions)};

static struct {
  Shape *shape;
  ValueList rejected; // promises that had no handler at the time
  size_t next_rejected;
} roots;

static Shape *plain_shape(void) {
  if (LIKELY(roots.shape)) return roots.shape;
  heap_add_roots(&roots, sizeof roots);
  return roots.shape = shape_root(&promise_class, vm.intrinsics.promise_prototype, 0);
}

Promise *promise_new(void) { return object_allocate(plain_shape()); }

static bool has_default_species(Value value) {
  static SpeciesGuard guard;
  return is_cell(value) && shape_of(as_cell(value)) == plain_shape() &&
         species_is_default(&guard, vm.intrinsics.promise_prototype, vm.intrinsics.promise);
}

bool promise_is_pristine(Value value) {
  return has_default_species(value) &&
         is_same(object_own_value(vm.intrinsics.promise_prototype, KEY("then")),
                 INTRINSIC_VALUE(promise_then));
}

// Settling

static Value run_fulfilled(Value callback, Value data, Value result) {
  return ((PromiseCallback *)callback.bits)(data, result, false);
}

static Value run_rejected(Value callback, Value data, Value result) {
  return ((PromiseCallback *)callback.bits)(data, result, true);
}

static void enqueue_reaction(PromiseCallback *callback, Value data, Value result,
                             bool is_rejected) {
  job_enqueue(is_rejected ? run_rejected : run_fulfilled, (Value){(uintptr_t)callback}, data,
              result);
}

static PromiseReaction *reverse(PromiseReaction *reaction) {
  PromiseReaction *reversed = NULL;
  while (reaction) {
    PromiseReaction *next = reaction->next;
    HEAP_STORE(reaction, next, reversed);
    reversed = reaction;
    reaction = next;
  }
  return reversed;
}

static void settle(Promise *promise, PromiseState state, Value result) {
  PromiseReaction *reaction = reverse(promise->reactions);
  promise->reactions = NULL;
  promise->state = state;
  HEAP_STORE(promise, result, result);
  for (; reaction; reaction = reaction->next)
    enqueue_reaction(reaction->callback, reaction->data, result, state == PROMISE_REJECTED);
}

void promise_fulfill(Promise *promise, Value value) { settle(promise, PROMISE_FULFILLED, value); }

static void note_unhandled(Promise *promise) {
  ValueList *rejected = &roots.rejected;
  plain_shape(); // roots the list
  // Most get their handler at once, and need not be kept until the jobs have all run.
  while (rejected->count > roots.next_rejected &&
         ((Promise *)as_pointer(rejected->storage->items[rejected->count - 1]))->is_handled)
    rejected->count--;
  value_list_push(rejected, value_of(promise));
}

void promise_reject(Promise *promise, Value reason) {
  if (!promise->is_handled) note_unhandled(promise);
  settle(promise, PROMISE_REJECTED, reason);
}

Promise *promise_take_unhandled_rejection(void) {
  while (roots.next_rejected < roots.rejected.count) {
    Promise *promise = as_pointer(roots.rejected.storage->items[roots.next_rejected++]);
    if (!promise->is_handled) return promise;
  }
  roots.rejected = (ValueList){0};
  roots.next_rejected = 0;
  return NULL;
}

// Resolving

static Value adopt_result(Value promise, Value result, bool is_rejected) {
  (is_rejected ? promise_reject : promise_resolve)(as_pointer(promise), result);
  return VALUE_UNDEFINED;
}

static Value follow_thenable(Value promise, Value thenable, Value then) {
  if (is_same(then, INTRINSIC_VALUE(promise_then)) && has_default_species(thenable)) {
    promise_subscribe(as_pointer(thenable), adopt_result, promise);
    return VALUE_UNDEFINED;
  }
  Value functions[2];
  promise_resolving_functions(as_pointer(promise), functions);
  Value reject = functions[1];
  if (!is_exception(call(then, thenable, 2, functions))) return VALUE_UNDEFINED;
  return call(reject, VALUE_UNDEFINED, ARGUMENTS(take_exception()));
}

void promise_resolve(Promise *promise, Value resolution) {
  Value then = !is_object(resolution) ? VALUE_UNDEFINED
               : as_pointer(resolution) == promise
                   ? throw_type_error("Chaining cycle detected for promise #<Promise>")
                   : load_megamorphic(resolution, KEY("then"));
  if (is_exception(then))
    promise_reject(promise, take_exception());
  else if (is_callable(then))
    job_enqueue(follow_thenable, value_of(promise), resolution, then);
  else
    promise_fulfill(promise, resolution);
}

void promise_complete(Promise *promise, Value completion) {
  if (is_exception(completion))
    promise_reject(promise, take_exception());
  else
    promise_resolve(promise, completion);
}

// The two functions share a context, which holds the promise until either is called.
static Value settle_once(const Function *callee, Value result, bool is_rejected) {
  Value promise = CAPTURED(0);
  CAPTURED(0) = VALUE_HOLE;
  return is_hole(promise) ? VALUE_UNDEFINED : adopt_result(promise, result, is_rejected);
}

BUILTIN(resolve_function) { return settle_once(callee, ARG(0), false); }
BUILTIN(reject_function) { return settle_once(callee, ARG(0), true); }

void promise_resolving_functions(Promise *promise, Value functions[2]) {
  Context *context = CAPTURE(value_of(promise));
  functions[0] = NATIVE_CLOSURE(resolve_function, 1, context);
  functions[1] = NATIVE_CLOSURE(reject_function, 1, context);
}

// Capabilities

BUILTIN(capture_resolving_functions) {
  if (!is_undefined(CAPTURED(0)) || !is_undefined(CAPTURED(1)))
    return throw_type_error(
        "Promise executor has already been invoked with non-undefined arguments");
  CAPTURED(0) = ARG(0);
  CAPTURED(1) = ARG(1);
  heap_write_barrier(callee->context);
  return VALUE_UNDEFINED;
}

Value promise_capability_new(Value constructor, PromiseCapability *capability) {
  if (is_same(constructor, INTRINSIC_VALUE(promise))) {
    *capability = (PromiseCapability){.promise = value_of(promise_new())};
    return capability->promise;
  }
  Context *context = CAPTURE(VALUE_UNDEFINED, VALUE_UNDEFINED);
  Value executor = NATIVE_CLOSURE(capture_resolving_functions, 2, context);
  Value promise = TRY(construct(constructor, 1, &executor, constructor));
  if (!is_callable(context->slots[0]) || !is_callable(context->slots[1]))
    return throw_type_error("Promise resolve or reject function is not callable");
  *capability = (PromiseCapability){promise, context->slots[0], context->slots[1]};
  return promise;
}

void promise_capability_expose(PromiseCapability *capability) {
  if (!is_hole(capability->resolve)) return;
  Value functions[2];
  promise_resolving_functions(as_pointer(capability->promise), functions);
  capability->resolve = functions[0];
  capability->reject = functions[1];
}

Value promise_capability_complete(const PromiseCapability *capability, Value completion) {
  if (is_hole(capability->resolve))
    promise_complete(as_pointer(capability->promise), completion);
  else if (is_exception(completion))
    TRY(call(capability->reject, VALUE_UNDEFINED, ARGUMENTS(take_exception())));
  else
    TRY(call(capability->resolve, VALUE_UNDEFINED, 1, &completion));
  return capability->promise;
}

Value promise_coerce_to(Value constructor, Value value) {
  if (is_promise(value) && is_same(TRY(load_megamorphic(value, KEY("constructor"))), constructor))
    return value;
  PromiseCapability capability;
  TRY(promise_capability_new(constructor, &capability));
  return promise_capability_complete(&capability, value);
}

// Reactions

void promise_subscribe(Promise *promise, PromiseCallback *callback, Value data) {
  promise->is_handled = true;
  if (promise->state != PROMISE_PENDING) {
    enqueue_reaction(callback, data, promise->result, promise->state == PROMISE_REJECTED);
    return;
  }
  PromiseReaction *reaction = RECORD_NEW(PromiseReaction, data);
  reaction->next = promise->reactions;
  reaction->callback = callback;
  reaction->data = data;
  HEAP_STORE(promise, reactions, reaction);
}

Value promise_await(Value value, PromiseCallback *callback, Value data) {
  if (!is_object(value))
    enqueue_reaction(callback, data, value, false);
  else
    promise_subscribe(as_pointer(has_default_species(value) ? value : TRY(promise_coerce(value))),
                      callback, data);
  return VALUE_UNDEFINED;
}

static Value run_handler(Value data, Value result, bool is_rejected) {
  const Handlers *handlers = as_pointer(data);
  Value handler = is_rejected ? handlers->on_rejected : handlers->on_fulfilled;
  Value completion = is_callable(handler) ? call(handler, VALUE_UNDEFINED, 1, &result)
                     : is_rejected        ? throw_value(result)
                                          : result;
  if (is_hole(handlers->derived.promise)) return completion;
  return promise_capability_complete(&handlers->derived, completion);
}

void promise_then(Promise *promise, Value on_fulfilled, Value on_rejected,
                  const PromiseCapability *derived) {
  Handlers *handlers = RECORD_NEW(Handlers, derived.reject);
  handlers->on_fulfilled = on_fulfilled;
  handlers->on_rejected = on_rejected;
  if (derived) handlers->derived = *derived;
  promise_subscribe(promise, run_handler, value_of(handlers));
}

Value promise_species(Value promise) {
  if (has_default_species(promise)) return INTRINSIC_VALUE(promise);
  return species_constructor(as_object(promise), vm.intrinsics.promise);
}
