// Operators, from the comma down to the prefix and postfix ones.
#include "syntax/grammar.h"

enum { LOWEST_PRECEDENCE = 1 };

// Unary operators

static Node *parse_unary(Parser *p);

static Node *parse_nested_unary(Parser *p) {
  uint32_t outer = nesting_enter(p);
  Node *operand = parse_unary(p);
  nesting_leave(p, outer);
  return operand;
}

static void check_delete(Parser *p, Node *operand) {
  if (operand->kind == NODE_IDENTIFIER && p->in.is_strict)
    FAIL_AT(p, operand, "Delete of an unqualified identifier in strict mode.");
  if (operand->kind == NODE_OPTIONAL_CHAIN) operand = operand->operand;
  if (operand->kind == NODE_MEMBER && operand->member.key->kind == NODE_PRIVATE_NAME)
    FAIL_AT(p, operand->member.key, "Private fields can not be deleted");
  note_member_not_only_read(operand);
}

static void refuse_power_after(Parser *p, const Node *node) {
  if (at(p, TOKEN_POWER))
    lexer_fail(&p->lexer, node->start, current(p)->end,
               "Unary operator used immediately before exponentiation expression. Parenthesis "
               "must be used to disambiguate operator precedence");
}

static Node *parse_prefix_operator(Parser *p, SyntaxOperator op) {
  Node *node = node_begin(p, NODE_UNARY);
  node->op = op;
  node->operand = parse_nested_unary(p);
  if (op == OP_DELETE) check_delete(p, node->operand);
  refuse_power_after(p, node);
  return fold_unary(node_finish(p, node));
}

static Node *parse_await(Parser *p) {
  if (p->in.in_parameters)
    FAIL(p, "Illegal await-expression in formal parameters of async function");
  p->in.function->is_async = true; // a module learns it here
  Node *node = node_begin(p, NODE_AWAIT);
  node->operand = parse_nested_unary(p);
  refuse_power_after(p, node);
  return node_finish(p, node);
}

static Node *parse_prefix_count(Parser *p) {
  SyntaxOperator op = token_info[current(p)->kind].op;
  Node *node = node_begin(p, NODE_COUNT);
  node->op = op;
  node->flags = NODE_IS_PREFIX;
  node->operand = parse_nested_unary(p);
  convert_to_target(p, node->operand, TARGET_OR_CALL,
                    "Invalid left-hand side expression in prefix operation");
  node->position = p->lexer.at.previous_start;
  return node_finish(p, node);
}

static Node *parse_postfix_count(Parser *p, Node *operand, uint32_t start) {
  convert_to_target(p, operand, TARGET_OR_CALL,
                    "Invalid left-hand side expression in postfix operation");
  SyntaxOperator op = token_info[current(p)->kind].op;
  Node *node = node_begin(p, NODE_COUNT);
  node->op = op;
  node->start = start;
  node->operand = operand;
  return node_finish(p, node);
}

static Node *parse_unary(Parser *p) {
  Token *token = current(p);
  switch (token->kind) {
  case TOKEN_NOT:
  case TOKEN_BIT_NOT:
  case TOKEN_TYPEOF:
  case TOKEN_VOID:
  case TOKEN_DELETE: return parse_prefix_operator(p, token_info[token->kind].op);
  case TOKEN_PLUS: return parse_prefix_operator(p, OP_PLUS);
  case TOKEN_MINUS: return parse_prefix_operator(p, OP_NEGATE);
  case TOKEN_INCREMENT:
  case TOKEN_DECREMENT: return parse_prefix_count(p);
  case TOKEN_AWAIT:
    if (function_allows_await(p->in.function)) return parse_await(p);
  }
  uint32_t start = token->start;
  Node *operand = parse_left_hand_side(p);
  bool counts = (at(p, TOKEN_INCREMENT) || at(p, TOKEN_DECREMENT)) && !token->follows_newline;
  return counts ? parse_postfix_count(p, operand, start) : operand;
}

