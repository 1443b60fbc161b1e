// Joins references to variables. When a scope ends, all of its declarations are known: it takes
// the references that it declares and leaves the rest to the scope around it.
#include "syntax/grammar.h"

// Binding

static bool may_run_in_dead_zone(const Reference *reference, const Variable *variable) {
  if (!variable->ready_position || variable->scope->kind == SCOPE_SCRIPT) return false;
  if (reference->node && reference->node->flags & NODE_INITIALIZES) return false;
  return reference->earliest < variable->ready_position || variable->scope->kind == SCOPE_SWITCH;
}

static uint8_t reference_flags(const Reference *reference) {
  bool writes = reference->node && reference->node->flags & NODE_IS_WRITTEN;
  return reference->flags | (writes ? REFERENCE_WRITES : 0);
}

static bool is_written_by_programs(const Parser *p, const Node *node) {
  const Name *name = node->reference.name;
  return node->kind == NODE_IDENTIFIER && name != p->names.home_object &&
         name != p->names.constructor;
}

// A var's only write counts as its initialization, if it can run but once for each variable.
static void note_write(Variable *variable, uint8_t flags) {
  bool runs_once = !(flags & (REFERENCE_CAPTURES | REFERENCE_DYNAMIC | REFERENCE_IN_LOOP));
  if (variable->kind == VARIABLE_VAR && runs_once && !variable->is_function &&
      !variable->is_initialized)
    variable->is_initialized = true;
  else
    variable->is_assigned = true;
}

static inline void bind(const Parser *p, const Reference *reference, Variable *variable) {
  uint8_t flags = reference_flags(reference);
  bool needs_check = may_run_in_dead_zone(reference, variable);
  variable->is_used = true;
  if (flags & (REFERENCE_CAPTURES | REFERENCE_DYNAMIC)) variable->is_captured = true;
  if (flags & REFERENCE_WRITES && !variable_is_constant(variable)) note_write(variable, flags);
  if (needs_check) variable->starts_as_hole = true;
  Node *node = reference->node;
  if (!node) return;
  node->reference.variable = variable;
  if (needs_check) node->flags |= NODE_NEEDS_HOLE_CHECK;
  if (UNLIKELY(flags & REFERENCE_DYNAMIC) && is_written_by_programs(p, node))
    node->flags |= NODE_IS_DYNAMIC;
}

// A class's private names are not visible in its heritage.
static bool is_visible(const Variable *variable, const Reference *reference) {
  if (UNLIKELY(variable->kind >= VARIABLE_PRIVATE_FIELD))
    return reference->position >= variable->scope->start;
  return !variable_leaves_eval(variable);
}

static void pass_out_of(const Scope *scope, Reference *reference) {
  reference->flags = reference_flags(reference);
  if (scope->object) reference->flags |= REFERENCE_DYNAMIC;
  if (scope->kind != SCOPE_FUNCTION) return;
  reference->flags |= REFERENCE_CAPTURES;
  reference->earliest = earliest_call_position(scope->function, reference->earliest);
}

// Variables that a function has without declaring them. Each is made on its first use.

static Variable *implicit_variable(Parser *p, Variable **place, Name *name, VariableKind kind) {
  if (!*place) *place = variable_add(p->trees, p->in.function->body->scope, name, kind);
  return *place;
}

static Variable *this_variable(Parser *p, FunctionNode *function) {
  Variable *variable = implicit_variable(p, &function->body->this_, p->names.this_, VARIABLE_THIS);
  if (function->kind == FUNCTION_DERIVED_CONSTRUCTOR) {
    variable->ready_position = UINT32_MAX;
    variable->is_used = variable->starts_as_hole = true;
  }
  return variable;
}

static Variable *arguments_variable(Parser *p, FunctionNode *function) {
  VariableKind kind = function->has_simple_parameters ? VARIABLE_VAR : VARIABLE_LET;
  Variable *variable = implicit_variable(p, &function->body->arguments, p->names.arguments, kind);
  variable->is_initialized = true;
  return variable;
}

// The home scope is part of the function's outline, so it outlasts the tree.
static Variable *home_object_variable(Parser *p, FunctionNode *function) {
  if (!function->home_scope) {
    Scope *scope = function->home_scope = ARENA_NEW(&p->program->arena, Scope);
    *scope = (Scope){.kind = SCOPE_HOME,
                     .outer = function->outer_scope,
                     .function = function->outer_scope->function,
                     .has_context = true,
                     .context_slot_count = 1};
    Variable *variable =
        variable_add(&p->program->arena, scope, p->names.home_object, VARIABLE_HIDDEN);
    variable->location = LOCATION_CONTEXT;
    variable->index = CONTEXT_FIRST_SLOT;
    function->body->scope->outer = scope;
  }
  return function->home_scope->variables;
}

