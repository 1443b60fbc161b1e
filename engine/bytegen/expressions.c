// Expressions: the dispatch on their kind, and the operators.
#include "bytegen/generate.h"

void emit_binary_operation(Bytegen *gen, SyntaxOperator op, Register left, uint32_t slot) {
  static const uint8_t bytecodes[] = {
      [OP_ADD] = BC_Add,
      [OP_SUBTRACT] = BC_Sub,
      [OP_MULTIPLY] = BC_Mul,
      [OP_DIVIDE] = BC_Div,
      [OP_MODULO] = BC_Mod,
      [OP_POWER] = BC_Exp,
      [OP_BIT_OR] = BC_BitwiseOr,
      [OP_BIT_XOR] = BC_BitwiseXor,
      [OP_BIT_AND] = BC_BitwiseAnd,
      [OP_SHIFT_LEFT] = BC_ShiftLeft,
      [OP_SHIFT_RIGHT] = BC_ShiftRight,
      [OP_SHIFT_RIGHT_LOGICAL] = BC_ShiftRightLogical,
  };
  EMIT_BYTECODE(gen, bytecodes[op], left, slot);
}

static void generate_binary(Bytegen *gen, Node *node) {
  Register left = generate_register(gen, node->pair.left);
  generate_value(gen, node->pair.right);
  emit_binary_operation(gen, node->op, left, node->slots[OWN_SLOT]);
}

void generate_typeof_operand(Bytegen *gen, Node *operand) {
  if (operand->kind == NODE_IDENTIFIER)
    generate_identifier(gen, operand, true);
  else
    generate_value(gen, operand);
}

static void generate_unary(Bytegen *gen, Node *node) {
  switch (node->op) {
  case OP_NOT:
    generate_value(gen, node->operand);
    EMIT(gen, ToBooleanLogicalNot);
    break;
  case OP_TYPEOF:
    generate_typeof_operand(gen, node->operand);
    EMIT(gen, TypeOf);
    break;
  case OP_VOID:
    generate_effect(gen, node->operand);
    EMIT(gen, LdaUndefined);
    break;
  case OP_DELETE: generate_delete(gen, node->operand); break;
  case OP_PLUS: { // x * 1 converts x, and throws for a BigInt, just as +x does
    Register operand = generate_register(gen, node->operand);
    load_integer(gen, 1);
    EMIT(gen, Mul, operand, node->slots[OWN_SLOT]);
    break;
  }
  default:
    generate_value(gen, node->operand);
    EMIT_BYTECODE(gen, node->op == OP_NEGATE ? BC_Negate : BC_BitwiseNot, node->slots[OWN_SLOT]);
  }
}

Node *generate_all_but_last(Bytegen *gen, const Node *sequence) {
  for (uint32_t i = 0; i + 1 < sequence->list.count; i++)
    generate_effect(gen, sequence->list.items[i]);
  return sequence->list.items[sequence->list.count - 1];
}

static NOINLINE void generate_optional_chain(Bytegen *gen, Node *node) {
  Chain chain;
  begin_chain(gen, &chain);
  generate_value(gen, node->operand);
  end_chain(gen, &chain, BC_LdaUndefined);
}

void generate_value_or_undefined(Bytegen *gen, Node *node) {
  if (node)
    generate_value(gen, node);
  else
    EMIT(gen, LdaUndefined);
}

static NOINLINE void generate_import(Bytegen *gen, Node *node) {
  if (node->kind == NODE_IMPORT_META) {
    CALL_RUNTIME(gen, ImportMeta, FROM_REGISTER(REGISTER_CLOSURE));
    return;
  }
  Register specifier = generate_register(gen, node->pair.left);
  generate_value_or_undefined(gen, node->pair.right);
  at_expression(gen, node);
  CALL_RUNTIME(gen, DynamicImport, FROM_REGISTER(REGISTER_CLOSURE), FROM_REGISTER(specifier),
               FROM_ACCUMULATOR);
}