// Binary operators

static int current_precedence(Parser *p) {
  return at(p, TOKEN_IN) && !p->in.allows_in ? 0 : token_info[current(p)->kind].precedence;
}

static NodeKind kind_of_binary(SyntaxOperator op) {
  return op >= OP_EQUAL ? NODE_COMPARE : op >= OP_AND ? NODE_LOGICAL : NODE_BINARY;
}

// `??` does not mix with `&&` and `||`.
static void check_logical_operand(Parser *p, const Node *node, const Node *operand) {
  if (!node_is_bare(operand, NODE_LOGICAL)) return;
  if ((node->op == OP_NULLISH) == (operand->op == OP_NULLISH)) return;
  const Node *later = operand->position > node->position ? operand : node;
  fail_unexpected(p, &(Token){.kind = later->op == OP_NULLISH ? TOKEN_NULLISH
                                      : later->op == OP_OR    ? TOKEN_OR
                                                              : TOKEN_AND,
                              .start = later->position,
                              .end = later->position + 2});
}

static Node *parse_private_in_operand(Parser *p, int lowest) {
  Token name = *current(p);
  advance(p);
  if (!at(p, TOKEN_IN) || current_precedence(p) < lowest) fail_unexpected(p, &name);
  return reference_new(p, NODE_PRIVATE_NAME, name.name, &name);
}

static Node *parse_binary(Parser *p, int lowest);

static Node *parse_operation(Parser *p, Node *left, uint32_t start, int precedence) {
  SyntaxOperator op = token_info[current(p)->kind].op;
  Node *node = node_begin(p, kind_of_binary(op));
  node->op = op;
  node->start = start;
  node->pair.left = left;
  uint32_t outer = nesting_enter(p);
  node->pair.right = parse_binary(p, op == OP_POWER ? precedence : precedence + 1);
  nesting_leave(p, outer);
  count_chain_link(p);
  node_finish(p, node);
  if (node->kind == NODE_LOGICAL) {
    check_logical_operand(p, node, node->pair.left);
    check_logical_operand(p, node, node->pair.right);
  }
  return node->kind == NODE_BINARY ? fold_binary(node) : node;
}

static Node *parse_binary(Parser *p, int lowest) {
  uint32_t start = current(p)->start;
  Node *node = at(p, TOKEN_PRIVATE_NAME) ? parse_private_in_operand(p, lowest) : parse_unary(p);
  for (int precedence; (precedence = current_precedence(p)) >= lowest;)
    node = parse_operation(p, node, start, precedence);
  return node;
}

// Assignment and what shares its level

static Node *parse_conditional(Parser *p, Node *condition, uint32_t start) {
  Node *node = node_new(p, NODE_CONDITIONAL, start);
  advance(p);
  node->branch.condition = condition;
  node->branch.then = parse_enclosed(p, parse_assignment);
  expect(p, TOKEN_COLON);
  node->branch.otherwise = parse_assignment(p);
  return node_finish(p, node);
}

static bool ends_yield(const Token *token) {
  switch (token->kind) {
  case TOKEN_END:
  case TOKEN_SEMICOLON:
  case TOKEN_RIGHT_BRACE:
  case TOKEN_RIGHT_BRACKET:
  case TOKEN_RIGHT_PAREN:
  case TOKEN_COLON:
  case TOKEN_COMMA:
  case TOKEN_IN: return true;
  default: return token->follows_newline;
  }
}

static Node *parse_yield(Parser *p) {
  if (p->in.in_parameters) FAIL(p, "Yield expression not allowed in formal parameter");
  Node *node = node_begin(p, NODE_YIELD);
  if (ends_yield(current(p))) return node_finish(p, node);
  if (take(p, TOKEN_STAR)) node->kind = NODE_YIELD_STAR;
  node->operand = parse_assignment(p);
  return node_finish(p, node);
}

