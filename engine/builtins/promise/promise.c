// The Promise global. The objects themselves are in runtime/promise.h.
#include "runtime/promise.h"

#include "builtins/install.h"
#include "builtins/promise/combinators.h"
#include "builtins/support.h"
#include "runtime/native_closure.h"

BUILTIN(promise_construct) {
  if (is_undefined(new_target))
    return throw_type_error("Promise constructor cannot be invoked without 'new'");
  if (!is_callable(ARG(0)))
    return throw_type_error("Promise resolver %s is not a function", describe(ARG(0)));
  Value promise = as_function(new_target) == callee
                      ? value_of(promise_new())
                      : TRY(object_from_constructor(new_target, &promise_class,
                                                    vm.intrinsics.promise_prototype));
  Value functions[2];
  promise_resolving_functions(as_pointer(promise), functions);
  Value reject = functions[1];
  if (is_exception(call(argv[0], VALUE_UNDEFINED, 2, functions)))
    TRY(call(reject, VALUE_UNDEFINED, ARGUMENTS(take_exception())));
  return promise;
}

BUILTIN(promise_resolve_static) {
  return promise_coerce_to(value_of(OBJECT_ARGUMENT(this)), ARG(0));
}

BUILTIN(promise_reject_static) {
  PromiseCapability capability;
  TRY(promise_capability_new(this, &capability));
  return promise_capability_complete(&capability, throw_value(ARG(0)));
}

BUILTIN(promise_try) {
  PromiseCapability capability;
  TRY(promise_capability_new(this, &capability));
  return promise_capability_complete(&capability,
                                     call(ARG(0), VALUE_UNDEFINED, argc ? argc - 1 : 0, argv + 1));
}

BUILTIN(promise_with_resolvers) {
  PromiseCapability capability;
  TRY(promise_capability_new(this, &capability));
  promise_capability_expose(&capability);
  Object *result = object_new();
  object_put(result, KEY("promise"), capability.promise, PROPERTY_DEFAULT);
  object_put(result, KEY("resolve"), capability.resolve, PROPERTY_DEFAULT);
  object_put(result, KEY("reject"), capability.reject, PROPERTY_DEFAULT);
  return value_of(result);
}

BUILTIN(promise_then_method) {
  Promise *promise = THIS(Promise, &promise_class);
  PromiseCapability derived;
  TRY(promise_capability_new(TRY(promise_species(this)), &derived));
  promise_then(promise, ARG(0), ARG(1), &derived);
  return derived.promise;
}

BUILTIN(promise_catch) { return invoke(this, KEY("then"), ARGUMENTS(VALUE_UNDEFINED, ARG(0))); }

// `finally` waits for what its callback returns, then passes on the original outcome.

enum { FINALLY_CALLBACK, FINALLY_CONSTRUCTOR };

BUILTIN(return_captured) { return CAPTURED(0); }
BUILTIN(throw_captured) { return throw_value(CAPTURED(0)); }

static Value run_finally(const Function *callee, Value pass_on) {
  Value result = TRY(call(CAPTURED(FINALLY_CALLBACK), VALUE_UNDEFINED, 0, NULL));
  return invoke(TRY(promise_coerce_to(CAPTURED(FINALLY_CONSTRUCTOR), result)), KEY("then"), 1,
                &pass_on);
}

BUILTIN(finally_fulfilled) {
  return run_finally(callee, NATIVE_CLOSURE(return_captured, 0, CAPTURE(ARG(0))));
}
BUILTIN(finally_rejected) {
  return run_finally(callee, NATIVE_CLOSURE(throw_captured, 0, CAPTURE(ARG(0))));
}

BUILTIN(promise_finally) {
  Value constructor = TRY(promise_species(value_of(OBJECT_ARGUMENT(this)))), callback = ARG(0);
  if (!is_callable(callback)) return invoke(this, KEY("then"), ARGUMENTS(callback, callback));
  Context *context = CAPTURE(callback, constructor);
  Value handlers[] = {NATIVE_CLOSURE(finally_fulfilled, 1, context),
                      NATIVE_CLOSURE(finally_rejected, 1, context)};
  return invoke(this, KEY("then"), 2, handlers);
}

static const Member statics[] = {
    METHOD("resolve", promise_resolve_static, 1),
    METHOD("reject", promise_reject_static, 1),
    METHOD("try", promise_try, 1),
    METHOD("withResolvers", promise_with_resolvers, 0),
    SPECIES,
    {0},
};

static const Member methods[] = {
    METHOD("then", promise_then_method, 2),
    METHOD("catch", promise_catch, 1),
    METHOD("finally", promise_finally, 1),
    TAG("Promise"),
    {0},
};

void promise_install(void) {
  ConstructorSpec spec = {"Promise", promise_construct, 1, .statics = statics, .methods = methods};
  vm.intrinsics.promise = &builtin_add_constructor(&spec, vm.intrinsics.promise_prototype)->object;
  builtin_add_members(vm.intrinsics.promise, "Promise", promise_combinators);
  vm.intrinsics.promise_then = installed(vm.intrinsics.promise_prototype, KEY("then"));
}
