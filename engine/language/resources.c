// See resources.h.
#include "language/resources.h"

#include "language/runtime_calls.h"
#include "runtime/builtin.h"
#include "runtime/promise.h"

typedef enum {
  DISPOSE_SYNC,
  DISPOSE_ASYNC,
  DISPOSE_SYNC_AS_ASYNC, // `await using` of a value that only has Symbol.dispose
  DISPOSE_NOTHING_ASYNC, // `await using` of undefined or null, which still costs one await
} DisposalKind;

typedef struct Resource {
  Cell cell;
  struct Resource *below;
  Value receiver, method;
  DisposalKind kind;
} Resource;

struct ResourceStack {
  Object object;
  Resource *top;
  Value error; // or the hole
  bool needs_await, has_awaited;
};

static const ObjectClass resource_stack_class = {
    CLASS_LAYOUT("ResourceStack", ResourceStack, error)};

ResourceStack *resource_stack_new(void) { return object_new_of_class(&resource_stack_class, NULL); }

static void push(ResourceStack *stack, Value receiver, Value method, DisposalKind kind) {
  Resource *resource = RECORD_NEW(Resource, method);
  resource->below = stack->top;
  resource->receiver = receiver;
  resource->method = method;
  resource->kind = kind;
  HEAP_STORE(stack, top, resource);
}

void resource_stack_add_callback(ResourceStack *stack, Value receiver, Value method,
                                 bool is_async) {
  push(stack, receiver, method, is_async ? DISPOSE_ASYNC : DISPOSE_SYNC);
}

Value resource_stack_add(ResourceStack *stack, Value value, bool is_async) {
  if (is_nullish(value)) {
    if (is_async) push(stack, value, VALUE_UNDEFINED, DISPOSE_NOTHING_ASYNC);
    return value;
  }
  if (!is_object(value)) return throw_type_error("%s is not disposable", describe(value));
  Value method = is_async ? TRY(value_get_method(value, SYMBOL(async_dispose))) : VALUE_UNDEFINED;
  DisposalKind kind = DISPOSE_ASYNC;
  if (is_undefined(method)) {
    method = TRY(value_get_method(value, SYMBOL(dispose)));
    kind = is_async ? DISPOSE_SYNC_AS_ASYNC : DISPOSE_SYNC;
  }
  if (is_undefined(method)) return throw_type_error("%s is not disposable", describe(value));
  push(stack, value, method, kind);
  return value;
}

void resource_stack_add_error(ResourceStack *stack, Value error) {
  if (!is_hole(stack->error)) {
    Object *both = error_new(vm.intrinsics.suppressed_error_prototype,
                             as_string(STRING("An error was suppressed during disposal")));
    object_put(both, KEY("error"), error, PROPERTY_HIDDEN);
    object_put(both, KEY("suppressed"), stack->error, PROPERTY_HIDDEN);
    error = value_of(both);
  }
  HEAP_STORE(stack, error, error);
}

// Gives what to await, or the hole.
static Value dispose_of(ResourceStack *stack, const Resource *resource) {
  if (resource->kind == DISPOSE_NOTHING_ASYNC) {
    stack->needs_await = true;
    return VALUE_HOLE;
  }
  Value result = call(resource->method, resource->receiver, 0, NULL);
  if (resource->kind == DISPOSE_SYNC_AS_ASYNC) {
    Promise *promise = promise_new();
    promise_complete(promise, is_exception(result) ? result : VALUE_UNDEFINED);
    return value_of(promise);
  }
  if (!is_exception(result)) return resource->kind == DISPOSE_ASYNC ? result : VALUE_HOLE;
  resource_stack_add_error(stack, take_exception());
  return VALUE_HOLE;
}

Value resource_stack_dispose(ResourceStack *stack) {
  for (;;) {
    const Resource *resource = stack->top;
    if (stack->needs_await && !stack->has_awaited &&
        (!resource || resource->kind == DISPOSE_SYNC)) {
      stack->needs_await = false;
      return VALUE_UNDEFINED;
    }
    if (!resource) return is_hole(stack->error) ? value_of(stack) : throw_value(stack->error);
    HEAP_STORE(stack, top, resource->below);
    Value pending = dispose_of(stack, resource);
    if (is_hole(pending)) continue;
    stack->has_awaited = true;
    return pending;
  }
}

RUNTIME_FUNCTION(runtime_new_resource_stack) { return value_of(resource_stack_new()); }

RUNTIME_FUNCTION(runtime_add_resource) {
  return resource_stack_add(as_pointer(arguments[0]), arguments[1], is_true(arguments[2]));
}

RUNTIME_FUNCTION(runtime_add_disposal_error) {
  resource_stack_add_error(as_pointer(arguments[0]), arguments[1]);
  return VALUE_UNDEFINED;
}

RUNTIME_FUNCTION(runtime_dispose_resources) {
  return resource_stack_dispose(as_pointer(arguments[0]));
}
