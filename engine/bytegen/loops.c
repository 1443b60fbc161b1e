// The five kinds of loop.
#include "bytegen/generate.h"

static void emit_stack_check(Bytegen *gen, const Node *loop) {
  builder_force_expression_position(&gen->builder, loop->position);
  EMIT(gen, StackCheck);
}

static void generate_body(Bytegen *gen, const Node *node) {
  Control next;
  push_control(gen, &next, EXIT_CONTINUE, node);
  emit_stack_check(gen, node);
  generate_statement(gen, node->loop.body);
  pop_control(gen);
}

static void generate_condition(Bytegen *gen, Node *condition, Label *exit) {
  if (!condition || literal_truth(condition) == TRUTH_TRUE) return;
  Label go_on = {0};
  at_statement(gen, condition);
  generate_test(gen, condition, &go_on, exit, FALL_IF_TRUE);
  bind(gen, &go_on);
}

static bool is_never_true(const Node *condition) {
  return condition && literal_truth(condition) == TRUTH_FALSE;
}

void generate_do_while(Bytegen *gen, Node *node) {
  Control exit;
  push_control(gen, &exit, EXIT_BREAK, node);
  if (is_never_true(node->loop.condition)) {
    generate_body(gen, node);
  } else {
    Loop loop;
    begin_loop(gen, &loop);
    generate_body(gen, node);
    generate_condition(gen, node->loop.condition, &exit.label);
    end_loop(gen, &loop);
  }
  pop_control(gen);
}

// `renewed` is the scope that each iteration gets a copy of.
static void generate_tested_loop(Bytegen *gen, const Node *node, Node *next,
                                 const ScopeEntry *renewed) {
  if (is_never_true(node->loop.condition)) return;
  Control exit;
  Loop loop;
  push_control(gen, &exit, EXIT_BREAK, node);
  renew_scope(gen, renewed);
  begin_loop(gen, &loop);
  generate_condition(gen, node->loop.condition, &exit.label);
  generate_body(gen, node);
  renew_scope(gen, renewed);
  if (next) {
    at_statement(gen, next);
    generate_effect(gen, next);
  }
  end_loop(gen, &loop);
  pop_control(gen);
}

void generate_while(Bytegen *gen, Node *node) {
  generate_tested_loop(gen, node, NULL, &(ScopeEntry){0});
}

// An initializer that is an expression gives the loop no completion value.
static void generate_initializer(Bytegen *gen, Node *initializer) {
  Register completion = gen->completion;
  gen->completion = NO_REGISTER;
  if (initializer) generate_statement(gen, initializer);
  gen->completion = completion;
}

void generate_for(Bytegen *gen, Node *node) {
  ScopeEntry entry;
  enter_scope(gen, &entry, node->loop.scope);
  Resources resources = begin_resources(gen, node->loop.scope);
  generate_initializer(gen, node->loop.initializer);
  generate_tested_loop(gen, node, node->loop.next, &entry);
  end_resources(gen, &resources);
  leave_scope(gen, &entry);
}

// ---- for-in and for-of

static void generate_subject(Bytegen *gen, const Node *node) {
  Register mark = register_mark(gen);
  ScopeEntry entry;
  enter_scope(gen, &entry, node->each.scope);
  at_statement(gen, node->each.subject);
  generate_value(gen, node->each.subject);
  leave_scope(gen, &entry);
  release_registers(gen, mark);
}

// As in the V8 of the seed listings, the body does not reuse the temporary that carried the value
// to a named property.
static void assign_target(Bytegen *gen, const Node *node, Register value) {
  Node *target = node->each.target;
  Register mark = register_mark(gen);
  if (value == NO_REGISTER && (target->kind != NODE_IDENTIFIER || identifier_is_dynamic(target)))
    value = save_accumulator(gen);
  if (target->kind == NODE_MEMBER && key_is_name(target->member.key)) mark = register_mark(gen);
  Reference reference = prepare_reference(gen, target);
  if (value != NO_REGISTER) EMIT(gen, Ldar, value);
  store_reference(gen, &reference, node->slots[STORE_SLOT], NULL);
  release_registers(gen, mark);
}

