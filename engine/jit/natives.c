// Each has the name and the meaning that it has in V8.
#include "jit/natives.h"

#include "jit/deoptimizer.h"
#include "jit/tiering.h"
#include "object/frame.h"
#include "runtime/errors.h"

// The bits of %GetOptimizationStatus, as in Node.js 20.
enum {
  STATUS_IS_FUNCTION = 1 << 0,
  STATUS_OPTIMIZER_OFF = 1 << 1,
  STATUS_ALWAYS_OPTIMIZE = 1 << 2,
  STATUS_MAYBE_DEOPTED = 1 << 3,
  STATUS_OPTIMIZED = 1 << 4,
  STATUS_TURBOFANNED = 1 << 6,
  STATUS_INTERPRETED = 1 << 7,
  STATUS_MARKED_FOR_OPTIMIZATION = 1 << 8,
};

static bool is_optimized(const SharedFunction *shared) {
  return !(shared->flags & FUNCTION_NATIVE) && shared->entry != vm.hooks.interpret;
}

// Feedback is collected from the first call, so there is nothing to prepare.
static Value prepare_for_optimization(UNUSED SharedFunction *shared) { return VALUE_UNDEFINED; }

static Value optimize_on_next_call(SharedFunction *shared) {
  if (is_optimized(shared)) return VALUE_UNDEFINED;
  tiering_of(shared)->entry_requested = true;
  shared->budget = 0;
  return VALUE_UNDEFINED;
}

static Value never_optimize(SharedFunction *shared) {
  tiering_forbid(shared, "the program used %NeverOptimizeFunction");
  return VALUE_UNDEFINED;
}

static Value deoptimize_function(SharedFunction *shared) {
  Tiering *tiering = tiering_of(shared);
  uint16_t discarded = tiering->discarded;
  while (tiering->code) watch_invalidate(tiering->code->watch, "%DeoptimizeFunction was called");
  tiering->discarded = discarded; // no guess of the optimizer's has failed
  return VALUE_UNDEFINED;
}

static Value optimization_status(SharedFunction *shared) {
  int32_t status = STATUS_IS_FUNCTION;
  if (!vm.hooks.function_is_hot) status |= STATUS_OPTIMIZER_OFF;
  if (vm.options.always_opt) status |= STATUS_ALWAYS_OPTIMIZE;
  if (vm.options.stress_deopt) status |= STATUS_MAYBE_DEOPTED;
  status |= is_optimized(shared) ? STATUS_OPTIMIZED | STATUS_TURBOFANNED : STATUS_INTERPRETED;
  if (tiering_of(shared)->entry_requested) status |= STATUS_MARKED_FOR_OPTIMIZATION;
  return value_from_int32(status);
}

// Replaces the caller at its next back edge.
static bool request_osr(const Activation *caller, UNUSED void *data) {
  if (!vm.frame || !vm.frame->function || vm.frame->function->shared != caller->shared)
    return false;
  tiering_of(caller->shared)->osr_requested = true;
  caller->shared->budget = 0;
  return false;
}

static const struct {
  const char *name;
  Value (*run)(SharedFunction *shared);
} function_natives[] = {
    {"PrepareFunctionForOptimization", prepare_for_optimization},
    {"OptimizeFunctionOnNextCall", optimize_on_next_call},
    {"NeverOptimizeFunction", never_optimize},
    {"DeoptimizeFunction", deoptimize_function},
    {"GetOptimizationStatus", optimization_status},
};

Value call_native(const char *name, Value *argv, uint32_t argc) {
  if (strcmp(name, "OptimizeOsr") == 0) {
    stack_walk(request_osr, NULL);
    return VALUE_UNDEFINED;
  }
  for (size_t i = 0; i < COUNT_OF(function_natives); i++) {
    if (strcmp(name, function_natives[i].name) != 0) continue;
    if (argc == 0 || !is_function(argv[0])) return throw_type_error("%%%s needs a function", name);
    return function_natives[i].run(as_function(argv[0])->shared);
  }
  return throw_syntax_error("%%%s is not supported", name);
}
