// `yield`, `yield*` and `await`.
//
// Each suspension is a numbered *resume point*. A resumed function switches on its number at its
// entry, and again at the header of each loop around it. In running code the number is -1.
#include "bytegen/generate.h"

void dispatch_resume_points(Bytegen *gen, uint32_t count) {
  EMIT(gen, Ldar, gen->resume_point);
  gen->dispatch = (ResumeDispatch){builder_switch(&gen->builder, (int32_t)gen->points_seen, count),
                                   gen->points_seen};
}

void bind_resume_point(Bytegen *gen, uint32_t point) {
  builder_bind_entry(&gen->builder, &gen->dispatch.table, point - gen->dispatch.first_point);
}

static void mark_running(Bytegen *gen) {
  load_integer(gen, -1);
  EMIT(gen, Star, gen->resume_point);
}

void generate_resume_entry(Bytegen *gen) {
  Label start = {0};
  gen->generator = new_register(gen);
  gen->resume_point = new_register(gen);
  if (gen->plan->point_count) {
    EMIT(gen, Ldar, REGISTER_NEW_TARGET);
    JUMP(gen, JumpIfUndefined, &start);
    EMIT(gen, Star, gen->generator);
    EMIT(gen, LdaGeneratorField, gen->generator, GENERATOR_RESUME_POINT);
    EMIT(gen, Star, gen->resume_point);
    dispatch_resume_points(gen, gen->plan->point_count);
  }
  bind(gen, &start);
  mark_running(gen);
}

// The registers that are saved include the resume point's, which so becomes -1 again.
void generate_suspension(Bytegen *gen) {
  uint32_t point = gen->points_seen++, count = register_mark(gen);
  EMIT(gen, SuspendGenerator, gen->generator, 0, count, point);
  bind_resume_point(gen, point);
  EMIT(gen, ResumeGenerator, gen->generator, 0, count);
}

static void load_resume_mode(Bytegen *gen) {
  EMIT(gen, LdaGeneratorField, gen->generator, GENERATOR_RESUME_MODE);
}

void generate_await(Bytegen *gen) {
  Label fulfilled = {0};
  CALL_RUNTIME(gen, Await, FROM_REGISTER(gen->generator), FROM_ACCUMULATOR);
  generate_suspension(gen);
  Register sent = save_accumulator(gen);
  load_resume_mode(gen);
  JUMP(gen, JumpIfToBooleanFalse, &fulfilled); // RESUME_NEXT is 0
  EMIT(gen, Ldar, sent);
  EMIT(gen, ReThrow);
  bind(gen, &fulfilled);
  EMIT(gen, Ldar, sent);
  release_registers(gen, sent);
}

// Takes a ResumeMode. RESUME_THROW falls through; the other two are the table's entries.
static JumpTable switch_on_mode(Bytegen *gen) {
  return builder_switch(&gen->builder, RESUME_NEXT, RESUME_THROW);
}

static void return_sent_value(Bytegen *gen, Register sent) {
  EMIT(gen, Ldar, sent);
  if (gen->function->is_async) generate_await(gen);
  generate_exit(gen, (Exit){EXIT_RETURN, NULL});
}

void generate_yield(Bytegen *gen) {
  if (gen->function->is_async) generate_await(gen);
  generate_suspension(gen);
  Register sent = save_accumulator(gen);
  load_resume_mode(gen);
  JumpTable modes = switch_on_mode(gen);
  EMIT(gen, Ldar, sent);
  EMIT(gen, Throw);
  builder_bind_entry(&gen->builder, &modes, RESUME_RETURN);
  return_sent_value(gen, sent);
  builder_bind_entry(&gen->builder, &modes, RESUME_NEXT);
  EMIT(gen, Ldar, sent);
}

// ---- yield*

typedef struct {
  Iteration iteration;
  Register sent, mode, result;
} Delegation;

