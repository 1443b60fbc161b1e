// Folds operators on literals. V8's parser folds the same ones, and listings depend on it.
#include "number/number.h"
#include "syntax/grammar.h"

static Node *become_number(Node *node, double number) {
  node->kind = NODE_NUMBER;
  node->op = OP_NONE;
  node->number = number;
  return node;
}

static Node *become_boolean(Node *node, bool truth) {
  node->kind = truth ? NODE_TRUE : NODE_FALSE;
  node->op = OP_NONE;
  return node;
}

static Node *fold_not(Node *node, const Node *operand) {
  switch (operand->kind) {
  case NODE_NUMBER: return become_boolean(node, operand->number == 0 || isnan(operand->number));
  case NODE_STRING: return become_boolean(node, operand->string->chars.length == 0);
  case NODE_TRUE: return become_boolean(node, false);
  case NODE_FALSE:
  case NODE_NULL: return become_boolean(node, true);
  default: return node;
  }
}

Node *fold_unary(Node *node) {
  const Node *operand = node->operand;
  if (node->op == OP_NOT) return fold_not(node, operand);
  if (operand->kind != NODE_NUMBER) return node;
  switch (node->op) {
  case OP_PLUS: return become_number(node, operand->number);
  case OP_NEGATE: return become_number(node, -operand->number);
  case OP_BIT_NOT: return become_number(node, ~number_to_int32(operand->number));
  default: return node;
  }
}

Node *fold_binary(Node *node) {
  if (node->pair.left->kind != NODE_NUMBER || node->pair.right->kind != NODE_NUMBER) return node;
  double a = node->pair.left->number, b = node->pair.right->number;
  uint32_t bits = number_to_uint32(a), other_bits = number_to_uint32(b), shift = other_bits & 31;
  switch (node->op) {
  case OP_ADD: return become_number(node, a + b);
  case OP_SUBTRACT: return become_number(node, a - b);
  case OP_MULTIPLY: return become_number(node, a * b);
  case OP_DIVIDE: return become_number(node, a / b);
  case OP_POWER: return become_number(node, number_power(a, b));
  case OP_BIT_OR: return become_number(node, (int32_t)(bits | other_bits));
  case OP_BIT_XOR: return become_number(node, (int32_t)(bits ^ other_bits));
  case OP_BIT_AND: return become_number(node, (int32_t)(bits & other_bits));
  case OP_SHIFT_LEFT: return become_number(node, (int32_t)(bits << shift));
  case OP_SHIFT_RIGHT: return become_number(node, (int32_t)bits >> shift);
  case OP_SHIFT_RIGHT_LOGICAL: return become_number(node, bits >> shift);
  default: return node;
  }
}
