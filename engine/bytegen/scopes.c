// Entering and leaving scopes, with their contexts.
#include "bytegen/generate.h"

const ScopeDescription *bytegen_describe_scope(const Scope *scope) {
  Arena *arena = &scope->function->program->arena;
  bool *immutable = ARENA_ARRAY(arena, bool, scope->context_slot_count);
  bool has_aliases = scope->function->body->has_mapped_arguments;
  SCOPE_EACH_VARIABLE(variable, scope)
  if (variable->location == LOCATION_CONTEXT || variable->location == LOCATION_IMPORT)
    immutable[variable->index - CONTEXT_FIRST_SLOT] =
        !variable->is_assigned && !(has_aliases && variable->kind == VARIABLE_PARAMETER);
  ScopeDescription description = {scope->context_slot_count, immutable,
                                  scope->object ? scope->object->index : 0,
                                  scope->kind == SCOPE_WITH};
  return arena_copy(arena, &description, sizeof description);
}

static void create_block_context(Bytegen *gen, const Scope *scope) {
  Constant description = {CONSTANT_SCOPE, .scope = bytegen_describe_scope(scope)};
  EMIT(gen, CreateBlockContext,
       constant_pool_add_shared(&gen->builder.writer.pool, scope, description));
}

void push_context(Bytegen *gen, ContextLink *link, Register saved) {
  *link = (ContextLink){gen->context, saved};
  gen->context = link;
  EMIT(gen, PushContext, saved);
}

// A function's context starts with undefined in its slots, a block's with holes.
static void give_first_value(Bytegen *gen, const Variable *variable, bool is_block) {
  bool holds_hole = is_block && variable->location == LOCATION_CONTEXT;
  if (variable->copies_parameter)
    load_variable(gen, variable->shadowed);
  else if (variable->starts_as_hole && !holds_hole)
    EMIT(gen, LdaTheHole);
  else if (is_block && variable->kind == VARIABLE_VAR && !variable->is_function)
    EMIT(gen, LdaUndefined);
  else
    return;
  initialize_variable(gen, variable);
}

void initialize_scope(Bytegen *gen, const Scope *scope) {
  bool is_block = scope != gen->function->body->scope;
  SCOPE_EACH_VARIABLE(variable, scope)
  if (variable->location == LOCATION_REGISTER || variable->location == LOCATION_CONTEXT)
    give_first_value(gen, variable, is_block);
  if (is_block && scope->object && scope->kind != SCOPE_WITH) {
    EMIT(gen, LdaUndefined);
    initialize_variable(gen, scope->object);
  }
  NODE_EACH(declaration, scope->functions) {
    generate_closure(gen, declaration->declared_function.function, NO_REGISTER, 0);
    initialize_variable(gen, declaration->declared_function.variable);
  }
}

void enter_scope(Bytegen *gen, ScopeEntry *entry, Scope *scope) {
  *entry = (ScopeEntry){.scope = scope, .outer = gen->scope};
  if (!scope) return;
  gen->scope = scope;
  if (scope->has_context) {
    create_block_context(gen, scope);
    push_context(gen, &entry->link, new_register(gen));
  }
  initialize_scope(gen, scope);
}

void leave_scope(Bytegen *gen, const ScopeEntry *entry) {
  gen->scope = entry->outer;
  if (!entry->scope || !entry->scope->has_context) return;
  EMIT(gen, PopContext, entry->link.saved);
  gen->context = entry->link.outer;
}

void renew_scope(Bytegen *gen, const ScopeEntry *entry) {
  const Scope *scope = entry->scope;
  if (!scope || !scope->has_context) return;
  Register old = new_register(gen);
  EMIT(gen, Mov, REGISTER_CONTEXT, old);
  EMIT(gen, PopContext, entry->link.saved);
  create_block_context(gen, scope);
  EMIT(gen, PushContext, entry->link.saved);
  for (uint32_t i = 0; i < scope->context_slot_count; i++) {
    EMIT(gen, LdaContextSlot, old, CONTEXT_FIRST_SLOT + i, 0);
    EMIT(gen, StaContextSlot, REGISTER_CONTEXT, CONTEXT_FIRST_SLOT + i, 0);
  }
  release_registers(gen, old);
}
