#include "host/setup.h"

#include "builtins/install.h"
#include "interpreter/interpreter.h"
#include "jit/jit.h"
#include "language/compile.h"
#include "runtime/realm.h"
#include "x64/regexp_translator.h"

#include <sys/mman.h>
#include <ucontext.h>

// A stack of our own makes the depth of recursion the same whoever calls us, under any ulimit.
#define JAVASCRIPT_STACK_SIZE (4UL << 20)
// Below it lies room for the parser and the compilers, which may run at any depth.
#define STACK_SIZE (JAVASCRIPT_STACK_SIZE + (24UL << 20))
#define GUARD_SIZE (1UL << 20)

static struct {
  int (*body)(void *data);
  void *data;
  int result;
} task;

static void start_engine(void) {
  heap_init((size_t)vm.options.max_heap_size << 20, vm.stack_base, vm.options.stress_gc);
  vm.hooks.interpret = interpreter_enter;
  jit_install();
  regexp_translator = &x64_regexp_translator;
  realm_init();
  builtins_install();
  language_install();
  task.result = task.body(task.data);
}

int setup_run(const EngineOptions *options, int (*body)(void *data), void *data) {
  CHECK(!vm.stack_base);
  char *stack = mmap(NULL, STACK_SIZE, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (stack == MAP_FAILED || mprotect(stack, GUARD_SIZE, PROT_NONE) != 0) out_of_memory();
  vm.options = *options;
  vm.stack_base = stack + STACK_SIZE;
  vm.stack_limit = vm.stack_base - JAVASCRIPT_STACK_SIZE;
  task.body = body;
  task.data = data;

  ucontext_t caller, engine;
  getcontext(&engine);
  engine.uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK_SIZE};
  engine.uc_link = &caller;
  makecontext(&engine, start_engine, 0);
  swapcontext(&caller, &engine);
  return task.result;
}