static bool has_arguments_object(const FunctionNode *function) {
  return function_has_own_this(function) && !function_is_top_level(function) &&
         !function_is_class_initializer(function);
}

static Variable *find_implicit(Parser *p, FunctionNode *function, Name *name) {
  FunctionBody *body = function->body;
  if (function_has_own_this(function)) {
    if (name == p->names.this_) return this_variable(p, function);
    if (name == p->names.new_target)
      return implicit_variable(p, &body->new_target, name, VARIABLE_HIDDEN);
    if (name == p->names.constructor)
      return implicit_variable(p, &body->constructor, name, VARIABLE_HIDDEN);
    if (name == p->names.home_object) return home_object_variable(p, function);
    if (name == p->names.arguments && has_arguments_object(function))
      return arguments_variable(p, function);
  }
  if (name == function->name && function->is_named_expression)
    return implicit_variable(p, &body->callee, name, VARIABLE_CALLEE);
  return NULL;
}

// A `var arguments` starts out as the arguments object.
static void adopt_declared_arguments(Parser *p, const Scope *scope) {
  Variable *variable = p->names.arguments->binding;
  if (!variable || variable->scope != scope || variable->kind != VARIABLE_VAR) return;
  if (variable->is_function || !has_arguments_object(scope->function)) return;
  variable->is_used = variable->is_initialized = true;
  scope->function->body->arguments = variable;
}

// A var with the name of a parameter starts with its value.
static void link_body_vars(Parser *p, Scope *scope) {
  SCOPE_EACH_VARIABLE(variable, scope) {
    if (variable->kind != VARIABLE_VAR || variable->is_function) continue;
    bool hides_parameter = variable->shadowed && variable->shadowed->scope == scope->outer;
    if (!hides_parameter && variable->name == p->names.arguments &&
        has_arguments_object(scope->function))
      variable->shadowed = arguments_variable(p, scope->function);
    else if (!hides_parameter)
      continue;
    variable->copies_parameter = variable->is_used = variable->is_assigned = true;
    variable->shadowed->is_used = scope->function->body->arguments_escapes = true;
  }
}

// Eval

void note_scope_seen_by_eval(Parser *p) { p->scope->is_seen_by_eval = true; }

void note_direct_eval(Parser *p) {
  note_scope_seen_by_eval(p);
  Scope *var_scope = p->in.var_scope;
  bool gains_vars = var_scope->kind == SCOPE_FUNCTION || var_scope->kind == SCOPE_BODY;
  if (!p->in.is_strict && gains_vars && !var_scope->object) {
    var_scope->object = declare_hidden_in_context(p, var_scope);
    var_scope->object->is_assigned = true;
  }
  const FunctionNode *receiver = p->in.receiver;
  uint32_t position = current(p)->start;
  if (!receiver) return;
  reference_add(p, p->names.this_, NULL, position);
  if (function_is_top_level(receiver)) return;
  reference_add(p, p->names.new_target, NULL, position);
  if (has_arguments_object(receiver)) reference_add(p, p->names.arguments, NULL, position);
  if (function_has_home_object(receiver)) reference_add(p, p->names.home_object, NULL, position);
  if (receiver->kind == FUNCTION_DERIVED_CONSTRUCTOR)
    reference_add(p, p->names.constructor, NULL, position);
}

static bool scope_declares(const Scope *scope, const Name *name) {
  SCOPE_EACH_VARIABLE(variable, scope) {
    if (variable->name == name) return true;
  }
  return false;
}

static void expose_to_eval(Parser *p, Scope *scope) {
  FunctionNode *function = scope->function;
  function->contains_eval = scope->function->body->arguments_escapes = true;
  if (scope->kind == SCOPE_FUNCTION && function->is_named_expression &&
      !scope_declares(scope, function->name))
    find_implicit(p, function, function->name);
  SCOPE_EACH_VARIABLE(variable, scope) {
    if (variable->name == p->names.hidden) continue;
    variable->is_used = variable->is_captured = true;
    variable->is_assigned |= variable->kind <= VARIABLE_LET;
    variable->starts_as_hole |= variable->ready_position != 0;
  }
  Scope *outer = scope == function->body->scope ? function->outer_scope : scope->outer;
  if (outer) outer->is_seen_by_eval = true;
}

