// Gives out feedback slots and literal sites before any code is emitted, in the order of V8's own
// walk. Since an operand's width depends on its slot, that order shapes the whole listing.
#include "bytegen/generate.h"

static void number(Bytegen *gen, Node *node);

static void number_list(Bytegen *gen, NodeList list) { NODE_EACH(node, list) number(gen, node); }

static bool is_global(const Node *node) {
  return node->kind == NODE_IDENTIFIER && node->reference.variable->location == LOCATION_GLOBAL;
}

static bool is_plain_member(const Node *node) {
  return node->kind == NODE_MEMBER && !member_is_super(node);
}

// The parts of a target, without a load of it.
static void number_target(Bytegen *gen, Node *target) {
  if (target->kind == NODE_MEMBER) {
    number(gen, target->member.key);
    number(gen, target->member.object);
  } else if (target->kind != NODE_IDENTIFIER) {
    number(gen, target);
  }
}

static uint32_t number_store(Bytegen *gen, const Node *target) {
  if (is_global(target)) return new_slot(gen, SLOT_STORE_GLOBAL);
  if (!is_plain_member(target)) return 0;
  return new_slot(gen, key_is_name(target->member.key) ? SLOT_STORE : SLOT_KEYED_STORE);
}

// V8 walks both sides of a compound assignment twice, and the second numbers count. Doing that only
// for the outermost one keeps the time linear.
static void number_assignment(Bytegen *gen, Node *node) {
  Node *target = node->assign.target;
  bool is_compound = node->kind == NODE_ASSIGN && node->op != OP_NONE;
  bool is_nested = gen->is_in_compound_assignment;
  if (is_compound) {
    uint32_t literal_count = gen->builder.literal_count;
    gen->is_in_compound_assignment = true;
    number(gen, target);
    number(gen, node->assign.value);
    node->slots[OWN_SLOT] = new_slot(gen, SLOT_BINARY_OPERATION);
    if (!is_nested) gen->builder.literal_count = literal_count;
  }
  if (!is_compound || !is_nested) {
    number_target(gen, target);
    number(gen, node->assign.value);
  }
  gen->is_in_compound_assignment = is_nested;
  node->slots[STORE_SLOT] = node->assign.value ? number_store(gen, target) : 0;
}

static void number_array(Bytegen *gen, Node *node) {
  number_list(gen, node->list);
  if (node->flags & NODE_IS_PATTERN) return;
  node->slots[LITERAL_SITE] = gen->builder.literal_count++;
  node->slots[OWN_SLOT] = 0;
  for (uint32_t i = 0; i < node->list.count && !node->slots[OWN_SLOT]; i++)
    if (!is_constant_literal(node->list.items[i]))
      node->slots[OWN_SLOT] = new_slot(gen, SLOT_KEYED_STORE);
}

static MapValue *last_definition(Bytegen *gen, const Node *property) {
  return map_insert(&gen->last_definitions, (uintptr_t)property->property.key->string);
}

// A property of the boilerplate gets a slot if its value has to be stored.
static void number_object(Bytegen *gen, Node *node) {
  number_list(gen, node->list);
  if (node->flags & NODE_IS_PATTERN) return;
  node->slots[LITERAL_SITE] = gen->builder.literal_count++;
  NodeList covered = {node->list.items, boilerplate_length(node)};
  bool is_constant = covered.count == node->list.count;
  NODE_EACH(property, covered)
  is_constant &= property->op == PROPERTY_VALUE && is_constant_literal(property->property.value);
  node->slots[OWN_SLOT] = !is_constant;
  if (is_constant) return;

  NODE_EACH(property, covered)
  if (property->op != PROPERTY_PROTOTYPE) last_definition(gen, property)->pointer = property;
  NODE_EACH(property, covered) {
    bool is_stored = property->op != PROPERTY_PROTOTYPE &&
                     !is_constant_literal(property->property.value) &&
                     last_definition(gen, property)->pointer == property;
    SlotKind kind = key_is_name(property->property.key) ? SLOT_STORE : SLOT_KEYED_STORE;
    property->slots[OWN_SLOT] = is_stored ? new_slot(gen, kind) : 0;
  }
}

// Fields' values belong to the initializers.
static void number_class(Bytegen *gen, const ClassNode *class) {
  number(gen, class->heritage);
  NODE_EACH(member, class->members) number(gen, member->property.key);
}

static void number_each(Bytegen *gen, Node *node) {
  number(gen, node->each.initializer);
  number(gen, node->each.subject);
  if (!node->each.temporary) number(gen, node->each.target);
  number(gen, node->each.body);
  node->slots[STORE_SLOT] = number_store(gen, node->each.target);
  if (node->kind == NODE_FOR_IN) node->slots[OWN_SLOT] = new_slot(gen, SLOT_FOR_IN);
}