// Leaves in the accumulator the inner iterator's method for the current mode.
static void choose_method(Bytegen *gen, const Delegation *delegation) {
  const Iteration *inner = &delegation->iteration;
  Label chosen = {0}, cannot_throw = {0}, cannot_return = {0};
  EMIT(gen, Ldar, delegation->mode);
  JumpTable modes = switch_on_mode(gen);
  load_word(gen, inner->object, "throw");
  JUMP(gen, JumpIfNull, &cannot_throw);
  JUMP(gen, JumpIfNotUndefined, &chosen);
  bind(gen, &cannot_throw);
  close_iteration(gen, inner, NULL);
  RAISE_ERROR(gen, ERROR_NO_THROW_METHOD);

  builder_bind_entry(&gen->builder, &modes, RESUME_RETURN);
  load_word(gen, inner->object, "return");
  JUMP(gen, JumpIfNull, &cannot_return);
  JUMP(gen, JumpIfNotUndefined, &chosen);
  bind(gen, &cannot_return);
  return_sent_value(gen, delegation->sent);

  builder_bind_entry(&gen->builder, &modes, RESUME_NEXT);
  EMIT(gen, Ldar, inner->next);
  bind(gen, &chosen);
}

static void jump_unless_returning(Bytegen *gen, const Delegation *delegation, Label *target) {
  load_integer(gen, RESUME_RETURN);
  EMIT(gen, TestEqualStrict, delegation->mode, new_slot(gen, SLOT_COMPARE));
  JUMP(gen, JumpIfFalse, target);
}

// An async generator awaits what it is told to return; a rejection is passed on as a throw.
static void await_returned_value(Bytegen *gen, const Delegation *delegation) {
  Label done = {0};
  jump_unless_returning(gen, delegation, &done);
  uint32_t handler = begin_try(gen);
  EMIT(gen, Ldar, delegation->sent);
  generate_await(gen);
  EMIT(gen, Star, delegation->sent);
  begin_catch(gen, handler, &done);
  EMIT(gen, Star, delegation->sent);
  load_integer(gen, RESUME_THROW);
  EMIT(gen, Star, delegation->mode);
  bind(gen, &done);
}

static void pass_result_out(Bytegen *gen, const Delegation *delegation) {
  if (gen->function->is_async) {
    load_word(gen, delegation->result, "value");
  } else {
    CALL_RUNTIME(gen, DelegateYield, FROM_REGISTER(gen->generator));
    EMIT(gen, Ldar, delegation->result);
  }
  generate_suspension(gen);
  EMIT(gen, Star, delegation->sent);
  load_resume_mode(gen);
  EMIT(gen, Star, delegation->mode);
  if (gen->function->is_async) await_returned_value(gen, delegation);
}

void generate_yield_star(Bytegen *gen, const Node *source) {
  IterationKind kind = gen->function->is_async ? ITERATE_ASYNC : ITERATE_BY_PROTOCOL;
  Delegation delegation = {.iteration = open_iteration(gen, kind, source)};
  EMIT(gen, LdaUndefined);
  delegation.sent = save_accumulator(gen);
  delegation.result = save_accumulator(gen);
  load_integer(gen, RESUME_NEXT);
  delegation.mode = save_accumulator(gen);

  Label done = {0}, go_on = {0};
  Loop loop;
  begin_loop(gen, &loop);
  choose_method(gen, &delegation);
  CALL_FUNCTION(gen, save_accumulator(gen), FROM_REGISTER(delegation.iteration.object),
                FROM_REGISTER(delegation.sent));
  check_iterator_result(gen, &delegation.iteration, delegation.result, &done);
  pass_result_out(gen, &delegation);
  end_loop(gen, &loop);

  bind(gen, &done);
  load_word(gen, delegation.result, "value");
  EMIT(gen, Star, delegation.result);
  jump_unless_returning(gen, &delegation, &go_on);
  EMIT(gen, Ldar, delegation.result);
  generate_exit(gen, (Exit){EXIT_RETURN, NULL});
  bind(gen, &go_on);
  EMIT(gen, Ldar, delegation.result);
}
