// Statements other than loops and declarations.
#include "syntax/grammar.h"

static bool ends_statement(Parser *p) {
  return at(p, TOKEN_SEMICOLON) || at(p, TOKEN_RIGHT_BRACE) || at(p, TOKEN_END) ||
         current(p)->follows_newline;
}

static Node *finish_with_semicolon(Parser *p, Node *node) {
  expect_semicolon(p);
  return node_finish(p, node);
}

Node *parse_condition(Parser *p) {
  expect(p, TOKEN_LEFT_PAREN);
  Node *condition = parse_expression(p);
  expect(p, TOKEN_RIGHT_PAREN);
  return condition;
}

// Blocks and branches

static Node *finish_block(Parser *p, Node *node, uint32_t first) {
  node->block.statements = list_finish(p, first);
  node->block.scope = scope_close(p);
  return node_finish(p, node);
}

static Node *parse_block(Parser *p) {
  Node *node = node_new(p, NODE_BLOCK, current(p)->start);
  uint32_t first = p->nodes.count;
  scope_open(p, SCOPE_BLOCK);
  expect(p, TOKEN_LEFT_BRACE);
  while (!take(p, TOKEN_RIGHT_BRACE)) LIST_ADD(p, parse_statement_or_declaration(p));
  return finish_block(p, node, first);
}

static _Noreturn void fail_misplaced_function(Parser *p) {
  if (p->in.is_strict)
    FAIL(p, "In strict mode code, functions can only be declared at top level or inside a block.");
  FAIL(p, "In non-strict mode code, functions can only be declared at top level, inside a block, "
          "or as the body of an if statement.");
}

// A function as the body of an `if` or a label, which Annex B allows.
static Node *parse_bare_function(Parser *p) {
  if (p->in.is_strict) fail_misplaced_function(p);
  if (peek(p).kind == TOKEN_STAR)
    FAIL(p, "Generators can only be declared at the top level or inside a block.");
  return parse_function_declaration(p, NULL);
}

static Node *parse_branch(Parser *p) {
  if (!at(p, TOKEN_FUNCTION)) return parse_statement(p);
  Node *node = node_new(p, NODE_BLOCK, current(p)->start);
  uint32_t first = p->nodes.count;
  scope_open(p, SCOPE_BLOCK);
  LIST_ADD(p, parse_bare_function(p));
  return finish_block(p, node, first);
}

// A chain of `else if` is followed by a loop, as generated code has very long ones.
static Node *parse_if(Parser *p) {
  Node *first = NULL, **next = &first;
  uint32_t links = 0;
  for (bool goes_on = true; goes_on; links++) {
    Node *node = *next = node_begin(p, NODE_IF);
    node->branch.condition = parse_condition(p);
    node->branch.then = parse_branch(p);
    next = &node->branch.otherwise;
    bool has_else = take(p, TOKEN_ELSE);
    goes_on = has_else && at(p, TOKEN_IF);
    if (has_else && !goes_on) *next = parse_branch(p);
  }
  while (links--) count_chain_link(p);
  return node_finish(p, first);
}

static Node *parse_case(Parser *p, bool *has_default) {
  Node *node = node_new(p, NODE_CASE, current(p)->start);
  if (take(p, TOKEN_CASE)) {
    node->clause.test = parse_expression(p);
  } else {
    if (*has_default && at(p, TOKEN_DEFAULT))
      FAIL(p, "More than one default clause in switch statement");
    expect(p, TOKEN_DEFAULT);
    *has_default = true;
  }
  expect(p, TOKEN_COLON);
  uint32_t first = p->nodes.count;
  while (!at(p, TOKEN_CASE) && !at(p, TOKEN_DEFAULT) && !at(p, TOKEN_RIGHT_BRACE))
    LIST_ADD(p, parse_statement_or_declaration(p));
  node->clause.statements = list_finish(p, first);
  return node_finish(p, node);
}

static Node *parse_switch(Parser *p) {
  Node *node = node_begin(p, NODE_SWITCH);
  node->switch_.subject = parse_condition(p);
  JumpTarget target = {.outer = p->in.jump_targets, .statement = node};
  p->in.jump_targets = &target;
  scope_open(p, SCOPE_SWITCH);
  expect(p, TOKEN_LEFT_BRACE);
  uint32_t first = p->nodes.count;
  for (bool has_default = false; !take(p, TOKEN_RIGHT_BRACE);)
    LIST_ADD(p, parse_case(p, &has_default));
  node->switch_.cases = list_finish(p, first);
  node->switch_.scope = scope_close(p);
  p->in.jump_targets = target.outer;
  return node_finish(p, node);
}

