// Closures, classes, and the members that classes and object literals have in common.
//
// A private name is a private symbol in a variable of the class's scope. Private methods and
// accessors are own properties of each instance, so one cached access both checks and finds them.
#include "bytegen/generate.h"

static void emit_closure(Bytegen *gen, FunctionNode *function, ClosureFlags flags) {
  if (!flags && gen->function->kind >= FUNCTION_NORMAL) flags = CLOSURE_IN_FUNCTION;
  EMIT(gen, CreateClosure, add_constant(gen, (Constant){CONSTANT_FUNCTION, .syntax = function}),
       flags);
}

static void store_home_object(Bytegen *gen, const FunctionNode *function, Register home) {
  if (!function->home_scope) return;
  EMIT(gen, Ldar, home);
  initialize_variable(gen, function->home_scope->variables);
}

void generate_closure(Bytegen *gen, FunctionNode *function, Register home, ClosureFlags flags) {
  Register mark = register_mark(gen);
  ScopeEntry entry;
  enter_scope(gen, &entry, function->home_scope);
  store_home_object(gen, function, home);
  emit_closure(gen, function, flags);
  leave_scope(gen, &entry);
  release_registers(gen, mark);
}

// ---- Members

Register generate_key(Bytegen *gen, const Node *property) {
  Node *key = property->property.key;
  bool is_computed = property->flags & NODE_IS_COMPUTED;
  if (is_computed && property->op == PROPERTY_FIELD)
    load_variable(gen, property->property.storage);
  else if (key->kind == NODE_PRIVATE_NAME)
    load_variable(gen, key->reference.variable);
  else if (!is_computed && !key_is_name(key))
    load_number(gen, name_array_index(key->string));
  else
    generate_value(gen, key);
  Register result = new_register(gen);
  EMIT_BYTECODE(gen, is_computed && property->op != PROPERTY_FIELD ? BC_ToName : BC_Star, result);
  return result;
}

void generate_property_value(Bytegen *gen, const Node *property, Register key, Register home) {
  Node *value = property->property.value;
  bool needs_name = property->flags & NODE_NAMES_VALUE;
  if (!value) {
    EMIT(gen, LdaUndefined);
  } else if (value->kind == NODE_FUNCTION) {
    generate_closure(gen, value->function, home, 0);
    if (needs_name) CALL_RUNTIME(gen, SetFunctionName, FROM_ACCUMULATOR, FROM_REGISTER(key));
  } else if (value->kind == NODE_CLASS) {
    generate_class(gen, value->class_, needs_name ? key : NO_REGISTER);
  } else {
    generate_value(gen, value);
  }
}

void define_value(Bytegen *gen, const Node *property, Register object) {
  const Node *key = property->property.key;
  bool is_named = !(property->flags & NODE_IS_COMPUTED) && key_is_name(key);
  Register key_register = is_named ? NO_REGISTER : generate_key(gen, property);
  generate_property_value(gen, property, key_register, object);
  at_expression(gen, property);
  if (is_named)
    EMIT(gen, DefineNamedProperty, object, name_constant(gen, key->string),
         new_slot(gen, SLOT_DEFINE));
  else
    EMIT(gen, DefineKeyedProperty, object, key_register, new_slot(gen, SLOT_KEYED_DEFINE));
}

// Takes the function.
static void emit_member_definition(Bytegen *gen, const Node *property, Register object,
                                   Register key, MemberFlags flags) {
  if (property->op == PROPERTY_GETTER) flags |= MEMBER_IS_GETTER;
  if (property->op == PROPERTY_SETTER) flags |= MEMBER_IS_SETTER;
  if (property->flags & NODE_IS_COMPUTED) flags |= MEMBER_NEEDS_NAME;
  CALL_RUNTIME(gen, DefineMember, FROM_REGISTER(object), FROM_REGISTER(key), FROM_ACCUMULATOR,
               FROM_INTEGER(flags));
}

void define_method(Bytegen *gen, const Node *property, Register object, MemberFlags flags) {
  Register key = generate_key(gen, property);
  generate_closure(gen, property->property.value->function, object, 0);
  emit_member_definition(gen, property, object, key, flags);
}

// ---- Class definitions

static void create_private_names(Bytegen *gen, const Scope *scope) {
  SCOPE_EACH_VARIABLE(variable, scope) {
    if (variable->kind < VARIABLE_PRIVATE_FIELD) continue;
    CALL_RUNTIME(gen, NewPrivateName, FROM_CONSTANT(name_constant(gen, variable->name)));
    initialize_variable(gen, variable);
  }
}

