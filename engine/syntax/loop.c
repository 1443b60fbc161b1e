// Loops.
#include "syntax/grammar.h"

// Labels written straight before the loop may be continued.
static Node *parse_loop_body(Parser *p, Node *loop) {
  uint32_t start = loop->start;
  for (JumpTarget *target = p->in.jump_targets; target && target->label; target = target->outer) {
    if (target->body_start != start) break;
    target->loop = loop;
    start = target->statement->start;
  }
  JumpTarget target = {.outer = p->in.jump_targets, .statement = loop, .loop = loop};
  p->in.jump_targets = &target;
  Node *body = parse_statement(p);
  p->in.jump_targets = target.outer;
  return body;
}

static Node *parse_do_while(Parser *p) {
  Node *node = node_begin(p, NODE_DO_WHILE);
  node->loop.body = parse_loop_body(p, node);
  expect(p, TOKEN_WHILE);
  node->loop.condition = parse_condition(p);
  take(p, TOKEN_SEMICOLON);
  return node_finish(p, node);
}

static Node *parse_while(Parser *p) {
  Node *node = node_begin(p, NODE_WHILE);
  node->loop.condition = parse_condition(p);
  node->loop.body = parse_loop_body(p, node);
  return node_finish(p, node);
}

// From the first semicolon on.
static void parse_counted_for(Parser *p, Node *node, Node *initializer) {
  if (node->flags & NODE_IS_AWAIT) fail_unexpected(p, current(p));
  node->loop.initializer = initializer;
  expect(p, TOKEN_SEMICOLON);
  if (!at(p, TOKEN_SEMICOLON)) node->loop.condition = parse_expression(p);
  expect(p, TOKEN_SEMICOLON);
  if (!at(p, TOKEN_RIGHT_PAREN)) node->loop.next = parse_expression(p);
  expect(p, TOKEN_RIGHT_PAREN);
  node->loop.body = parse_loop_body(p, node);
}

// From `in` or `of` to the closing parenthesis.
static void parse_subject(Parser *p, Node *node, Node *target) {
  node->kind = at(p, TOKEN_IN) ? NODE_FOR_IN : NODE_FOR_OF;
  if (node->kind == NODE_FOR_IN && node->flags & NODE_IS_AWAIT) fail_unexpected(p, current(p));
  advance(p);
  node->each.target = target;
  node->each.subject = node->kind == NODE_FOR_IN ? parse_expression(p) : parse_assignment(p);
  expect(p, TOKEN_RIGHT_PAREN);
}

// V8 declares its temporary before the loop's variable, and numbers registers in that order.
static Variable *reserve_for_in_temporary(Parser *p) {
  LexerState at_var = p->lexer.at;
  advance(p);
  bool is_for_in = token_is_identifier(current(p)->kind) && peek(p).kind == TOKEN_IN;
  p->lexer.at = at_var;
  return is_for_in ? declare_hidden(p, p->in.var_scope) : NULL;
}

static void check_iterating_declaration(Parser *p, Node *node, Node *declaration) {
  const Node *declarator = declaration->list.items[0];
  bool is_for_in = at(p, TOKEN_IN);
  if (is_for_in && declaration->op >= VARIABLE_USING)
    FAIL_AT(p, declarator, "Invalid 'using' in for-in loop");
  if (!declarator->assign.value) return;
  if (!is_for_in || p->in.is_strict || declaration->op != VARIABLE_VAR ||
      declarator->assign.target->kind != NODE_IDENTIFIER)
    FAIL_AT(p, declarator, "for-%s loop variable declaration may not have an initializer.",
            token_info[current(p)->kind].text);
  node->each.initializer = declaration;
}

static bool at_iteration_keyword(Parser *p) { return at(p, TOKEN_IN) || at(p, TOKEN_OF); }

static void parse_declaring_for(Parser *p, Node *node, VariableKind kind) {
  bool is_lexical = kind != VARIABLE_VAR;
  Variable *temporary = is_lexical ? NULL : reserve_for_in_temporary(p);
  if (is_lexical) scope_open(p, SCOPE_BLOCK);
  p->in.allows_in = false;
  Node *declaration = parse_declaration(p, kind, true);
  p->in.allows_in = true;
  if (!at_iteration_keyword(p)) {
    parse_counted_for(p, node, declaration);
    if (is_lexical) node->loop.scope = scope_close(p);
    return;
  }
  check_iterating_declaration(p, node, declaration);
  parse_subject(p, node, declaration->list.items[0]->assign.target);
  if (is_lexical) end_dead_zones(p, NULL);
  node->each.temporary = temporary;
  node->each.body = parse_loop_body(p, node);
  if (is_lexical) node->each.scope = scope_close(p);
}

static void check_for_of_start(Parser *p, const Node *node, const Node *target, TokenKind first) {
  if (first == TOKEN_LET)
    FAIL_AT(p, target, "The left-hand side of a for-of loop may not be 'let'.");
  if (first == TOKEN_ASYNC && target->kind == NODE_IDENTIFIER && !(node->flags & NODE_IS_AWAIT))
    FAIL_AT(p, target, "The left-hand side of a for-of loop may not be 'async'.");
}

static void parse_assigning_for(Parser *p, Node *node) {
  Token first = *current(p);
  CoverError earlier = p->cover;
  p->cover.message = NULL;
  p->in.allows_in = false;
  Node *expression = parse_assignment_or_pattern(p);
  bool iterates = at_iteration_keyword(p);
  if (!iterates) {
    check_cover(p);
    expression = parse_sequence_from(p, expression, first.start);
  }
  p->in.allows_in = true;
  p->cover = earlier;
  if (iterates) {
    if (at(p, TOKEN_OF)) check_for_of_start(p, node, expression, first.kind);
    convert_to_target(p, expression, TARGET_OR_PATTERN, "Invalid left-hand side in for-loop");
    parse_subject(p, node, expression);
    node->each.body = parse_loop_body(p, node);
  } else {
    Node *initializer = node_new(p, NODE_EXPRESSION, expression->start);
    initializer->operand = expression;
    parse_counted_for(p, node, node_finish(p, initializer));
  }
}

// `for (using of x)` assigns to a variable named `using`; `for (using of = x;;)` declares `of`.
static bool assigns_to_using(Parser *p) {
  LexerState at_using = p->lexer.at;
  bool assigns = take(p, TOKEN_USING) && take(p, TOKEN_OF) && !at(p, TOKEN_ASSIGN);
  p->lexer.at = at_using;
  return assigns;
}

static Node *parse_for(Parser *p) {
  Node *node = node_begin(p, NODE_FOR);
  if (function_allows_await(p->in.function) && take(p, TOKEN_AWAIT)) {
    node->flags |= NODE_IS_AWAIT;
    p->in.function->is_async = true;
  }
  expect(p, TOKEN_LEFT_PAREN);
  VariableKind kind;
  if (at(p, TOKEN_SEMICOLON))
    parse_counted_for(p, node, NULL);
  else if (starts_declaration(p, &kind) && !assigns_to_using(p))
    parse_declaring_for(p, node, kind);
  else
    parse_assigning_for(p, node);
  return node_finish(p, node);
}

Node *parse_loop(Parser *p) {
  uint32_t first = p->references.count;
  Node *loop = at(p, TOKEN_FOR)  ? parse_for(p)
               : at(p, TOKEN_DO) ? parse_do_while(p)
                                 : parse_while(p);
  for (uint32_t i = first; i < p->references.count; i++)
    p->references.items[i].flags |= REFERENCE_IN_LOOP;
  return loop;
}
