// `using` and `await using`: a scope collects its resources on a stack, and disposes of them
// however it is left.
#include "bytegen/generate.h"

Resources begin_resources(Bytegen *gen, const Scope *scope) {
  Resources resources = {.outer = gen->resources};
  if (!scope || !(scope->has_using || scope->has_await_using)) return resources;
  call_runtime(gen, RUNTIME_NewResourceStack, NULL, 0);
  gen->resources = save_accumulator(gen);
  resources.is_async = scope->has_await_using;
  resources.cleanup = begin_cleanup(gen);
  return resources;
}

static void note_error(Bytegen *gen) {
  CALL_RUNTIME(gen, AddDisposalError, FROM_REGISTER(gen->resources), FROM_ACCUMULATOR);
}

static void dispose_and_await(Bytegen *gen) {
  Label done = {0}, settled = {0};
  Loop loop;
  begin_loop(gen, &loop);
  CALL_RUNTIME(gen, DisposeResources, FROM_REGISTER(gen->resources));
  Register pending = save_accumulator(gen);
  EMIT(gen, TestEqualStrict, gen->resources, new_slot(gen, SLOT_COMPARE));
  JUMP(gen, JumpIfTrue, &done);
  uint32_t handler = begin_try(gen);
  EMIT(gen, Ldar, pending);
  generate_await(gen);
  begin_catch(gen, handler, &settled);
  note_error(gen);
  bind(gen, &settled);
  end_loop(gen, &loop);
  bind(gen, &done);
}

void end_resources(Bytegen *gen, const Resources *resources) {
  Cleanup *cleanup = resources->cleanup;
  if (!cleanup) return;
  Label noted = {0};
  enter_cleanup(gen, cleanup);
  load_is_throwing(gen, cleanup);
  JUMP(gen, JumpIfFalse, &noted);
  EMIT(gen, Ldar, cleanup->value);
  note_error(gen);
  bind(gen, &noted);
  if (resources->is_async)
    dispose_and_await(gen);
  else
    CALL_RUNTIME(gen, DisposeResources, FROM_REGISTER(gen->resources));
  leave_cleanup(gen, cleanup);
  gen->resources = resources->outer;
}