static void generate_suspending(Bytegen *gen, Node *node) {
  generate_value_or_undefined(gen, node->operand);
  at_expression(gen, node);
  if (node->kind == NODE_AWAIT)
    generate_await(gen);
  else if (node->kind == NODE_YIELD)
    generate_yield(gen);
  else
    generate_yield_star(gen, node->operand);
}

static NOINLINE void generate_bigint(Bytegen *gen, const Node *node) {
  EMIT(gen, LdaConstant,
       add_constant(gen, (Constant){CONSTANT_BIGINT, .chars = node->string->chars}));
}

void generate_value(Bytegen *gen, Node *node) {
  Register mark = register_mark(gen);
  switch (node->kind) {
  case NODE_NUMBER: load_number(gen, node->number); break;
  case NODE_STRING: EMIT(gen, LdaConstant, name_constant(gen, node->string)); break;
  case NODE_BIGINT: generate_bigint(gen, node); break;
  case NODE_TRUE: EMIT(gen, LdaTrue); break;
  case NODE_FALSE: EMIT(gen, LdaFalse); break;
  case NODE_NULL: EMIT(gen, LdaNull); break;
  case NODE_ELISION: EMIT(gen, LdaTheHole); break;
  case NODE_REGEXP: generate_regexp(gen, node); break;
  case NODE_TEMPLATE: generate_template(gen, node); break;
  case NODE_ARRAY: generate_array(gen, node); break;
  case NODE_OBJECT: generate_object(gen, node); break;
  case NODE_FUNCTION: generate_closure(gen, node->function, NO_REGISTER, 0); break;
  case NODE_CLASS: generate_class(gen, node->class_, NO_REGISTER); break;
  case NODE_IDENTIFIER:
  case NODE_THIS:
  case NODE_NEW_TARGET:
  case NODE_PRIVATE_NAME:
    at_expression(gen, node);
    generate_identifier(gen, node, false);
    break;
  case NODE_MEMBER: generate_member(gen, node, NO_REGISTER); break;
  case NODE_CALL: generate_call(gen, node); break;
  case NODE_NEW: generate_new(gen, node); break;
  case NODE_TAGGED_TEMPLATE: generate_tagged_template(gen, node); break;
  case NODE_NATIVE_CALL: generate_native_call(gen, node); break;
  case NODE_IMPORT_META:
  case NODE_IMPORT_CALL: generate_import(gen, node); break;
  case NODE_OPTIONAL_CHAIN: generate_optional_chain(gen, node); break;
  case NODE_UNARY: generate_unary(gen, node); break;
  case NODE_COUNT: generate_count(gen, node, true); break;
  case NODE_BINARY: generate_binary(gen, node); break;
  case NODE_COMPARE: generate_comparison(gen, node); break;
  case NODE_LOGICAL: generate_logical(gen, node); break;
  case NODE_ASSIGN: generate_assignment(gen, node); break;
  case NODE_CONDITIONAL: generate_branches(gen, node, generate_value); break;
  case NODE_SEQUENCE: generate_value(gen, generate_all_but_last(gen, node)); break;
  case NODE_YIELD:
  case NODE_YIELD_STAR:
  case NODE_AWAIT: generate_suspending(gen, node); break;
  default: UNREACHABLE();
  }
  release_registers(gen, mark);
}

void generate_effect(Bytegen *gen, Node *node) {
  Register mark = register_mark(gen);
  if (node->kind == NODE_COUNT)
    generate_count(gen, node, false);
  else if (node->kind == NODE_SEQUENCE)
    generate_effect(gen, generate_all_but_last(gen, node));
  else if (node->kind == NODE_UNARY && node->op == OP_NOT)
    generate_effect(gen, node->operand);
  else if (literal_truth(node) == TRUTH_UNKNOWN)
    generate_value(gen, node);
  release_registers(gen, mark);
}

Register generate_register(Bytegen *gen, Node *node) {
  generate_value(gen, node);
  return save_accumulator(gen);
}

void generate_into(Bytegen *gen, Node *node, Register destination) {
  generate_value(gen, node);
  EMIT(gen, Star, destination);
}
