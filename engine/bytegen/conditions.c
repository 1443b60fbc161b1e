// Comparisons, and expressions that branch.
#include "bytegen/generate.h"

Truth literal_truth(const Node *node) {
  switch (node->kind) {
  case NODE_NUMBER: return node->number < 0 || node->number > 0 ? TRUTH_TRUE : TRUTH_FALSE;
  case NODE_STRING: return node->string->chars.length ? TRUTH_TRUE : TRUTH_FALSE;
  case NODE_TRUE: return TRUTH_TRUE;
  case NODE_FALSE:
  case NODE_NULL: return TRUTH_FALSE;
  default: return TRUTH_UNKNOWN;
  }
}

// ---- Comparisons

// Takes care of `typeof operand == "type"`, if these are its two sides.
static bool generate_type_test(Bytegen *gen, const Node *operation, const Node *text) {
  if (operation->kind != NODE_UNARY || operation->op != OP_TYPEOF || text->kind != NODE_STRING)
    return false;
  for (uint32_t test = 0; test < TYPE_TEST_RECEIVER; test++) {
    if (!name_is(text->string, type_test_name(test))) continue;
    generate_typeof_operand(gen, operation->operand);
    EMIT(gen, TestTypeOf, test);
    return true;
  }
  return false;
}

static bool is_negated_comparison(const Node *node) {
  return node->op == OP_NOT_EQUAL || node->op == OP_STRICT_NOT_EQUAL;
}

// Treats != and !== as their opposites.
static void generate_positive_comparison(Bytegen *gen, Node *node) {
  static const uint8_t bytecodes[] = {
      [OP_EQUAL] = BC_TestEqual,
      [OP_NOT_EQUAL] = BC_TestEqual,
      [OP_STRICT_EQUAL] = BC_TestEqualStrict,
      [OP_STRICT_NOT_EQUAL] = BC_TestEqualStrict,
      [OP_LESS] = BC_TestLessThan,
      [OP_GREATER] = BC_TestGreaterThan,
      [OP_LESS_EQUAL] = BC_TestLessThanOrEqual,
      [OP_GREATER_EQUAL] = BC_TestGreaterThanOrEqual,
      [OP_INSTANCEOF] = BC_TestInstanceOf,
      [OP_IN] = BC_TestIn,
  };
  Node *left = node->pair.left, *right = node->pair.right;
  if (node->op <= OP_STRICT_NOT_EQUAL &&
      (generate_type_test(gen, left, right) || generate_type_test(gen, right, left)))
    return;
  Register saved = generate_register(gen, left);
  generate_value(gen, right);
  at_expression(gen, node);
  SlotKind unnumbered = node->op == OP_IN ? SLOT_IN : SLOT_INSTANCE_OF;
  EMIT_BYTECODE(gen, bytecodes[node->op], saved,
                slot_or_new(gen, node->slots[OWN_SLOT], unnumbered));
  release_registers(gen, saved);
}

void generate_comparison(Bytegen *gen, Node *node) {
  generate_positive_comparison(gen, node);
  if (is_negated_comparison(node)) EMIT(gen, ToBooleanLogicalNot);
}

// ---- Tests

static void branch(Bytegen *gen, Label *if_true, Label *if_false, Fallthrough fall) {
  if (fall == FALL_IF_TRUE)
    JUMP(gen, JumpIfToBooleanFalse, if_false);
  else
    JUMP(gen, JumpIfToBooleanTrue, if_true);
}

static Fallthrough opposite(Fallthrough fall) {
  return fall == FALL_IF_TRUE ? FALL_IF_FALSE : FALL_IF_TRUE;
}

static Truth deciding_truth(SyntaxOperator op) { return op == OP_OR ? TRUTH_TRUE : TRUTH_FALSE; }

static void generate_logical_test(Bytegen *gen, Node *node, Label *if_true, Label *if_false,
                                  Fallthrough fall) {
  Truth left = literal_truth(node->pair.left);
  if (left == deciding_truth(node->op) ||
      (left != TRUTH_UNKNOWN && left == literal_truth(node->pair.right))) {
    JUMP(gen, Jump, left == TRUTH_TRUE ? if_true : if_false);
    return;
  }
  Label right = {0};
  if (node->op == OP_OR)
    generate_test(gen, node->pair.left, if_true, &right, FALL_IF_FALSE);
  else
    generate_test(gen, node->pair.left, &right, if_false, FALL_IF_TRUE);
  bind(gen, &right);
  generate_test(gen, node->pair.right, if_true, if_false, fall);
}

void generate_test(Bytegen *gen, Node *node, Label *if_true, Label *if_false, Fallthrough fall) {
  if (node->kind == NODE_UNARY && node->op == OP_NOT) {
    generate_test(gen, node->operand, if_false, if_true, opposite(fall));
  } else if (node->kind == NODE_LOGICAL && node->op != OP_NULLISH) {
    generate_logical_test(gen, node, if_true, if_false, fall);
  } else if (node->kind == NODE_SEQUENCE) {
    generate_test(gen, generate_all_but_last(gen, node), if_true, if_false, fall);
  } else if (node->kind == NODE_COMPARE && is_negated_comparison(node)) {
    generate_positive_comparison(gen, node);
    branch(gen, if_false, if_true, opposite(fall));
  } else {
    generate_value(gen, node);
    branch(gen, if_true, if_false, fall);
  }
}

// ---- Values

void jump_if_short_circuit(Bytegen *gen, SyntaxOperator op, Label *end) {
  if (op != OP_NULLISH) {
    branch(gen, end, end, op == OP_AND ? FALL_IF_TRUE : FALL_IF_FALSE);
    return;
  }
  Label is_nullish = {0};
  JUMP(gen, JumpIfNull, &is_nullish);
  JUMP(gen, JumpIfNotUndefined, end);
  bind(gen, &is_nullish);
}

void generate_logical(Bytegen *gen, Node *node) {
  Truth left = node->op == OP_NULLISH ? TRUTH_UNKNOWN : literal_truth(node->pair.left);
  if (left != TRUTH_UNKNOWN) {
    generate_value(gen, left == deciding_truth(node->op) ? node->pair.left : node->pair.right);
    return;
  }
  Label end = {0};
  generate_value(gen, node->pair.left);
  jump_if_short_circuit(gen, node->op, &end);
  generate_value(gen, node->pair.right);
  bind(gen, &end);
}

void generate_branches(Bytegen *gen, const Node *node, void (*generate)(Bytegen *, Node *)) {
  Truth truth = literal_truth(node->branch.condition);
  if (truth != TRUTH_UNKNOWN) {
    Node *taken = truth == TRUTH_TRUE ? node->branch.then : node->branch.otherwise;
    if (taken) generate(gen, taken);
    return;
  }
  Label then = {0}, otherwise = {0}, end = {0};
  generate_test(gen, node->branch.condition, &then, &otherwise, FALL_IF_TRUE);
  bind(gen, &then);
  generate(gen, node->branch.then);
  if (node->branch.otherwise) JUMP(gen, Jump, &end);
  bind(gen, &otherwise);
  if (node->branch.otherwise) generate(gen, node->branch.otherwise);
  builder_bind(&gen->builder, &end);
}
