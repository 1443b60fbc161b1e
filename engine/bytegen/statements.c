// Statements, apart from loops and `switch`.
#include "bytegen/generate.h"

// A compound statement in a script or an eval completes with undefined unless a part has a value.
static void reset_completion(Bytegen *gen) {
  if (gen->completion == NO_REGISTER) return;
  EMIT(gen, LdaUndefined);
  EMIT(gen, Star, gen->completion);
}

static void generate_expression_statement(Bytegen *gen, Node *node) {
  at_statement(gen, node);
  if (gen->completion == NO_REGISTER)
    generate_effect(gen, node->operand);
  else
    generate_into(gen, node->operand, gen->completion);
}

static void generate_declaration(Bytegen *gen, const Node *node) {
  Register mark = register_mark(gen);
  NODE_EACH(declarator, node->list) {
    if (!declarator->assign.value && node->op == VARIABLE_VAR) continue;
    at_statement(gen, declarator);
    generate_assignment(gen, declarator);
    release_registers(gen, mark);
  }
}

// The function was made on entry to its scope; only Annex B's copy is left to do.
static NOINLINE void generate_function_declaration(Bytegen *gen, const Node *node) {
  const Variable *hoisted = node->declared_function.hoisted;
  if (!hoisted) return;
  load_variable(gen, node->declared_function.variable);
  if (hoisted->location == LOCATION_GLOBAL)
    CALL_RUNTIME(gen, StoreGlobalBlockFunction, FROM_CONSTANT(name_constant(gen, hoisted->name)),
                 FROM_ACCUMULATOR);
  else
    initialize_variable(gen, hoisted);
}

static NOINLINE void generate_block(Bytegen *gen, const Node *node) {
  ScopeEntry entry;
  enter_scope(gen, &entry, node->block.scope);
  Resources resources = begin_resources(gen, node->block.scope);
  generate_statements(gen, node->block.statements);
  end_resources(gen, &resources);
  leave_scope(gen, &entry);
}

static NOINLINE void generate_labeled(Bytegen *gen, const Node *node) {
  Control control;
  push_control(gen, &control, EXIT_BREAK, node);
  generate_statement(gen, node->operand);
  pop_control(gen);
}

static void generate_return(Bytegen *gen, const Node *node) {
  at_statement(gen, node);
  generate_value_or_undefined(gen, node->operand);
  if (node->operand && gen->function->is_async && gen->function->is_generator) generate_await(gen);
  generate_exit(gen, (Exit){EXIT_RETURN, NULL});
}

static NOINLINE void generate_with(Bytegen *gen, const Node *node) {
  at_statement(gen, node);
  generate_value(gen, node->with.object);
  Register object = new_register(gen);
  EMIT(gen, ToObject, object);
  ScopeEntry entry;
  enter_scope(gen, &entry, node->with.scope);
  EMIT(gen, Ldar, object);
  initialize_variable(gen, node->with.scope->object);
  generate_statement(gen, node->with.body);
  leave_scope(gen, &entry);
}

static void generate_try_catch(Bytegen *gen, const Node *node) {
  if (!node->try_.handler) {
    generate_statement(gen, node->try_.block);
    return;
  }
  Label after = {0};
  Register mark = register_mark(gen);
  uint32_t handler = begin_try(gen);
  generate_statement(gen, node->try_.block);
  begin_catch(gen, handler, &after);
  Register exception = save_accumulator(gen);
  ScopeEntry entry;
  enter_scope(gen, &entry, node->try_.scope);
  if (node->try_.parameter) assign_element(gen, node->try_.parameter, exception);
  reset_completion(gen);
  generate_statement(gen, node->try_.handler);
  leave_scope(gen, &entry);
  release_registers(gen, mark);
  bind(gen, &after);
}

// Its own completion value counts only if it is left early.
static void generate_finalizer(Bytegen *gen, Node *finalizer) {
  if (gen->completion == NO_REGISTER) {
    generate_statement(gen, finalizer);
    return;
  }
  EMIT(gen, Ldar, gen->completion);
  Register earlier = save_accumulator(gen);
  reset_completion(gen);
  generate_statement(gen, finalizer);
  EMIT(gen, Mov, earlier, gen->completion);
}

static NOINLINE void generate_try(Bytegen *gen, const Node *node) {
  Cleanup *cleanup = node->try_.finalizer ? begin_cleanup(gen) : NULL;
  generate_try_catch(gen, node);
  if (!cleanup) return;
  enter_cleanup(gen, cleanup);
  generate_finalizer(gen, node->try_.finalizer);
  leave_cleanup(gen, cleanup);
}

static void generate_compound_statement(Bytegen *gen, Node *node) {
  reset_completion(gen);
  switch (node->kind) {
  case NODE_IF:
    at_statement(gen, node);
    generate_branches(gen, node, generate_statement);
    break;
  case NODE_DO_WHILE: generate_do_while(gen, node); break;
  case NODE_WHILE: generate_while(gen, node); break;
  case NODE_FOR: generate_for(gen, node); break;
  case NODE_FOR_IN: generate_for_in(gen, node); break;
  case NODE_FOR_OF: generate_for_of(gen, node); break;
  case NODE_SWITCH: generate_switch(gen, node); break;
  case NODE_WITH: generate_with(gen, node); break;
  case NODE_TRY: generate_try(gen, node); break;
  default: UNREACHABLE();
  }
}

void generate_statement(Bytegen *gen, Node *node) {
  Register mark = register_mark(gen);
  switch (node->kind) {
  case NODE_EMPTY: break;
  case NODE_EXPRESSION: generate_expression_statement(gen, node); break;
  case NODE_DECLARATION: generate_declaration(gen, node); break;
  case NODE_FUNCTION_DECLARATION: generate_function_declaration(gen, node); break;
  case NODE_INITIALIZE_MEMBER: generate_member_initialization(gen, node->operand); break;
  case NODE_BLOCK: generate_block(gen, node); break;
  case NODE_LABELED: generate_labeled(gen, node); break;
  case NODE_RETURN: generate_return(gen, node); break;
  case NODE_BREAK:
  case NODE_CONTINUE:
    at_statement(gen, node);
    generate_exit(gen,
                  (Exit){node->kind == NODE_BREAK ? EXIT_BREAK : EXIT_CONTINUE, node->jump_target});
    break;
  case NODE_THROW:
    at_statement(gen, node);
    generate_value(gen, node->operand);
    at_expression(gen, node);
    EMIT(gen, Throw);
    break;
  case NODE_DEBUGGER:
    at_statement(gen, node);
    EMIT(gen, Debugger);
    break;
  default: generate_compound_statement(gen, node);
  }
  release_registers(gen, mark);
}

// Whether it plainly ends in a break, a continue or a return.
static bool is_jump(const Node *node) {
  while (node->kind == NODE_IF) {
    if (!node->branch.otherwise || !is_jump(node->branch.then)) return false;
    node = node->branch.otherwise;
  }
  if (node->kind != NODE_BLOCK)
    return node->kind == NODE_BREAK || node->kind == NODE_CONTINUE || node->kind == NODE_RETURN;
  NodeList statements = node->block.statements;
  return statements.count && is_jump(statements.items[statements.count - 1]);
}

void generate_statements(Bytegen *gen, NodeList statements) {
  for (uint32_t i = 0; i < statements.count; i++) {
    if (i && is_jump(statements.items[i - 1])) break;
    generate_statement(gen, statements.items[i]);
  }
}
