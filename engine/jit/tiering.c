// The interpreter spends a function's budget as it runs its bytecode, and calls here when none is
// left.
#include "jit/tiering.h"

#include "builder/builder.h"
#include "bytecode/bytecode.h"
#include "jit/deoptimizer.h"
#include "jit/jit.h"
#include "jit/natives.h"
#include "jit/pipeline.h"
#include "object/frame.h"

// Budgets are in bytes of interpreted bytecode. Compiling stops the program, so a function first
// runs for about as long as compiling it will take.
enum {
  BASE_BUDGET = 40000,
  BUDGET_PER_BYTE = 300,
  SOFT_EXIT_COST = 1000,
  MAX_BYTECODE_SIZE = 1 << 17,
  // After this many, code that never ran is compiled too.
  MAX_SOFT_DEOPTS = 12,
  // A last resort: each guess stops being made after a few failures. See ir/speculation.h.
  MAX_DISCARDS = 64,
};

int32_t stress_countdown;

Tiering *tiering_of(SharedFunction *shared) {
  if (!shared->optimized) HEAP_STORE(shared, optimized, &RECORD_NEW(Tiering, code)->cell);
  return (Tiering *)shared->optimized;
}

// It grows with each discard, so that feedback has time to settle.
static int32_t full_budget(SharedFunction *shared) {
  if (vm.options.always_opt) return 0;
  int64_t budget = BASE_BUDGET + (int64_t)BUDGET_PER_BYTE * shared->bytecode->length;
  return (int32_t)MIN(budget * (1 + tiering_of(shared)->discarded), INT32_MAX);
}

static OptimizedCode *find_code(const Tiering *tiering, int32_t osr_offset) {
  OptimizedCode *code = tiering->code;
  while (code && code->osr_offset != osr_offset) code = code->next;
  return code;
}

static void unlink_code(Tiering *tiering, const OptimizedCode *code) {
  void *owner = tiering;
  OptimizedCode **link = &tiering->code;
  for (; *link != code; link = &(*link)->next) owner = *link;
  *link = code->next;
  heap_write_barrier(owner);
}

void tiering_discard(OptimizedCode *code) {
  if (!code->watch->owner) return;
  code->watch->owner = NULL;
  code->watch->valid = false;
  machine_code_invalidate(&code->machine);
  SharedFunction *shared = code->shared;
  Tiering *tiering = tiering_of(shared);
  unlink_code(tiering, code);
  if (code->osr_offset == NO_OSR) shared->entry = vm.hooks.interpret;
  tiering->discarded++;
  shared->budget = full_budget(shared);
}

// A path that had never run may stay rare, so the code is kept until leaving it has cost as much as
// compiling again would. By then the interpreter has feedback for all such paths.
void tiering_left_for_new_code(OptimizedCode *code) {
  SharedFunction *shared = code->shared;
  if (!code->watch->valid) return;
  if (code->survives_soft_exits && (shared->budget -= SOFT_EXIT_COST) > 0) return;
  tiering_of(shared)->soft_deopts++;
  tiering_discard(code);
  if (code->survives_soft_exits) shared->budget = 0;
}

static void dependency_changed(Watch *watch, const char *cause) {
  if (RECORDING) report_invalidation(watch->owner, cause);
  tiering_discard(watch->owner);
}

void tiering_forbid(SharedFunction *shared, const char *reason) {
  shared->flags |= FUNCTION_NEVER_OPTIMIZE;
  shared->not_optimized = reason;
  if (RECORDING) shared_record(shared);
}

static void prepare(Compilation *compilation, const Tiering *tiering) {
  static int32_t compilation_count;
  compilation->id = compilation_count++;
  compilation->compile_cold_code = vm.options.always_opt || tiering->soft_deopts >= MAX_SOFT_DEOPTS;
  Watch *single_closure = shared_single_closure_watch(compilation->closure->shared);
  compilation->specialized_to_closure = single_closure;
  if (single_closure) compilation_depend_on(compilation, single_closure);
}

static bool dependencies_hold(const Compilation *compilation) {
  VECTOR_EACH (watch, &compilation->dependencies) {
    if (!(*watch)->valid) return false;
  }
  return true;
}