// The constructor's home object, the prototype, is made after it.
static void create_constructor(Bytegen *gen, const ClassNode *class, Register name,
                               Register constructor, Register prototype) {
  if (class->heritage)
    generate_value(gen, class->heritage);
  else
    EMIT(gen, LdaTheHole);
  Register parent = save_accumulator(gen);
  ScopeEntry entry;
  enter_scope(gen, &entry, class->constructor->home_scope);
  emit_closure(gen, class->constructor, 0);
  EMIT(gen, Star, constructor);
  if (name != NO_REGISTER)
    CALL_RUNTIME(gen, SetFunctionName, FROM_ACCUMULATOR, FROM_REGISTER(name));
  if (class->heritage) at_expression(gen, class->heritage);
  CALL_RUNTIME(gen, DefineClass, FROM_REGISTER(constructor), FROM_REGISTER(parent));
  EMIT(gen, Star, prototype);
  store_home_object(gen, class->constructor, prototype);
  leave_scope(gen, &entry);
  release_registers(gen, parent);
}

// What the initializers will need is put aside in the member's `storage`.
static void define_class_member(Bytegen *gen, const Node *member, Register home) {
  if (member->op == PROPERTY_FIELD && member->flags & NODE_IS_COMPUTED) {
    generate_value(gen, member->property.key);
    Register key = new_register(gen);
    EMIT(gen, ToName, key);
    EMIT(gen, Ldar, key);
    initialize_variable(gen, member->property.storage);
  } else if (member->op == PROPERTY_FIELD || member->op == PROPERTY_STATIC_BLOCK) {
    return;
  } else if (member->property.key->kind == NODE_PRIVATE_NAME) {
    generate_closure(gen, member->property.value->function, home, 0);
    initialize_variable(gen, member->property.storage);
  } else {
    define_method(gen, member, home, 0);
  }
}

void generate_class(Bytegen *gen, const ClassNode *class, Register name) {
  bool was_strict = gen->is_strict;
  gen->is_strict = true;
  Register constructor = new_register(gen), prototype = new_register(gen);
  ScopeEntry entry;
  enter_scope(gen, &entry, class->scope);
  if (class->scope) create_private_names(gen, class->scope);
  create_constructor(gen, class, name, constructor, prototype);
  Register mark = register_mark(gen);
  NODE_EACH(member, class->members) {
    define_class_member(gen, member, member->flags & NODE_IS_STATIC ? constructor : prototype);
    release_registers(gen, mark);
  }
  if (class->instance_initializer) {
    generate_closure(gen, class->instance_initializer, prototype, 0);
    initialize_variable(gen, class->scope->instance_initializer);
  }
  EMIT(gen, Ldar, constructor);
  if (class->variable) initialize_variable(gen, class->variable);
  if (class->static_initializer) {
    generate_closure(gen, class->static_initializer, constructor, 0);
    CALL_FUNCTION(gen, save_accumulator(gen), FROM_REGISTER(constructor));
  }
  leave_scope(gen, &entry);
  EMIT(gen, Ldar, constructor);
  gen->is_strict = was_strict;
}

// ---- Initializers

void generate_member_initialization(Bytegen *gen, const Node *property) {
  if (property->op == PROPERTY_FIELD) {
    define_value(gen, property, REGISTER_THIS);
  } else if (property->op == PROPERTY_STATIC_BLOCK) {
    generate_closure(gen, property->property.value->function, REGISTER_THIS, 0);
    CALL_FUNCTION(gen, save_accumulator(gen), FROM_REGISTER(REGISTER_THIS));
  } else {
    Register key = generate_key(gen, property);
    load_variable(gen, property->property.storage);
    if (property->op == PROPERTY_METHOD)
      EMIT(gen, DefineKeyedProperty, REGISTER_THIS, key, new_slot(gen, SLOT_KEYED_DEFINE));
    else
      emit_member_definition(gen, property, REGISTER_THIS, key, 0);
  }
}

void initialize_instance(Bytegen *gen, Register instance) {
  const Variable *initializer = scope_instance_initializer(gen->scope);
  if (!initializer) return;
  load_variable(gen, initializer);
  Register callee = save_accumulator(gen);
  CALL_FUNCTION(gen, callee, FROM_REGISTER(instance));
  release_registers(gen, callee);
}