static void number_statement(Bytegen *gen, Node *node) {
  switch (node->kind) {
  case NODE_BLOCK: number_list(gen, node->block.statements); break;
  case NODE_DO_WHILE:
    number(gen, node->loop.body);
    number(gen, node->loop.condition);
    break;
  case NODE_FOR:
  case NODE_WHILE:
    if (node->kind == NODE_FOR) number(gen, node->loop.initializer);
    number(gen, node->loop.condition);
    if (node->kind == NODE_FOR) number(gen, node->loop.next);
    number(gen, node->loop.body);
    break;
  case NODE_FOR_IN:
  case NODE_FOR_OF: number_each(gen, node); break;
  case NODE_WITH:
    number(gen, node->with.object);
    number(gen, node->with.body);
    break;
  case NODE_SWITCH:
    number(gen, node->switch_.subject);
    number_list(gen, node->switch_.cases);
    break;
  case NODE_CASE:
    number(gen, node->clause.test);
    number_list(gen, node->clause.statements);
    node->slots[OWN_SLOT] = new_slot(gen, SLOT_COMPARE);
    break;
  case NODE_TRY:
    number(gen, node->try_.block);
    number(gen, node->try_.parameter);
    number(gen, node->try_.handler);
    number(gen, node->try_.finalizer);
    break;
  case NODE_INITIALIZE_MEMBER: number(gen, node->operand->property.value); break;
  default: break;
  }
}

static void number_pair(Bytegen *gen, Node *node) {
  number(gen, node->pair.left);
  number(gen, node->pair.right);
  if (node->kind == NODE_BINARY) node->slots[OWN_SLOT] = new_slot(gen, SLOT_BINARY_OPERATION);
  if (node->kind == NODE_COMPARE && node->op < OP_INSTANCEOF)
    node->slots[OWN_SLOT] = new_slot(gen, SLOT_COMPARE);
}

static void number_call(Bytegen *gen, Node *node) {
  bool constructs = node->kind == NODE_NEW || node->call.callee->kind == NODE_SUPER;
  node->slots[OWN_SLOT] = new_slot(gen, constructs ? SLOT_CONSTRUCT : SLOT_CALL);
  number(gen, node->call.callee);
  number_list(gen, node->call.arguments);
}

static void number(Bytegen *gen, Node *node) {
  if (!node) return;
  switch (node->kind) {
  case NODE_IDENTIFIER:
    if (is_global(node)) global_load_slot(gen, node->reference.name);
    break;
  case NODE_MEMBER:
    number_target(gen, node);
    node->slots[OWN_SLOT] =
        new_slot(gen, key_is_name(node->member.key) ? SLOT_LOAD : SLOT_KEYED_LOAD);
    break;
  case NODE_CALL:
  case NODE_NEW:
  case NODE_TAGGED_TEMPLATE: number_call(gen, node); break;
  case NODE_NATIVE_CALL: number_list(gen, node->call.arguments); break;
  case NODE_BINARY:
  case NODE_COMPARE:
  case NODE_LOGICAL:
  case NODE_IMPORT_CALL: number_pair(gen, node); break;
  case NODE_ASSIGN:
  case NODE_DECLARATOR: number_assignment(gen, node); break;
  case NODE_UNARY:
    number(gen, node->operand);
    if (node->op == OP_BIT_NOT || node->op == OP_PLUS || node->op == OP_NEGATE)
      node->slots[OWN_SLOT] = new_slot(gen, SLOT_BINARY_OPERATION);
    break;
  case NODE_COUNT:
    number(gen, node->operand);
    node->slots[STORE_SLOT] = number_store(gen, node->operand);
    node->slots[OWN_SLOT] = new_slot(gen, SLOT_BINARY_OPERATION);
    break;
  case NODE_CONDITIONAL:
  case NODE_IF:
    number(gen, node->branch.condition);
    number(gen, node->branch.then);
    number(gen, node->branch.otherwise);
    break;
  case NODE_ARRAY: number_array(gen, node); break;
  case NODE_OBJECT: number_object(gen, node); break;
  case NODE_REGEXP: node->slots[LITERAL_SITE] = gen->builder.literal_count++; break;
  case NODE_TEMPLATE: number_list(gen, node->template_.substitutions); break;
  case NODE_CLASS: number_class(gen, node->class_); break;
  case NODE_PROPERTY:
    number(gen, node->property.key);
    number(gen, node->property.value);
    break;
  case NODE_SEQUENCE:
  case NODE_DECLARATION: number_list(gen, node->list); break;
  case NODE_OPTIONAL_CHAIN:
  case NODE_YIELD:
  case NODE_YIELD_STAR:
  case NODE_AWAIT:
  case NODE_SPREAD:
  case NODE_EXPRESSION:
  case NODE_RETURN:
  case NODE_THROW:
  case NODE_LABELED: number(gen, node->operand); break;
  default: number_statement(gen, node);
  }
}

void number_function(Bytegen *gen, const FunctionBody *body) {
  if (!gen->function->has_simple_parameters) number_list(gen, body->parameters);
  number_list(gen, body->statements);
}
