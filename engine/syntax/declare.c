// Opens scopes and declares variables in them, refusing declarations that conflict.
//
// A Name points at its innermost declaration in the open scopes, and each variable at the one it
// hides, so neither declaring nor resolving needs a table.
#include "syntax/grammar.h"

#define NOT_READY UINT32_MAX

void scope_reopen(Parser *p, Scope *scope) {
  scope->first_reference = p->references.count;
  scope->first_function = p->declared_functions.count;
  scope->first_hoisted = p->hoisted_functions.count;
  p->scope = scope;
}

Scope *scope_open(Parser *p, ScopeKind kind) {
  Scope *scope = ARENA_NEW(p->trees, Scope), *outer = p->scope;
  scope->kind = kind;
  scope->outer = outer;
  scope->function = p->in.function;
  scope->start = current(p)->start;
  if (outer && outer->function == scope->function) {
    scope->sibling = outer->inner;
    outer->inner = scope;
  }
  scope_reopen(p, scope);
  return scope;
}

Variable *variable_add(Arena *arena, Scope *scope, Name *name, VariableKind kind) {
  Variable *variable = ARENA_NEW(arena, Variable);
  variable->name = name;
  variable->scope = scope;
  variable->kind = kind;
  *(scope->last_variable ? &scope->last_variable->next : &scope->variables) = variable;
  scope->last_variable = variable;
  scope->variable_count++;
  return variable;
}

Variable *declare_hidden(Parser *p, Scope *scope) {
  Variable *variable = variable_add(p->trees, scope, p->names.hidden, VARIABLE_HIDDEN);
  variable->is_used = variable->is_assigned = true;
  return variable;
}

Variable *declare_hidden_in_context(Parser *p, Scope *scope) {
  Variable *variable = declare_hidden(p, scope);
  variable->is_captured = true;
  variable->is_assigned = false;
  return variable;
}

// Puts a new variable into its name's chain at `link`.
static Variable *bind_new(Parser *p, Scope *scope, Name *name, VariableKind kind, Variable **link) {
  Variable *variable = variable_add(p->trees, scope, name, kind);
  variable->shadowed = *link;
  return *link = variable;
}

static _Noreturn void fail_redeclared(Parser *p, const Token *token) {
  FAIL_AT(p, token, "Identifier '%s' has already been declared", name_for_message(p, token->name));
}

static bool is_var_like(const Variable *variable) { return variable->kind <= VARIABLE_PARAMETER; }

static bool is_inside_var_scope(const Parser *p, const Scope *scope) {
  return scope->function == p->in.function && scope != p->in.var_scope &&
         scope->kind != SCOPE_FUNCTION;
}

// Until variables are placed, a var's `index` is one past where it was last declared.
static Variable *declare_var(Parser *p, const Token *token) {
  Variable **link = &token->name->binding;
  for (; *link && is_inside_var_scope(p, (*link)->scope); link = &(*link)->shadowed)
    if (!(*link)->is_catch_parameter) fail_redeclared(p, token);
  Variable *variable = *link;
  if (!variable || variable->scope != p->in.var_scope)
    variable = bind_new(p, p->in.var_scope, token->name, VARIABLE_VAR, link);
  if (!is_var_like(variable)) fail_redeclared(p, token);
  variable->index = token->start + 1;
  return variable;
}

static bool conflicts_with_lexical(const Variable *earlier, const Scope *scope) {
  if (!earlier || earlier->scope->function != scope->function) return false;
  if (earlier->scope == scope) return true;
  bool is_parameter = earlier->scope == scope->outer &&
                      (scope->kind == SCOPE_BODY ||
                       (scope->kind == SCOPE_BLOCK && scope->outer->kind == SCOPE_CATCH));
  if (is_parameter) return true;
  while (earlier && earlier->is_catch_parameter) earlier = earlier->shadowed;
  return earlier && is_var_like(earlier) && earlier->index > scope->start; // a var hoisted out
}

static Variable *declare_lexical(Parser *p, const Token *token, VariableKind kind) {
  if (conflicts_with_lexical(token->name->binding, p->scope)) fail_redeclared(p, token);
  Variable *variable = bind_new(p, p->scope, token->name, kind, &token->name->binding);
  variable->ready_position = NOT_READY;
  variable->is_used = true;
  return variable;
}

static Variable *declare_parameter(Parser *p, const Token *token) {
  Variable *earlier = token->name->binding;
  if (!earlier || earlier->scope != p->scope)
    return bind_new(p, p->scope, token->name, VARIABLE_PARAMETER, &token->name->binding);
  if (!p->in.duplicate_parameter.name) p->in.duplicate_parameter = *token;
  earlier->is_assigned = true;
  return earlier;
}

Variable *declare_variable(Parser *p, const Token *token, VariableKind kind) {
  if (kind == VARIABLE_VAR) return declare_var(p, token);
  if (kind == VARIABLE_PARAMETER) return declare_parameter(p, token);
  if (token->name->token == TOKEN_LET && p->scope->kind != SCOPE_CATCH)
    FAIL_AT(p, token, "let is disallowed as a lexically bound name");
  return declare_lexical(p, token, kind);
}

