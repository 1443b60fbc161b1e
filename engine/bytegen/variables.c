// Loading, assigning and deleting variables, wherever they live.
//
// A name inside `with`, or in reach of a sloppy eval, is *dynamic*: the code first looks for a
// *holder*, an object that binds it, and only without one takes the variable that the parser found.
#include "bytegen/generate.h"

// ---- Variables at fixed places

static Register register_of(const Variable *variable) {
  if (variable->location == LOCATION_RECEIVER) return REGISTER_THIS;
  return variable->location == LOCATION_PARAMETER ? register_of_argument(variable->index)
                                                  : (Register)variable->index;
}

// The parent of a context that this function pushed is at hand in a register.
static void access_context_slot(Bytegen *gen, Bytecode access, const Variable *variable) {
  uint32_t depth = scope_context_depth(gen->scope, variable->scope);
  Register context = REGISTER_CONTEXT;
  for (const ContextLink *link = gen->context; link && depth; link = link->outer, depth--)
    context = link->saved;
  EMIT_BYTECODE(gen, access, context, variable->index, depth);
}

// An import's slot holds the context that has the binding. It is unknown in a mere listing.
static void load_import(Bytegen *gen, const Variable *variable) {
  access_context_slot(gen, BC_LdaContextSlot, variable);
  Register context = save_accumulator(gen);
  EMIT(gen, LdaContextSlot, context, variable->import_slot, 0);
  release_registers(gen, context);
}

static void load_global(Bytegen *gen, const Variable *variable, bool inside_typeof) {
  EMIT_BYTECODE(gen, inside_typeof ? BC_LdaGlobalInsideTypeof : BC_LdaGlobal,
                global_load_slot(gen, variable->name));
}

static bool is_found_by_name(const Variable *variable) {
  return variable->location == LOCATION_GLOBAL || variable->location == LOCATION_LOOKUP;
}

void load_variable(Bytegen *gen, const Variable *variable) {
  if (is_found_by_name(variable))
    load_global(gen, variable, false);
  else if (variable->location == LOCATION_CONTEXT)
    access_context_slot(gen, BC_LdaContextSlot, variable);
  else if (variable->location == LOCATION_IMPORT)
    load_import(gen, variable);
  else if (variable->location == LOCATION_NONE)
    EMIT(gen, LdaUndefined);
  else
    EMIT(gen, Ldar, register_of(variable));
}

static void store_global(Bytegen *gen, const Name *name, uint32_t slot) {
  EMIT_BYTECODE(gen, gen->is_strict ? BC_StaGlobalStrict : BC_StaGlobalSloppy,
                name_constant(gen, name), slot_or_new(gen, slot, SLOT_STORE_GLOBAL));
}

static void store_in_holder(Bytegen *gen, Register holder, const Name *name) {
  CALL_RUNTIME(gen, StoreDynamicBinding, FROM_REGISTER(holder),
               FROM_CONSTANT(name_constant(gen, name)), FROM_BOOLEAN(gen->is_strict),
               FROM_ACCUMULATOR);
}

static NOINLINE void initialize_by_name(Bytegen *gen, const Variable *variable) {
  if (variable->location == LOCATION_LOOKUP) {
    Register value = save_accumulator(gen);
    load_variable(gen, scope_for_eval_vars(gen->function->body->scope)->object);
    Register holder = save_accumulator(gen);
    EMIT(gen, Ldar, value);
    store_in_holder(gen, holder, variable->name);
    release_registers(gen, value);
  } else if (variable->kind == VARIABLE_VAR) {
    store_global(gen, variable->name, 0);
  } else {
    CALL_RUNTIME(gen, InitializeGlobalLexical, FROM_CONSTANT(name_constant(gen, variable->name)),
                 FROM_ACCUMULATOR);
  }
}

void initialize_variable(Bytegen *gen, const Variable *variable) {
  if (is_found_by_name(variable))
    initialize_by_name(gen, variable);
  else if (variable->location == LOCATION_CONTEXT)
    access_context_slot(gen, BC_StaContextSlot, variable);
  else if (variable->location != LOCATION_NONE)
    EMIT(gen, Star, register_of(variable));
}

// ---- Identifiers without a holder

static bool needs_hole_check(const Node *node) {
  const Variable *variable = node->reference.variable;
  return !is_found_by_name(variable) &&
         (node->flags & NODE_NEEDS_HOLE_CHECK || variable->location == LOCATION_IMPORT);
}

static void load_static(Bytegen *gen, const Node *node, bool inside_typeof) {
  const Variable *variable = node->reference.variable;
  if (is_found_by_name(variable) && node->kind == NODE_THIS)
    EMIT(gen, LdaConstant, unique_constant(gen, CONSTANT_GLOBAL_OBJECT));
  else if (is_found_by_name(variable))
    load_global(gen, variable, inside_typeof);
  else
    load_variable(gen, variable);
  if (needs_hole_check(node))
    EMIT(gen, ThrowIfHole,
         node->kind == NODE_THIS ? word_constant(gen, "this") : name_constant(gen, variable->name));
}

