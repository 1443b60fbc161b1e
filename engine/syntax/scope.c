// Questions about finished scopes.
#include "syntax/grammar.h"

enum { LARGEST_UNINDEXED_SCOPE = 8 };

static void build_table(Scope *scope) {
  uint32_t size = 1;
  while (size < scope->variable_count * 2) size *= 2;
  scope->table = ARENA_ARRAY(&scope->function->program->arena, Variable *, size);
  scope->table_mask = size - 1;
  SCOPE_EACH_VARIABLE(variable, scope) {
    if (variable->name == scope->function->program->parser->names.hidden) continue;
    uint32_t at = variable->name->hash & scope->table_mask;
    while (scope->table[at]) at = (at + 1) & scope->table_mask;
    scope->table[at] = variable;
  }
}

Variable *scope_find(Scope *scope, const Name *name) {
  if (scope->variable_count <= LARGEST_UNINDEXED_SCOPE) {
    SCOPE_EACH_VARIABLE(variable, scope) {
      if (name_equal(variable->name, name)) return variable;
    }
    return NULL;
  }
  if (!scope->table) build_table(scope);
  uint32_t at = name->hash & scope->table_mask;
  while (scope->table[at] && !name_equal(scope->table[at]->name, name))
    at = (at + 1) & scope->table_mask;
  return scope->table[at];
}

uint32_t scope_context_depth(const Scope *from, const Scope *to) {
  uint32_t depth = 0;
  for (; from != to; from = from->outer) depth += from->has_context;
  return depth;
}

Scope *scope_for_eval_vars(Scope *scope) {
  while (scope && scope->kind != SCOPE_FUNCTION && scope->kind != SCOPE_BODY) scope = scope->outer;
  return scope;
}

static const Scope *receiver_scope(const Scope *scope) {
  while (scope && !((scope->kind == SCOPE_FUNCTION || scope->kind == SCOPE_MODULE) &&
                    function_has_own_this(scope->function)))
    scope = scope->outer;
  return scope;
}

FunctionNode *scope_receiver(const Scope *scope) {
  scope = receiver_scope(scope);
  return scope ? scope->function : NULL;
}

Variable *scope_instance_initializer(const Scope *scope) {
  return scope_receiver(scope)->outer_scope->instance_initializer;
}