void end_dead_zones(Parser *p, Variable *last) {
  for (Variable *variable = last ? last->next : p->scope->variables; variable;
       variable = variable->next)
    if (variable->kind != VARIABLE_HIDDEN) variable->ready_position = previous_end(p);
}

Node *initializing_reference(Parser *p, Variable *variable, const Token *token) {
  Node *node = node_new(p, NODE_IDENTIFIER, token->start);
  node->end = token->end;
  node->flags = NODE_INITIALIZES;
  node->reference.name = variable->name;
  node->reference.variable = variable;
  return node;
}

// Functions

static Variable *declare_block_function(Parser *p, Node *declaration, const Token *name) {
  const FunctionNode *function = declaration->declared_function.function;
  bool is_legacy = !p->in.is_strict && !function->is_async && !function->is_generator;
  Variable *variable = name->name->binding;
  if (!is_legacy || !variable || variable->scope != p->scope || !variable->is_redeclarable)
    variable = declare_lexical(p, name, VARIABLE_LET);
  variable->ready_position = 0;
  variable->is_redeclarable = is_legacy;
  if (is_legacy) VECTOR_PUSH(&p->hoisted_functions, declaration);
  return variable;
}

void declare_function(Parser *p, Node *declaration, const Token *name) {
  bool is_var = p->scope == p->in.var_scope && p->scope->kind != SCOPE_MODULE;
  Variable *variable = is_var ? declare_var(p, name) : declare_block_function(p, declaration, name);
  variable->is_assigned |= variable->is_function || variable->kind == VARIABLE_PARAMETER;
  variable->is_function = variable->is_used = true;
  declaration->declared_function.variable = variable;
  VECTOR_PUSH(&p->declared_functions, declaration);
}

// Sloppy eval

// The declaration that a var of this name, made by an eval called in `scope`, would meet on its
// way to the function or script that receives it.
static Variable *find_obstacle(Scope *scope, const Name *name) {
  for (; scope; scope = scope->outer) {
    Variable *variable = scope_find(scope, name);
    if (variable && !variable->is_catch_parameter && variable->kind != VARIABLE_CALLEE &&
        !variable_leaves_eval(variable))
      return variable;
    if (scope->kind == SCOPE_FUNCTION || scope->kind == SCOPE_BODY) break;
  }
  return NULL;
}

void place_eval_vars(Parser *p, Scope *scope) {
  VariableLocation location = scope_for_eval_vars(scope) ? LOCATION_LOOKUP : LOCATION_GLOBAL;
  SCOPE_EACH_VARIABLE(variable, scope) {
    if (variable->kind != VARIABLE_VAR) continue;
    Variable *existing = find_obstacle(scope->outer, variable->name);
    if (existing && !is_var_like(existing)) {
      uint32_t start = variable->index - 1;
      fail_redeclared(p, &(Token){.name = variable->name,
                                  .start = start,
                                  .end = start + variable->name->chars.length});
    }
    if (!existing || location == LOCATION_GLOBAL) variable->location = location;
  }
  NODE_EACH(declaration, scope->functions) {
    Variable **variable = &declaration->declared_function.variable;
    if ((*variable)->location == LOCATION_NONE)
      *variable = find_obstacle(scope->outer, (*variable)->name);
  }
}

// Annex B.3.2: a function in a sloppy block is also a var, unless that var would be an error.

static Variable *var_for_block_function(Parser *p, Scope *scope, Name *name) {
  Variable *variable = name->binding;
  if (scope->kind == SCOPE_EVAL) {
    Variable *existing = find_obstacle(scope->outer, name);
    if (existing && !is_var_like(existing)) return NULL;
    if (existing && existing->location != LOCATION_GLOBAL) return existing;
  } else if (name == p->names.arguments && function_has_own_this(scope->function)) {
    return NULL;
  }
  Variable *parameter = variable && variable->scope == scope && scope->kind == SCOPE_BODY
                            ? variable->shadowed
                            : variable;
  if (parameter && (parameter->kind == VARIABLE_PARAMETER
                        ? parameter->scope == scope
                        : scope->kind == SCOPE_BODY && parameter->scope == scope->outer))
    return NULL;
  if (!variable || variable->scope != scope) {
    variable = bind_new(p, scope, name, VARIABLE_VAR, &name->binding);
    variable->is_annex_b = true;
  }
  variable->is_used = variable->is_assigned = true;
  return variable;
}

void hoist_block_functions(Parser *p, Scope *scope) {
  uint32_t kept = scope->first_hoisted;
  for (uint32_t i = kept; i < p->hoisted_functions.count; i++) {
    Node *declaration = p->hoisted_functions.items[i];
    const Variable *own = declaration->declared_function.variable, *rival = own->name->binding;
    if (rival && rival != own && rival->scope == scope && !is_var_like(rival) &&
        !rival->is_catch_parameter)
      continue;
    if (scope == p->in.var_scope)
      declaration->declared_function.hoisted = var_for_block_function(p, scope, own->name);
    else
      p->hoisted_functions.items[kept++] = declaration;
  }
  p->hoisted_functions.count = kept;
}