static NOINLINE void initialize_declared(Bytegen *gen, const Variable *variable) {
  if (variable->kind == VARIABLE_USING || variable->kind == VARIABLE_AWAIT_USING)
    CALL_RUNTIME(gen, AddResource, FROM_REGISTER(gen->resources), FROM_ACCUMULATOR,
                 FROM_BOOLEAN(variable->kind == VARIABLE_AWAIT_USING));
  initialize_variable(gen, variable);
}

static void store_static(Bytegen *gen, const Node *node, uint32_t slot) {
  const Variable *variable = node->reference.variable;
  if (node->flags & NODE_INITIALIZES && variable->kind != VARIABLE_VAR) {
    initialize_declared(gen, variable);
    return;
  }
  if (is_found_by_name(variable)) {
    store_global(gen, variable->name, slot);
    return;
  }
  if (needs_hole_check(node) && variable->kind != VARIABLE_IMPORT) {
    Register value = save_accumulator(gen);
    load_static(gen, node, false);
    EMIT(gen, Ldar, value);
    release_registers(gen, value);
  }
  if (!variable_is_constant(variable))
    initialize_variable(gen, variable);
  else if (variable->kind != VARIABLE_CALLEE || gen->is_strict)
    RAISE_ERROR(gen, ERROR_CONSTANT_ASSIGNMENT);
}

// ---- Identifiers

// The first scope whose object cannot hide the variable. A function's own name lies outside it.
static const Scope *end_of_search(const Variable *variable) {
  if (is_found_by_name(variable)) return NULL;
  return variable->kind == VARIABLE_CALLEE ? variable->scope->outer : variable->scope;
}

Register resolve_identifier(Bytegen *gen, const Node *node) {
  if (!identifier_is_dynamic(node)) return NO_REGISTER;
  const Scope *end = end_of_search(node->reference.variable), *last = NULL;
  uint32_t holder_count = 0;
  for (const Scope *scope = gen->scope; scope != end; scope = scope->outer)
    if (scope->object) last = scope, holder_count++;
  CHECK(last);
  Label found = {0};
  if (holder_count == 1 && last->kind != SCOPE_WITH) { // most evals add no variable
    load_variable(gen, last->object);
    JUMP(gen, JumpIfUndefined, &found);
  }
  CALL_RUNTIME(gen, FindHolder, FROM_REGISTER(REGISTER_CONTEXT),
               FROM_CONSTANT(name_constant(gen, node->reference.name)),
               FROM_INTEGER(scope_context_depth(gen->scope, last) + 1));
  bind(gen, &found);
  return save_accumulator(gen);
}

static void jump_without_holder(Bytegen *gen, Register holder, Label *target) {
  EMIT(gen, Ldar, holder);
  JUMP(gen, JumpIfUndefined, target);
}

void load_identifier(Bytegen *gen, const Node *node, Register holder, bool inside_typeof) {
  Label is_static = {0}, done = {0};
  if (holder != NO_REGISTER) {
    jump_without_holder(gen, holder, &is_static);
    CALL_RUNTIME(gen, LoadDynamicBinding, FROM_REGISTER(holder),
                 FROM_CONSTANT(name_constant(gen, node->reference.name)),
                 FROM_BOOLEAN(gen->is_strict));
    JUMP(gen, Jump, &done);
    bind(gen, &is_static);
  }
  load_static(gen, node, inside_typeof);
  bind(gen, &done);
}

void generate_identifier(Bytegen *gen, const Node *node, bool inside_typeof) {
  Register mark = register_mark(gen);
  load_identifier(gen, node, resolve_identifier(gen, node), inside_typeof);
  release_registers(gen, mark);
}

void generate_dynamic_callee(Bytegen *gen, const Node *node, Register receiver) {
  Label is_static = {0};
  Register holder = resolve_identifier(gen, node);
  jump_without_holder(gen, holder, &is_static);
  CALL_RUNTIME(gen, HolderAsReceiver, FROM_REGISTER(holder));
  bind(gen, &is_static);
  EMIT(gen, Star, receiver);
  load_identifier(gen, node, holder, false);
}

void store_identifier(Bytegen *gen, const Node *node, Register holder, uint32_t slot) {
  Label is_static = {0}, done = {0};
  if (holder != NO_REGISTER) {
    Register value = save_accumulator(gen);
    jump_without_holder(gen, holder, &is_static);
    EMIT(gen, Ldar, value);
    store_in_holder(gen, holder, node->reference.name);
    JUMP(gen, Jump, &done);
    bind(gen, &is_static);
    EMIT(gen, Ldar, value);
  }
  store_static(gen, node, slot);
  bind(gen, &done);
}

void delete_identifier(Bytegen *gen, const Node *node) {
  Label is_static = {0}, done = {0};
  Register holder = resolve_identifier(gen, node);
  if (holder != NO_REGISTER) {
    jump_without_holder(gen, holder, &is_static);
    EMIT(gen, LdaConstant, name_constant(gen, node->reference.name));
    EMIT(gen, DeletePropertySloppy, holder);
    JUMP(gen, Jump, &done);
    bind(gen, &is_static);
  }
  if (is_found_by_name(node->reference.variable))
    CALL_RUNTIME(gen, DeleteGlobal, FROM_CONSTANT(name_constant(gen, node->reference.name)));
  else
    EMIT(gen, LdaFalse);
  bind(gen, &done);
}
