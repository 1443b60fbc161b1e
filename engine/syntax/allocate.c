// Gives each variable of a function its place. The order is V8's, so that listings agree: inner
// scopes first, then parameters from last to first, `this`, the other implicit variables, and
// the declared ones. Unlike V8, scopes that are never open together share registers.
#include "syntax/grammar.h"

typedef struct {
  const FunctionNode *function;
  Scope *scope;
  uint32_t next_register;
} Placement;

static bool keeps_frame(const FunctionNode *function) {
  return !function->is_async && !function->is_generator;
}

static void put(Variable *variable, VariableLocation location, uint32_t index) {
  variable->location = location;
  variable->index = index;
}

static void place(Placement *placement, Variable *variable) {
  if (!variable || variable->location != LOCATION_NONE || variable_leaves_eval(variable)) return;
  Scope *scope = placement->scope;
  bool is_declared = variable->kind != VARIABLE_HIDDEN;
  if (is_declared && scope->kind == SCOPE_SCRIPT) {
    put(variable, LOCATION_GLOBAL, 0);
  } else if (variable->is_captured || (is_declared && scope->kind == SCOPE_MODULE)) {
    put(variable, variable->kind == VARIABLE_IMPORT ? LOCATION_IMPORT : LOCATION_CONTEXT,
        CONTEXT_FIRST_SLOT + scope->context_slot_count++);
  } else if (variable->is_used || variable->kind <= VARIABLE_LET) {
    put(variable, LOCATION_REGISTER, placement->next_register++);
  }
}

static void place_parameters(Placement *placement) {
  const FunctionBody *body = placement->function->body;
  for (uint32_t i = body->parameters.count; i--;) {
    Variable *variable = body->parameters.items[i]->reference.variable;
    variable->is_used = true;
    if (body->has_mapped_arguments) variable->is_captured = true;
    if (variable->is_captured || !keeps_frame(placement->function))
      place(placement, variable);
    else if (variable->location == LOCATION_NONE) // of two with one name, the last counts
      put(variable, LOCATION_PARAMETER, i);
  }
}

static void place_implicit_variables(Placement *placement) {
  const FunctionNode *function = placement->function;
  FunctionBody *body = function->body;
  if (function->has_simple_parameters) place_parameters(placement);
  if (body->this_ && !body->this_->is_captured && keeps_frame(function) &&
      function->kind != FUNCTION_DERIVED_CONSTRUCTOR && function->kind != FUNCTION_MODULE)
    put(body->this_, LOCATION_RECEIVER, 0);
  place(placement, body->this_);
  place(placement, body->arguments);
  place(placement, body->new_target);
  place(placement, body->constructor);
}

// Returns how many registers the scope and those within it take.
static uint32_t place_scope(const FunctionNode *function, Scope *scope) {
  Placement placement = {function, scope, 0};
  for (Scope *inner = scope->inner; inner; inner = inner->sibling) {
    uint32_t registers = place_scope(function, inner);
    placement.next_register = MAX(placement.next_register, registers);
  }
  if (scope == function->body->scope) place_implicit_variables(&placement);
  SCOPE_EACH_VARIABLE(variable, scope) {
    if (scope->kind == SCOPE_MODULE && variable->ready_position) variable->starts_as_hole = true;
    place(&placement, variable);
  }
  scope->has_context = scope->context_slot_count || scope->kind == SCOPE_MODULE;
  return placement.next_register;
}

// Aliasing shows only if a parameter is used, and then one of the two is written.
static bool needs_mapped_arguments(const FunctionNode *function) {
  if (!function->body->arguments || function->is_strict || !function->has_simple_parameters)
    return false;
  NODE_EACH(parameter, function->body->parameters) {
    const Variable *variable = parameter->reference.variable;
    if (variable->is_assigned || (variable->is_used && function->body->arguments_escapes))
      return true;
  }
  return false;
}

void allocate_variables(FunctionNode *function) {
  FunctionBody *body = function->body;
  body->has_mapped_arguments = needs_mapped_arguments(function);
  body->register_count = place_scope(function, body->scope);
}