// Ending a scope

static inline Variable *find_in_open_scope(Parser *p, Scope *scope, Reference *reference) {
  Variable *variable = reference->name->binding;
  if (variable && variable->scope == scope)
    return is_visible(variable, reference) ? variable : NULL;
  if (scope->kind != SCOPE_FUNCTION && scope->kind != SCOPE_MODULE) return NULL;
  variable = find_implicit(p, scope->function, reference->name);
  // An eval's var hides the name of the function that it is added to.
  if (variable && variable->kind == VARIABLE_CALLEE && scope->object)
    reference->flags |= REFERENCE_DYNAMIC;
  return variable;
}

static void resolve_references(Parser *p, Scope *scope) {
  Reference *kept = p->references.items + scope->first_reference;
  const Reference *end = p->references.items + p->references.count;
  for (Reference *reference = kept; reference < end; reference++) {
    Variable *variable = find_in_open_scope(p, scope, reference);
    if (!variable) {
      pass_out_of(scope, reference);
      *kept++ = *reference;
      continue;
    }
    bind(p, reference, variable);
    if (UNLIKELY(reference->name == p->names.arguments))
      scope->function->body->arguments_escapes |=
          !reference->node || !(reference->node->flags & NODE_IS_ONLY_READ) || reference->flags;
  }
  p->references.count = (uint32_t)(kept - p->references.items);
}

static void collect_functions(Parser *p, Scope *scope) {
  uint32_t count = p->declared_functions.count - scope->first_function;
  if (!count) return;
  Node **first = p->declared_functions.items + scope->first_function;
  scope->functions = (NodeList){arena_copy(p->trees, first, count * sizeof(Node *)), count};
  p->declared_functions.count = scope->first_function;
}

static void unbind_names(Scope *scope) {
  SCOPE_EACH_VARIABLE(variable, scope) {
    if (variable->name->binding == variable) variable->name->binding = variable->shadowed;
  }
}

Scope *scope_close(Parser *p) {
  Scope *scope = p->scope;
  FunctionNode *function = scope->function;
  bool is_outermost = scope == function->body->scope;
  p->scope = scope->outer;
  collect_functions(p, scope);
  if (p->hoisted_functions.count > scope->first_hoisted) hoist_block_functions(p, scope);
  if (scope->kind == SCOPE_FUNCTION) adopt_declared_arguments(p, scope);
  if (scope->kind == SCOPE_EVAL && !function->is_strict) place_eval_vars(p, scope);
  if (is_outermost && function->kind == FUNCTION_DERIVED_CONSTRUCTOR) this_variable(p, function);
  if (scope->variables || is_outermost) resolve_references(p, scope);
  unbind_names(scope);
  if (scope->kind == SCOPE_BODY) link_body_vars(p, scope);
  if (scope->is_seen_by_eval) expose_to_eval(p, scope);
  return scope->variables ? scope : NULL;
}

// Scopes that ended in an earlier parse

static Variable *undeclared_variable(Parser *p, const Reference *reference) {
  Name *name = reference->name;
  if (chars_at(name->chars, 0) == '#')
    lexer_fail(&p->lexer, reference->position, reference->position + name->chars.length,
               "Private field '%s' must be declared in an enclosing class",
               name_for_message(p, name));
  if (!name->global) {
    name->global = ARENA_NEW(&p->program->arena, Variable);
    *name->global = (Variable){.name = name, .location = LOCATION_GLOBAL, .is_assigned = true};
  }
  return name->global;
}

static Variable *find_in_closed_scopes(Parser *p, Scope *scope, Reference *reference) {
  for (; scope; scope = scope->outer) {
    // Positions in a caller's source say nothing about an eval's, which may run at any time.
    bool is_callers = scope->function->program != p->program;
    Variable *variable = scope_find(scope, reference->name);
    if (variable &&
        (is_callers ? !variable_leaves_eval(variable) : is_visible(variable, reference))) {
      if (is_callers) reference->earliest = 0;
      if (variable->kind == VARIABLE_CALLEE && scope->object) reference->flags |= REFERENCE_DYNAMIC;
      return variable;
    }
    pass_out_of(scope, reference);
  }
  return undeclared_variable(p, reference);
}

void resolve_in_closed_scopes(Parser *p, Scope *scope) {
  VECTOR_EACH (reference, &p->references) {
    if (reference->node || !p->is_loading)
      bind(p, reference, find_in_closed_scopes(p, scope, reference));
  }
  p->references.count = 0;
}
