// Members, and everything that assigns: `=`, compound assignments, `++`, `--` and `delete`.
#include "bytegen/generate.h"

// ---- Members

static VariableKind private_kind(const Node *member) {
  const Node *key = member->member.key;
  return key->kind == NODE_PRIVATE_NAME ? key->reference.variable->kind : VARIABLE_VAR;
}

static void raise_private_error(Bytegen *gen, const Node *member, BytecodeError error) {
  RAISE_ERROR(gen, error, FROM_CONSTANT(name_constant(gen, member->member.key->reference.name)));
}

// A key that is no name is in the accumulator.
static void emit_member_load(Bytegen *gen, const Node *member, Register object) {
  const Node *key = member->member.key;
  if (key_is_name(key))
    EMIT(gen, LdaNamedProperty, object, name_constant(gen, key->string), member->slots[OWN_SLOT]);
  else if (private_kind(member) == VARIABLE_PRIVATE_SETTER)
    raise_private_error(gen, member, ERROR_PRIVATE_NO_GETTER);
  else
    EMIT(gen, LdaKeyedProperty, object, member->slots[OWN_SLOT]);
}

void emit_member_store(Bytegen *gen, Register object, const Node *key, Register key_register,
                       uint32_t slot) {
  if (key_is_name(key))
    EMIT_BYTECODE(gen, gen->is_strict ? BC_StaNamedPropertyStrict : BC_StaNamedPropertySloppy,
                  object, name_constant(gen, key->string), slot_or_new(gen, slot, SLOT_STORE));
  else
    EMIT_BYTECODE(gen, gen->is_strict ? BC_StaKeyedPropertyStrict : BC_StaKeyedPropertySloppy,
                  object, key_register, slot_or_new(gen, slot, SLOT_KEYED_STORE));
}

static void generate_object_of(Bytegen *gen, const Node *member) {
  generate_value(gen, member->member.object);
  if (member->flags & NODE_IS_OPTIONAL) jump_if_nullish(gen, gen->chain_end);
}

static Reference prepare_super(Bytegen *gen, Node *member) {
  const Node *super = member->member.object;
  Reference reference = {member, generate_register(gen, super->super.this_), NO_REGISTER, 0};
  if (!key_is_name(member->member.key)) reference.key = generate_register(gen, member->member.key);
  reference.super_base = generate_register(gen, super->super.home_object);
  EMIT(gen, LdaPrototype, reference.super_base);
  EMIT(gen, Star, reference.super_base);
  return reference;
}

static NOINLINE void load_super(Bytegen *gen, const Reference *reference) {
  const Node *member = reference->node;
  if (reference->key != NO_REGISTER) {
    CALL_RUNTIME(gen, LoadKeyedSuper, FROM_REGISTER(reference->object),
                 FROM_REGISTER(reference->super_base), FROM_REGISTER(reference->key));
    return;
  }
  EMIT(gen, Ldar, reference->super_base);
  EMIT(gen, LdaSuperProperty, reference->object, name_constant(gen, member->member.key->string),
       member->slots[OWN_SLOT]);
}

static NOINLINE void store_super(Bytegen *gen, const Reference *reference) {
  Argument key = reference->key != NO_REGISTER
                     ? FROM_REGISTER(reference->key)
                     : FROM_CONSTANT(name_constant(gen, reference->node->member.key->string));
  CALL_RUNTIME(gen, StoreSuper, FROM_REGISTER(reference->object),
               FROM_REGISTER(reference->super_base), key, FROM_BOOLEAN(gen->is_strict),
               FROM_ACCUMULATOR);
}

static NOINLINE void generate_super_member(Bytegen *gen, Node *node, Register receiver) {
  Reference reference = prepare_super(gen, node);
  if (receiver != NO_REGISTER) EMIT(gen, Mov, reference.object, receiver);
  at_expression(gen, node);
  load_super(gen, &reference);
  release_registers(gen, reference.object);
}

void *(*bytegen_find_export)(void *module, Chars name, uint32_t *slot);

// The object is a variable for a module's namespace. Gives false if it has no such export.
static NOINLINE bool generate_export(Bytegen *gen, const Node *member, Register receiver) {
  const Variable *namespace = member->member.object->reference.variable;
  const Name *name = member->member.key->string;
  uint32_t slot;
  void *context = bytegen_find_export(namespace->imported_module, name->chars, &slot);
  if (!context) return false;
  if (receiver != NO_REGISTER) generate_into(gen, member->member.object, receiver);
  EMIT(gen, LdaConstant,
       constant_pool_add_shared(&gen->builder.writer.pool, context,
                                (Constant){CONSTANT_MODULE_CONTEXT, .cell = context}));
  at_expression(gen, member);
  EMIT(gen, LdaContextSlot, save_accumulator(gen), slot, 0);
  EMIT(gen, ThrowIfHole, name_constant(gen, name));
  return true;
}

static bool may_name_export(const Node *member) {
  const Node *object = member->member.object;
  return object->kind == NODE_IDENTIFIER && object->reference.variable->imported_module &&
         key_is_name(member->member.key);
}

void generate_member(Bytegen *gen, Node *node, Register receiver) {
  if (may_name_export(node) && generate_export(gen, node, receiver)) return;
  if (member_is_super(node)) {
    generate_super_member(gen, node, receiver);
    return;
  }
  generate_object_of(gen, node);
  if (receiver == NO_REGISTER) receiver = new_register(gen);
  EMIT(gen, Star, receiver);
  at_expression(gen, node);
  if (!key_is_name(node->member.key)) generate_value(gen, node->member.key);
  emit_member_load(gen, node, receiver);
}

// ---- References

