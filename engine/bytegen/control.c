// Leaving statements: break, continue, return and throw, through any cleanup on their way.
//
// Cleaning code is emitted once. Each exit that passes it stores a token and jumps there; after the
// cleaning, a switch on the token carries the exit on.
#include "bytegen/generate.h"

void push_control(Bytegen *gen, Control *control, ExitKind kind, const Node *statement) {
  *control = (Control){.outer = gen->control, .context = gen->context, .exit = {kind, statement}};
  gen->control = control;
}

void pop_control(Bytegen *gen) {
  bind(gen, &gen->control->label);
  gen->control = gen->control->outer;
}

// ---- Exits

static bool is_same_exit(Exit a, Exit b) { return a.kind == b.kind && a.statement == b.statement; }

static void pop_contexts(Bytegen *gen, const ContextLink *target) {
  const ContextLink *link = gen->context;
  if (link == target) return;
  while (link->outer != target) link = link->outer;
  EMIT(gen, PopContext, link->saved);
}

// An exit without a value stores its token instead, so that no stale value stays live.
static void store_token(Bytegen *gen, const Cleanup *cleanup, int32_t token, bool has_value) {
  if (has_value) EMIT(gen, Star, cleanup->value);
  load_integer(gen, token);
  EMIT(gen, Star, cleanup->token);
  if (!has_value) EMIT(gen, Star, cleanup->value);
}

static void defer_exit(Bytegen *gen, Cleanup *cleanup, Exit exit) {
  uint32_t token = 0;
  while (token < cleanup->exits.count && !is_same_exit(cleanup->exits.items[token], exit)) token++;
  if (token == cleanup->exits.count) VECTOR_PUSH(&cleanup->exits, exit);
  store_token(gen, cleanup, (int32_t)token, exit.kind <= EXIT_RETURN);
}

void emit_return(Bytegen *gen) {
  const FunctionNode *function = gen->function;
  builder_set_statement_position(&gen->builder,
                                 function->end > function->start ? function->end - 1 : 0);
  EMIT(gen, Return);
}

void generate_exit(Bytegen *gen, Exit exit) {
  if (exit.kind == EXIT_THROW) {
    EMIT(gen, ReThrow);
    return;
  }
  Control *control = gen->control;
  while (control && !control->cleanup && !is_same_exit(control->exit, exit))
    control = control->outer;
  if (!control) {
    emit_return(gen);
    return;
  }
  pop_contexts(gen, control->context);
  if (control->cleanup) defer_exit(gen, control->cleanup, exit);
  JUMP(gen, Jump, &control->label);
}

// ---- Handlers

static Register save_context(Bytegen *gen) {
  Register context = new_register(gen);
  EMIT(gen, Mov, REGISTER_CONTEXT, context);
  return context;
}

uint32_t begin_try(Bytegen *gen) { return builder_begin_try(&gen->builder, save_context(gen)); }

void begin_catch(Bytegen *gen, uint32_t handler, Label *after) {
  builder_end_try(&gen->builder, handler);
  JUMP(gen, Jump, after);
  builder_begin_handler(&gen->builder, handler);
}

// ---- Cleanups

Cleanup *push_cleanup(Bytegen *gen) {
  Cleanup *cleanup = ARENA_NEW(gen->scratch, Cleanup);
  push_control(gen, &cleanup->control, EXIT_THROW, NULL);
  cleanup->control.cleanup = cleanup;
  cleanup->exits.arena = gen->scratch;
  VECTOR_PUSH(&cleanup->exits, (Exit){EXIT_THROW, NULL});
  cleanup->token = new_register(gen);
  cleanup->value = new_register(gen);
  cleanup->context = save_context(gen);
  return cleanup;
}

void guard_cleanup(Bytegen *gen, Cleanup *cleanup) {
  cleanup->handler = builder_begin_try(&gen->builder, cleanup->context);
}

Cleanup *begin_cleanup(Bytegen *gen) {
  Cleanup *cleanup = push_cleanup(gen);
  guard_cleanup(gen, cleanup);
  return cleanup;
}

void enter_cleanup_abruptly(Bytegen *gen, Cleanup *cleanup) {
  builder_begin_handler(&gen->builder, cleanup->handler);
  defer_exit(gen, cleanup, (Exit){EXIT_THROW, NULL});
  pop_control(gen);
}

void enter_cleanup(Bytegen *gen, Cleanup *cleanup) {
  builder_end_try(&gen->builder, cleanup->handler);
  store_token(gen, cleanup, -1, false);
  JUMP(gen, Jump, &cleanup->control.label);
  enter_cleanup_abruptly(gen, cleanup);
}

void load_is_throwing(Bytegen *gen, const Cleanup *cleanup) {
  EMIT(gen, Ldar, cleanup->token);
  EMIT(gen, ToBooleanLogicalNot);
}

void leave_cleanup(Bytegen *gen, const Cleanup *cleanup) {
  Label completed = {0};
  EMIT(gen, Ldar, cleanup->token);
  JumpTable table = builder_switch(&gen->builder, 0, cleanup->exits.count);
  JUMP(gen, Jump, &completed);
  for (uint32_t token = 0; token < cleanup->exits.count; token++) {
    Exit exit = cleanup->exits.items[token];
    builder_bind_entry(&gen->builder, &table, token);
    if (exit.kind <= EXIT_RETURN) EMIT(gen, Ldar, cleanup->value);
    generate_exit(gen, exit);
  }
  bind(gen, &completed);
}

// ---- Loops

// A generator resumes inside a loop by way of its header, so that the loop has one entry.
void begin_loop(Bytegen *gen, Loop *loop) {
  *loop = (Loop){0, gen->loops_seen++, gen->points_seen, gen->dispatch};
  uint32_t point_count = 0;
  if (gen->plan) {
    if (loop->number == gen->plan->points_in_loop.count) VECTOR_PUSH(&gen->plan->points_in_loop, 0);
    point_count = gen->plan->points_in_loop.items[loop->number];
  }
  for (uint32_t i = 0; i < point_count; i++) bind_resume_point(gen, gen->points_seen + i);
  loop->header = builder_mark(&gen->builder);
  if (point_count) dispatch_resume_points(gen, point_count);
  gen->loop_depth++;
}

void end_loop(Bytegen *gen, const Loop *loop) {
  builder_jump_loop(&gen->builder, loop->header, --gen->loop_depth);
  gen->dispatch = loop->outer_dispatch;
  if (gen->plan)
    gen->plan->points_in_loop.items[loop->number] = gen->points_seen - loop->first_point;
}