static bool entry_takes_accumulator(const Scope *scope) {
  if (!scope) return false;
  SCOPE_EACH_VARIABLE(variable, scope)
  if (variable->starts_as_hole) return true;
  return scope->has_context || scope->has_using || scope->has_await_using;
}

// Takes the iteration's value.
static void generate_iteration(Bytegen *gen, const Node *node) {
  Register value = entry_takes_accumulator(node->each.scope) ? save_accumulator(gen) : NO_REGISTER;
  ScopeEntry entry;
  enter_scope(gen, &entry, node->each.scope);
  Resources resources = begin_resources(gen, node->each.scope);
  if (node->each.temporary) {
    initialize_variable(gen, node->each.temporary);
    emit_stack_check(gen, node);
    load_variable(gen, node->each.temporary);
    assign_target(gen, node, NO_REGISTER);
  } else {
    assign_target(gen, node, value);
    emit_stack_check(gen, node);
  }
  generate_statement(gen, node->each.body);
  end_resources(gen, &resources);
  leave_scope(gen, &entry);
}

static bool is_nullish_literal(const Node *node) {
  return node->kind == NODE_NULL ||
         (node->kind == NODE_IDENTIFIER && !identifier_is_dynamic(node) &&
          !node->reference.variable->scope && name_is(node->reference.name, "undefined"));
}

static void enumerate_keys(Bytegen *gen, const Node *node, Label *exit) {
  Register object = new_register(gen);
  EMIT(gen, ToObject, object);
  RegisterList state = new_registers(gen, 3);
  EMIT(gen, ForInPrepare, object, state.first);
  load_integer(gen, 0);
  Register index = save_accumulator(gen);

  Loop loop;
  Control next;
  begin_loop(gen, &loop);
  push_control(gen, &next, EXIT_CONTINUE, node);
  at_statement(gen, node->each.target);
  EMIT(gen, ForInContinue, index, state.first + 2);
  JUMP(gen, JumpIfFalse, exit);
  EMIT(gen, ForInNext, object, index, state.first, node->slots[OWN_SLOT]);
  JUMP(gen, JumpIfUndefined, &next.label);
  generate_iteration(gen, node);
  release_registers(gen, index + 1);
  pop_control(gen);
  EMIT(gen, ForInStep, index);
  EMIT(gen, Star, index);
  end_loop(gen, &loop);
}

void generate_for_in(Bytegen *gen, Node *node) {
  generate_initializer(gen, node->each.initializer);
  if (is_nullish_literal(node->each.subject)) return;
  Control exit;
  push_control(gen, &exit, EXIT_BREAK, node);
  generate_subject(gen, node);
  jump_if_nullish(gen, &exit.label);
  enumerate_keys(gen, node, &exit.label);
  pop_control(gen);
}

// Every way out but the iterator's own end passes the cleanup, which lies after the loop.
void generate_for_of(Bytegen *gen, Node *node) {
  generate_subject(gen, node);
  Iteration iteration = open_iteration(
      gen, node->flags & NODE_IS_AWAIT ? ITERATE_ASYNC : ITERATE_SYNC, node->each.subject);
  Control exit, next;
  Loop loop;
  push_control(gen, &exit, EXIT_BREAK, node);
  Cleanup *cleanup = push_cleanup(gen);
  begin_loop(gen, &loop);
  push_control(gen, &next, EXIT_CONTINUE, node);
  at_statement(gen, node->each.target);
  step_iteration(gen, &iteration, &exit.label, true);
  guard_cleanup(gen, cleanup);
  Register mark = register_mark(gen);
  generate_iteration(gen, node);
  release_registers(gen, mark);
  builder_end_try(&gen->builder, cleanup->handler);
  pop_control(gen);
  end_loop(gen, &loop);

  enter_cleanup_abruptly(gen, cleanup);
  close_iteration(gen, &iteration, cleanup);
  leave_cleanup(gen, cleanup);
  pop_control(gen);
}
