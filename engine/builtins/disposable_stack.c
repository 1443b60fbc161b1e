// DisposableStack and AsyncDisposableStack, on the resource stacks that `using` has.
#include "builtins/install.h"
#include "builtins/support.h"
#include "language/resources.h"
#include "runtime/native_closure.h"
#include "runtime/promise.h"

enum { SYNC, ASYNC }; // variants

typedef struct {
  Object object;
  ResourceStack *resources; // NULL once it is disposed of
} DisposableStack;

static const ObjectClass classes[] = {
    {CLASS_LAYOUT("DisposableStack", DisposableStack, resources)},
    {CLASS_LAYOUT("AsyncDisposableStack", DisposableStack, resources)},
};

static Object *prototypes[2];

#define THIS_STACK() THIS(DisposableStack, &classes[VARIANT])

static Value open_resources(const Function *callee, Value this) {
  const ResourceStack *resources = THIS_STACK()->resources;
  return resources ? value_of(resources)
                   : throw_reference_error("The %s is already disposed", classes[VARIANT].name);
}

#define OPEN_RESOURCES() ((ResourceStack *)as_pointer(TRY(open_resources(callee, this))))

static ResourceStack *take_resources(DisposableStack *stack) {
  ResourceStack *resources = stack->resources;
  stack->resources = NULL;
  return resources;
}

BUILTIN(stack_construct) {
  TRY(require_new(callee, new_target));
  DisposableStack *stack =
      as_pointer(TRY(object_from_constructor(new_target, &classes[VARIANT], prototypes[VARIANT])));
  stack->resources = resource_stack_new();
  return value_of(stack);
}

BUILTIN(stack_disposed) { return value_from_bool(!THIS_STACK()->resources); }
BUILTIN(stack_use) { return resource_stack_add(OPEN_RESOURCES(), ARG(0), VARIANT == ASYNC); }

BUILTIN(stack_defer) {
  ResourceStack *resources = OPEN_RESOURCES();
  resource_stack_add_callback(resources, VALUE_UNDEFINED, TRY(require_callable(ARG(0))),
                              VARIANT == ASYNC);
  return VALUE_UNDEFINED;
}

BUILTIN(call_on_adopted) { return call(CAPTURED(0), VALUE_UNDEFINED, ARGUMENTS(CAPTURED(1))); }

BUILTIN(stack_adopt) {
  ResourceStack *resources = OPEN_RESOURCES();
  Value callback = TRY(require_callable(ARG(1)));
  Value closure = NATIVE_CLOSURE(call_on_adopted, 0, CAPTURE(callback, argv[0]));
  resource_stack_add_callback(resources, VALUE_UNDEFINED, closure, VARIANT == ASYNC);
  return argv[0];
}

BUILTIN(stack_move) {
  TRY(open_resources(callee, this));
  DisposableStack *moved = object_new_of_class(&classes[VARIANT], prototypes[VARIANT]);
  moved->resources = take_resources(as_pointer(this));
  return value_of(moved);
}

BUILTIN(stack_dispose) {
  ResourceStack *resources = take_resources(THIS_STACK());
  if (resources) TRY(resource_stack_dispose(resources));
  return VALUE_UNDEFINED;
}

enum { DISPOSAL_RESOURCES, DISPOSAL_PROMISE };

static Value go_on_disposing(Value disposal, Value result, bool is_rejected) {
  const Value *captured = ((Context *)as_pointer(disposal))->slots;
  ResourceStack *resources = as_pointer(captured[DISPOSAL_RESOURCES]);
  if (is_rejected) resource_stack_add_error(resources, result);
  Value pending = resource_stack_dispose(resources);
  if (is_exception(pending) || as_pointer(pending) == resources)
    promise_complete(as_pointer(captured[DISPOSAL_PROMISE]),
                     is_exception(pending) ? pending : VALUE_UNDEFINED);
  else if (is_exception(promise_await(pending, go_on_disposing, disposal)))
    return go_on_disposing(disposal, take_exception(), true);
  return VALUE_UNDEFINED;
}

BUILTIN(stack_dispose_async) {
  Promise *promise = promise_new();
  bool is_stack = is_instance(this, &classes[ASYNC]);
  ResourceStack *resources = is_stack ? take_resources(as_pointer(this)) : NULL;
  if (resources)
    TRY(go_on_disposing(value_of(CAPTURE(value_of(resources), value_of(promise))), VALUE_UNDEFINED,
                        false));
  else
    promise_complete(promise, is_stack ? VALUE_UNDEFINED : throw_wrong_receiver(callee, this));
  return value_of(promise);
}

#define COMMON_METHODS(variant)                                                                    \
  METHOD_VARIANT("use", stack_use, 1, variant), METHOD_VARIANT("adopt", stack_adopt, 2, variant),  \
      METHOD_VARIANT("defer", stack_defer, 1, variant),                                            \
      METHOD_VARIANT("move", stack_move, 0, variant),                                              \
      ACCESSOR_VARIANT("disposed", stack_disposed, NULL, variant)

static const Member sync_methods[] = {
    COMMON_METHODS(SYNC),
    METHOD_VARIANT("dispose", stack_dispose, 0, SYNC),
    ALIAS("@@dispose", "dispose"),
    TAG("DisposableStack"),
    {0},
};

static const Member async_methods[] = {
    COMMON_METHODS(ASYNC),
    METHOD_VARIANT("disposeAsync", stack_dispose_async, 0, ASYNC),
    ALIAS("@@asyncDispose", "disposeAsync"),
    TAG("AsyncDisposableStack"),
    {0},
};

void disposable_stack_install(void) {
  add_class(
      &(ConstructorSpec){classes[SYNC].name, stack_construct, 0, SYNC, .methods = sync_methods},
      &prototypes[SYNC]);
  add_class(
      &(ConstructorSpec){classes[ASYNC].name, stack_construct, 0, ASYNC, .methods = async_methods},
      &prototypes[ASYNC]);
}