static Node *parse_assignment_to(Parser *p, Node *target, uint32_t start) {
  SyntaxOperator op = token_info[current(p)->kind].op;
  TargetForm form = op == OP_NONE  ? TARGET_OR_PATTERN
                    : op >= OP_AND ? TARGET_SIMPLE
                                   : TARGET_OR_CALL;
  convert_to_target(p, target, form, "Invalid left-hand side in assignment");
  if (target->flags & NODE_IS_PATTERN) p->cover.message = NULL;
  check_cover(p);
  Node *node = node_begin(p, NODE_ASSIGN);
  node->op = op;
  node->start = start;
  node->assign.target = target;
  node->assign.value = parse_assignment(p);
  if (form != TARGET_OR_CALL) name_value_after_target(p, node->assign.value, target);
  if (op == OP_NONE && target->kind == NODE_MEMBER && target->member.object->kind == NODE_THIS)
    p->in.function->this_assignment_count += !p->is_loading;
  return node_finish(p, node);
}

void check_cover(Parser *p) {
  if (UNLIKELY(p->cover.message)) FAIL_AT(p, &p->cover, "%s", p->cover.message);
}

// What to forget when an expression turns out to be the parameters of an arrow.
typedef struct {
  uint32_t start, reference_count, arrow_count;
  Scope *last_inner_scope;
} ArrowStart;

// Parses the text again, now as parameters. Arrows in the parameters are then parsed again too;
// remembering such places keeps that from doubling the work at each level.
static Node *reparse_as_arrow(Parser *p, const ArrowStart *arrow) {
  if (p->arrow_count != arrow->arrow_count) map_insert(&p->known_arrows, arrow->start);
  p->references.count = arrow->reference_count;
  p->scope->inner = arrow->last_inner_scope;
  p->cover.message = NULL;
  lexer_seek(&p->lexer, arrow->start);
  return parse_arrow(p);
}

static Node *parse_assignment_level(Parser *p) {
  uint32_t start = current(p)->start;
  if (UNLIKELY(at(p, TOKEN_YIELD)) && p->in.function->is_generator) return parse_yield(p);
  if (UNLIKELY(p->known_arrows.count) && map_find(&p->known_arrows, start)) return parse_arrow(p);
  ArrowStart arrow = {start, p->references.count, p->arrow_count, p->scope->inner};
  Node *node = parse_binary(p, LOWEST_PRECEDENCE);
  if (at(p, TOKEN_QUESTION)) return parse_conditional(p, node, start);
  if (token_is_assignment(current(p)->kind)) return parse_assignment_to(p, node, start);
  return at(p, TOKEN_ARROW) ? reparse_as_arrow(p, &arrow) : node;
}

ALWAYS_INLINE Node *parse_assignment_as(Parser *p, bool may_be_pattern) {
  uint32_t outer = nesting_enter(p);
  CoverError earlier = p->cover;
  p->cover.message = NULL;
  Node *node = parse_assignment_level(p);
  if (!may_be_pattern || !(node_is_bare(node, NODE_OBJECT) || node_is_bare(node, NODE_ARRAY)))
    check_cover(p);
  if (UNLIKELY(earlier.message)) p->cover = earlier;
  nesting_leave(p, outer);
  return node;
}

Node *parse_assignment(Parser *p) { return parse_assignment_as(p, false); }
Node *parse_assignment_or_pattern(Parser *p) { return parse_assignment_as(p, true); }

Node *parse_sequence_from(Parser *p, Node *first, uint32_t start) {
  if (!at(p, TOKEN_COMMA)) return first;
  Node *node = node_new(p, NODE_SEQUENCE, start);
  uint32_t list = p->nodes.count;
  LIST_ADD(p, first);
  while (take(p, TOKEN_COMMA)) {
    node->position = p->lexer.at.previous_start;
    LIST_ADD(p, parse_assignment(p));
  }
  node->list = list_finish(p, list);
  return node_finish(p, node);
}

Node *parse_expression(Parser *p) {
  uint32_t start = current(p)->start;
  return parse_sequence_from(p, parse_assignment(p), start);
}
