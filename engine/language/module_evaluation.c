// Evaluating a linked graph of modules, top-level await included. The steps and the names are those
// of the specification's Cyclic Module Records.
#include "language/module_record.h"
#include "runtime/call.h"

static uint32_t async_count;

static Module **modules_of(const ValueList *list) { return (Module **)value_list_items(list); }

static bool has_top_level_await(const Module *module) {
  return module->script && module_program(module)->root->is_async;
}

static Value execute(Module *module) {
  if (!module->script) return module_make_value(module);
  Function *function =
      script_new_closure(module->script, module_program(module)->root, module->context);
  return call(value_of(function), VALUE_UNDEFINED, 0, NULL);
}

// ---- Asynchronous completion

static void succeed(Module *module) {
  module->async_order = 0;
  module->status = MODULE_EVALUATED;
  if (module->evaluation) promise_fulfill(module->evaluation, VALUE_UNDEFINED);
}

static void fail(Module *module, Value error) {
  if (module->status == MODULE_EVALUATED) return;
  HEAP_STORE(module, error, error);
  module->async_order = 0;
  module->status = MODULE_EVALUATED;
  if (module->evaluation) promise_reject(module->evaluation, error);
  for (size_t i = 0; i < module->async_parents.count; i++)
    fail(modules_of(&module->async_parents)[i], error);
}

static void gather_available_ancestors(const Module *module, ValueList *ready) {
  for (size_t i = 0; i < module->async_parents.count; i++) {
    Module *parent = modules_of(&module->async_parents)[i];
    if (!is_hole(parent->error) || !is_hole(parent->cycle_root->error)) continue;
    if (--parent->pending_dependencies) continue;
    value_list_push(ready, value_of(parent));
    if (!has_top_level_await(parent)) gather_available_ancestors(parent, ready);
  }
}

static int compare_async_order(const void *a, const void *b) {
  return (int)((*(Module *const *)a)->async_order - (*(Module *const *)b)->async_order);
}

static PromiseCallback settle;

static Value execute_async(Module *module) {
  promise_subscribe(as_pointer(TRY(execute(module))), settle, value_of(module));
  return VALUE_UNDEFINED;
}

static void execute_ready(Module *module) {
  if (module->status == MODULE_EVALUATED) return;
  bool awaits = has_top_level_await(module);
  if (is_exception(awaits ? execute_async(module) : execute(module)))
    fail(module, take_exception());
  else if (!awaits)
    succeed(module);
}

static Value settle(Value data, Value result, bool is_rejected) {
  Module *module = as_pointer(data);
  if (is_rejected) fail(module, result);
  if (module->status == MODULE_EVALUATED) return VALUE_UNDEFINED;
  succeed(module);
  ValueList ready = {0};
  gather_available_ancestors(module, &ready);
  qsort(modules_of(&ready), ready.count, sizeof(Module *), compare_async_order);
  for (size_t i = 0; i < ready.count; i++) execute_ready(modules_of(&ready)[i]);
  return VALUE_UNDEFINED;
}

// ---- The depth-first walk

typedef struct {
  ValueList stack;
  uint32_t next_index;
} Walk;

static Value evaluate(Module *module, Walk *walk);

static Value evaluate_dependency(Module *module, Module *required, Walk *walk) {
  TRY(evaluate(required, walk));
  if (required->status == MODULE_EVALUATING) {
    module->dfs_ancestor_index = MIN(module->dfs_ancestor_index, required->dfs_ancestor_index);
  } else {
    required = required->cycle_root;
    if (!is_hole(required->error)) return throw_value(required->error);
  }
  if (required->async_order) {
    module->pending_dependencies++;
    value_list_push(&required->async_parents, value_of(module));
    heap_write_barrier(required);
  }
  return VALUE_UNDEFINED;
}

static void close_cycle(Module *root, Walk *walk) {
  Module *member;
  do {
    member = modules_of(&walk->stack)[--walk->stack.count];
    member->status = member->async_order ? MODULE_EVALUATING_ASYNC : MODULE_EVALUATED;
    HEAP_STORE(member, cycle_root, root);
  } while (member != root);
}

static Value evaluate(Module *module, Walk *walk) {
  if (module->status != MODULE_LINKED)
    return is_hole(module->error) ? VALUE_UNDEFINED : throw_value(module->error);
  TRY(check_stack());
  module->status = MODULE_EVALUATING;
  module->dfs_index = module->dfs_ancestor_index = walk->next_index++;
  value_list_push(&walk->stack, value_of(module));
  for (uint32_t i = 0; i < module->requested->capacity; i++)
    TRY(evaluate_dependency(module, module_requested(module, i), walk));
  if (module->pending_dependencies || has_top_level_await(module)) {
    module->async_order = ++async_count;
    if (!module->pending_dependencies) TRY(execute_async(module));
  } else {
    TRY(execute(module));
  }
  if (module->dfs_ancestor_index == module->dfs_index) close_cycle(module, walk);
  return VALUE_UNDEFINED;
}

static void abandon(const Walk *walk, Value error) {
  for (size_t i = 0; i < walk->stack.count; i++) {
    Module *module = modules_of(&walk->stack)[i];
    module->status = MODULE_EVALUATED;
    module->cycle_root = module;
    HEAP_STORE(module, error, error);
  }
}

Promise *module_evaluate(Module *module) {
  if (module->cycle_root) module = module->cycle_root;
  if (module->evaluation) return module->evaluation;
  HEAP_STORE(module, evaluation, promise_new());
  Walk walk = {0};
  if (is_exception(evaluate(module, &walk))) {
    Value error = take_exception();
    abandon(&walk, error);
    promise_reject(module->evaluation, error);
  } else if (module->status == MODULE_EVALUATED) {
    promise_fulfill(module->evaluation, VALUE_UNDEFINED);
  }
  return module->evaluation;
}