static OptimizedCode *install(const Compilation *compilation, const MachineCode *machine) {
  SharedFunction *shared = compilation->closure->shared;
  Tiering *tiering = tiering_of(shared);
  OptimizedCode *code = optimized_code_new(compilation, machine, dependency_changed);
  code->next = tiering->code;
  HEAP_STORE(tiering, code, code);
  if (code->osr_offset == NO_OSR) shared->entry = (FunctionEntry *)machine->start;
  stress_countdown = code->stress_interval = 2 + compilation->id % 7;
  return code;
}

static OptimizedCode *compile(Function *function, int32_t osr_offset, bool requested) {
  SharedFunction *shared = function->shared;
  const char *trigger = requested ? "requested" : osr_offset == NO_OSR ? "hot" : "hot loop";
  Compilation compilation;
  MachineCode machine = {0};
  compilation_init(&compilation, function, osr_offset);
  prepare(&compilation, tiering_of(shared));
  RECORD(compilation_begin,
         &(RecordedCompilation){compilation.id, shared_record(shared), osr_offset, trigger});
  run_pipeline(&compilation,
               (CodeOptions){deoptimize, vm.options.stress_deopt ? &stress_countdown : NULL},
               &machine);
  const char *failure = compilation.bailout;
  if (!failure && !dependencies_hold(&compilation)) {
    failure = "something that it relied on changed meanwhile";
    tiering_of(shared)->discarded++;
  }
  RECORD(compilation_end, (int32_t)machine.size, failure);
  if (compilation.bailout) tiering_forbid(shared, compilation.bailout);
  if (failure) machine_code_free(&machine);
  OptimizedCode *code = failure ? NULL : install(&compilation, &machine);
  if (code) code->survives_soft_exits = !requested && osr_offset == NO_OSR;
  compilation_free(&compilation);
  return code;
}

// Whether to compile now. Gives the function its next budget either way.
static bool is_due(SharedFunction *shared, bool requested) {
  Tiering *tiering = tiering_of(shared);
  if (shared->bytecode->length > MAX_BYTECODE_SIZE) tiering_forbid(shared, "it is too large");
  if (tiering->discarded >= MAX_DISCARDS) tiering_forbid(shared, "it deoptimized too often");
  if (shared->flags & FUNCTION_NEVER_OPTIMIZE) {
    shared->budget = INT32_MAX;
    return false;
  }
  shared->budget = full_budget(shared);
  if (tiering->is_warm || requested || vm.options.always_opt) return true;
  // Only now is its size known.
  tiering->is_warm = true;
  shared->budget -= BASE_BUDGET;
  return false;
}

static void function_is_hot(Function *function) {
  Tiering *tiering = tiering_of(function->shared);
  bool requested = tiering->entry_requested;
  tiering->entry_requested = false;
  if (is_due(function->shared, requested) && !find_code(tiering, NO_OSR))
    compile(function, NO_OSR, requested);
}

// A function that is called often is compiled for its next call first. Only a call that goes on
// for another budget is replaced on the stack.
static OptimizedCode *compile_for_loop(Function *function, int32_t offset, bool requested) {
  SharedFunction *shared = function->shared;
  if (!is_due(shared, requested)) return NULL;
  bool is_called_often = shared->feedback->words[FEEDBACK_INVOCATION_COUNT] > 2;
  if (requested || !is_called_often || find_code(tiering_of(shared), NO_OSR))
    return compile(function, offset, requested);
  compile(function, NO_OSR, false);
  return NULL;
}

static OsrEntry *loop_is_hot(Frame *frame, UNUSED uint32_t header_offset) {
  SharedFunction *shared = frame->function->shared;
  Tiering *tiering = tiering_of(shared);
  int32_t offset = (int32_t)(frame->pc - shared->bytecode->bytes);
  bool requested = tiering->osr_requested;
  tiering->osr_requested = false;
  OptimizedCode *code = find_code(tiering, offset);
  if (!code) code = compile_for_loop(frame->function, offset, requested);
  if (!code) return NULL;
  shared->budget = 0; // its next call will be as hot
  return (OsrEntry *)code->machine.start;
}

void jit_install(void) {
  vm.hooks.call_native = call_native;
  vm.initial_budget = INT32_MAX;
  if (vm.options.no_opt || !x64_is_supported()) return;
  vm.initial_budget = vm.options.always_opt ? 0 : BASE_BUDGET;
  vm.hooks.function_is_hot = function_is_hot;
  vm.hooks.loop_is_hot = loop_is_hot;
  vm.hooks.visit_optimized_frame = visit_optimized_frame;
}

void jit_finish(void) {
  if (vm.options.measure && RECORDING) measurements_report();
}