static Node *parse_with(Parser *p) {
  if (p->in.is_strict) FAIL(p, "Strict mode code may not include a with statement");
  Node *node = node_begin(p, NODE_WITH);
  node->with.object = parse_condition(p);
  Scope *scope = scope_open(p, SCOPE_WITH);
  scope->object = declare_hidden_in_context(p, scope);
  node->with.body = parse_statement(p);
  node->with.scope = scope_close(p);
  return node_finish(p, node);
}

static void parse_catch(Parser *p, Node *node) {
  scope_open(p, SCOPE_CATCH);
  if (take(p, TOKEN_LEFT_PAREN)) {
    Node *parameter = node->try_.parameter = parse_binding_target(p, VARIABLE_LET);
    if (parameter->kind == NODE_IDENTIFIER)
      parameter->reference.variable->is_catch_parameter = true;
    end_dead_zones(p, NULL);
    expect(p, TOKEN_RIGHT_PAREN);
  }
  node->try_.handler = parse_block(p);
  node->try_.scope = scope_close(p);
}

static Node *parse_try(Parser *p) {
  Node *node = node_begin(p, NODE_TRY);
  node->try_.block = parse_block(p);
  if (!at(p, TOKEN_CATCH) && !at(p, TOKEN_FINALLY)) FAIL(p, "Missing catch or finally after try");
  if (take(p, TOKEN_CATCH)) parse_catch(p, node);
  if (take(p, TOKEN_FINALLY)) node->try_.finalizer = parse_block(p);
  return node_finish(p, node);
}

// Jumps

static JumpTarget *find_label(const Parser *p, const Name *label) {
  JumpTarget *target = p->in.jump_targets;
  while (target && target->label != label) target = target->outer;
  return target;
}

static Node *parse_jump_label(Parser *p, bool is_continue) {
  check_identifier(p, current(p));
  const Name *label = current(p)->name;
  const JumpTarget *target = find_label(p, label);
  if (!target) FAIL(p, "Undefined label '%s'", name_for_message(p, label));
  if (is_continue && !target->loop)
    FAIL(p, "Illegal continue statement: '%s' does not denote an iteration statement",
         name_for_message(p, label));
  advance(p);
  return is_continue ? target->loop : target->statement;
}

static Node *innermost_target(Parser *p, const Node *jump) {
  for (const JumpTarget *target = p->in.jump_targets; target; target = target->outer)
    if (!target->label && (target->loop || jump->kind == NODE_BREAK)) return target->statement;
  if (jump->kind == NODE_BREAK) FAIL_AT(p, jump, "Illegal break statement");
  FAIL_AT(p, jump, "Illegal continue statement: no surrounding iteration statement");
}

static Node *parse_jump(Parser *p, NodeKind kind) {
  Node *node = node_finish(p, node_begin(p, kind));
  node->jump_target =
      ends_statement(p) ? innermost_target(p, node) : parse_jump_label(p, kind == NODE_CONTINUE);
  node->jump_target->flags |= NODE_IS_TARGETED;
  return finish_with_semicolon(p, node);
}

static Node *parse_return(Parser *p) {
  if (function_is_top_level(p->in.function) || function_is_class_initializer(p->in.function))
    FAIL(p, "Illegal return statement");
  Node *node = node_begin(p, NODE_RETURN);
  if (!ends_statement(p)) node->operand = parse_expression(p);
  return finish_with_semicolon(p, node);
}

static Node *parse_throw(Parser *p) {
  Node *node = node_finish(p, node_begin(p, NODE_THROW));
  if (current(p)->follows_newline) FAIL_AT(p, node, "Illegal newline after throw");
  node->operand = parse_expression(p);
  return finish_with_semicolon(p, node);
}

// Statements

// `in_list` is whether the statement stands where a declaration could.
static Node *parse_nested_statement(Parser *p, bool in_list);

static Node *parse_labeled(Parser *p, const Node *label, bool in_list) {
  Name *name = label->reference.name;
  p->references.count--; // it was taken for a variable
  if (find_label(p, name))
    FAIL_AT(p, label, "Label '%s' has already been declared", name_for_message(p, name));
  Node *node = node_new(p, NODE_LABELED, label->start);
  advance(p);
  JumpTarget target = {p->in.jump_targets, node, name, current(p)->start, NULL};
  p->in.jump_targets = &target;
  node->operand = in_list && at(p, TOKEN_FUNCTION) ? parse_bare_function(p)
                                                   : parse_nested_statement(p, in_list);
  p->in.jump_targets = target.outer;
  return node_finish(p, node);
}