// A count operation takes the key's register before evaluating the key, as V8 does.
static Reference prepare_member(Bytegen *gen, Node *member, bool reserves_key) {
  if (member_is_super(member)) return prepare_super(gen, member);
  Reference reference = {member, generate_register(gen, member->member.object), NO_REGISTER, 0};
  Node *key = member->member.key;
  if (key_is_name(key)) return reference;
  if (reserves_key)
    generate_into(gen, key, reference.key = new_register(gen));
  else
    reference.key = generate_register(gen, key);
  return reference;
}

Reference prepare_reference(Bytegen *gen, Node *target) {
  if (target->kind == NODE_MEMBER) return prepare_member(gen, target, false);
  Reference reference = {target, NO_REGISTER, NO_REGISTER, 0};
  if (target->kind == NODE_IDENTIFIER) {
    reference.object = resolve_identifier(gen, target);
  } else if (target->kind == NODE_CALL) {
    generate_value(gen, target);
    RAISE_ERROR(gen, ERROR_INVALID_TARGET);
  }
  return reference;
}

// Comes right after the preparation, which leaves any key in the accumulator.
static void load_reference(Bytegen *gen, const Reference *reference) {
  const Node *node = reference->node;
  if (node->kind == NODE_IDENTIFIER)
    load_identifier(gen, node, reference->object, false);
  else if (node->kind == NODE_MEMBER && member_is_super(node))
    load_super(gen, reference);
  else if (node->kind == NODE_MEMBER)
    emit_member_load(gen, node, reference->object);
}

static void store_member(Bytegen *gen, const Reference *reference, uint32_t slot) {
  const Node *member = reference->node;
  if (member_is_super(member))
    store_super(gen, reference);
  else if (private_kind(member) == VARIABLE_PRIVATE_METHOD)
    raise_private_error(gen, member, ERROR_PRIVATE_METHOD_WRITE);
  else if (private_kind(member) == VARIABLE_PRIVATE_GETTER)
    raise_private_error(gen, member, ERROR_PRIVATE_NO_SETTER);
  else
    emit_member_store(gen, reference->object, member->member.key, reference->key, slot);
}

void store_reference(Bytegen *gen, const Reference *reference, uint32_t slot, const Node *source) {
  Node *node = reference->node;
  if (node->kind == NODE_IDENTIFIER) {
    store_identifier(gen, node, reference->object, slot);
  } else if (node->kind == NODE_MEMBER) {
    store_member(gen, reference, slot);
  } else if (node->kind != NODE_CALL) {
    Register value = save_accumulator(gen);
    generate_pattern(gen, node, value, source);
    EMIT(gen, Ldar, value);
  }
}

// ---- Operators

static void generate_assigned_value(Bytegen *gen, const Node *node) {
  Node *value = node->assign.value;
  if (!value)
    EMIT(gen, LdaUndefined);
  else if (value->kind == NODE_FUNCTION && node->assign.target->kind == NODE_MEMBER)
    generate_closure(gen, value->function, NO_REGISTER, CLOSURE_LONG_LIVED);
  else
    generate_value(gen, value);
}

void generate_assignment(Bytegen *gen, Node *node) {
  Reference reference = prepare_reference(gen, node->assign.target);
  SyntaxOperator op = node->kind == NODE_ASSIGN ? node->op : OP_NONE;
  Label end = {0};
  if (op == OP_NONE) {
    generate_assigned_value(gen, node);
  } else if (op >= OP_AND) {
    load_reference(gen, &reference);
    jump_if_short_circuit(gen, op, &end);
    generate_assigned_value(gen, node);
  } else {
    Register old_value = new_register(gen);
    load_reference(gen, &reference);
    EMIT(gen, Star, old_value);
    generate_value(gen, node->assign.value);
    emit_binary_operation(gen, op, old_value, node->slots[OWN_SLOT]);
  }
  at_expression(gen, node);
  store_reference(gen, &reference, node->slots[STORE_SLOT], node->assign.value);
  bind(gen, &end);
}

void generate_count(Bytegen *gen, Node *node, bool is_used) {
  Node *target = node->operand;
  Reference reference = target->kind == NODE_MEMBER ? prepare_member(gen, target, true)
                                                    : prepare_reference(gen, target);
  load_reference(gen, &reference);
  bool gives_old_value = is_used && !(node->flags & NODE_IS_PREFIX);
  Register old_value = gives_old_value ? new_register(gen) : NO_REGISTER;
  if (gives_old_value) EMIT(gen, ToNumber, old_value);
  EMIT_BYTECODE(gen, node->op == OP_INCREMENT ? BC_Inc : BC_Dec, node->slots[OWN_SLOT]);
  at_expression(gen, node);
  store_reference(gen, &reference, node->slots[STORE_SLOT], node);
  if (gives_old_value) EMIT(gen, Ldar, old_value);
}

static void delete_member(Bytegen *gen, Node *member) {
  if (member_is_super(member)) {
    prepare_super(gen, member);
    RAISE_ERROR(gen, ERROR_DELETE_SUPER);
    return;
  }
  generate_object_of(gen, member);
  Register object = save_accumulator(gen);
  generate_value(gen, member->member.key);
  EMIT_BYTECODE(gen, gen->is_strict ? BC_DeletePropertyStrict : BC_DeletePropertySloppy, object);
}

void generate_delete(Bytegen *gen, Node *operand) {
  if (operand->kind == NODE_MEMBER) {
    delete_member(gen, operand);
  } else if (operand->kind == NODE_IDENTIFIER) {
    delete_identifier(gen, operand);
  } else if (operand->kind == NODE_OPTIONAL_CHAIN) {
    Chain chain;
    begin_chain(gen, &chain);
    generate_delete(gen, operand->operand);
    end_chain(gen, &chain, BC_LdaTrue);
  } else {
    generate_effect(gen, operand);
    EMIT(gen, LdaTrue);
  }
}