static Node *parse_expression_statement(Parser *p, bool in_list) {
  uint32_t start = current(p)->start;
  Node *expression = parse_expression(p);
  if (at(p, TOKEN_COLON) && node_is_bare(expression, NODE_IDENTIFIER))
    return parse_labeled(p, expression, in_list);
  Node *node = node_new(p, NODE_EXPRESSION, start);
  node->operand = expression;
  return finish_with_semicolon(p, node);
}

static void refuse_declaration(Parser *p) {
  if (at(p, TOKEN_CLASS)) fail_unexpected(p, current(p));
  if (at(p, TOKEN_FUNCTION)) fail_misplaced_function(p);
  if (starts_async_function(p))
    FAIL(p, "Async functions can only be declared at the top level or inside a block.");
  VariableKind kind;
  if (!at(p, TOKEN_LET) || !starts_declaration(p, &kind)) return;
  Token next = peek(p);
  if (next.kind == TOKEN_LEFT_BRACKET || !next.follows_newline)
    FAIL(p, "Lexical declaration cannot appear in a single-statement context");
}

static Node *parse_statement_by_keyword(Parser *p, bool in_list) {
  switch (current(p)->kind) {
  case TOKEN_LEFT_BRACE: return parse_block(p);
  case TOKEN_SEMICOLON: return node_finish(p, node_begin(p, NODE_EMPTY));
  case TOKEN_VAR: return parse_declaration_statement(p, VARIABLE_VAR);
  case TOKEN_IF: return parse_if(p);
  case TOKEN_DO:
  case TOKEN_WHILE:
  case TOKEN_FOR: return parse_loop(p);
  case TOKEN_CONTINUE: return parse_jump(p, NODE_CONTINUE);
  case TOKEN_BREAK: return parse_jump(p, NODE_BREAK);
  case TOKEN_RETURN: return parse_return(p);
  case TOKEN_THROW: return parse_throw(p);
  case TOKEN_WITH: return parse_with(p);
  case TOKEN_SWITCH: return parse_switch(p);
  case TOKEN_TRY: return parse_try(p);
  case TOKEN_DEBUGGER: return finish_with_semicolon(p, node_begin(p, NODE_DEBUGGER));
  case TOKEN_CLASS:
  case TOKEN_FUNCTION:
  case TOKEN_ASYNC:
  case TOKEN_LET: refuse_declaration(p); FALLTHROUGH;
  default: return parse_expression_statement(p, in_list);
  }
}

static Node *parse_nested_statement(Parser *p, bool in_list) {
  uint32_t outer = nesting_enter(p);
  Node *node = parse_statement_by_keyword(p, in_list);
  nesting_leave(p, outer);
  return node;
}

Node *parse_statement(Parser *p) { return parse_nested_statement(p, false); }

Node *parse_statement_or_declaration(Parser *p) {
  if (at(p, TOKEN_FUNCTION) || starts_async_function(p)) return parse_function_declaration(p, NULL);
  if (at(p, TOKEN_CLASS)) return parse_class_declaration(p, NULL);
  VariableKind kind;
  if (starts_declaration(p, &kind)) return parse_declaration_statement(p, kind);
  return parse_nested_statement(p, true);
}

// Bodies

static bool is_use_strict(const Token *token) {
  return token->end - token->start == strlen("'use strict'") && name_is(token->name, "use strict");
}

static void become_strict(Parser *p, const Token *directive, const Token *legacy_string) {
  if (!p->in.function->has_simple_parameters)
    FAIL_AT(p, directive,
            "Illegal 'use strict' directive in function with non-simple parameter list");
  if (legacy_string->objection) FAIL_AT(p, legacy_string, "%s", legacy_string->objection);
  p->in.is_strict = p->in.function->is_strict = true;
}

static void parse_directives(Parser *p) {
  Token legacy_string = {0};
  while (at(p, TOKEN_STRING)) {
    Token token = *current(p);
    Node *statement = parse_statement(p);
    LIST_ADD(p, statement);
    if (statement->operand->kind != NODE_STRING) return;
    if (token.objection) legacy_string = token;
    if (is_use_strict(&token)) become_strict(p, &token, &legacy_string);
  }
}

void parse_body_statements(Parser *p, TokenKind closer) {
  parse_directives(p);
  while (!at(p, closer)) LIST_ADD(p, parse_statement_or_declaration(p));
}
