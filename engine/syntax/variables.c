// var, let, const and using declarations.
#include "syntax/grammar.h"

static bool starts_let(Parser *p) {
  TokenKind next = peek(p).kind;
  return token_is_identifier(next) || next == TOKEN_LEFT_BRACKET || next == TOKEN_LEFT_BRACE;
}

static bool names_resource(Token token) {
  return token_is_identifier(token.kind) && !token.follows_newline;
}

static bool starts_await_using(Parser *p) {
  if (!function_allows_await(p->in.function)) return false;
  LexerState at_await = p->lexer.at;
  advance(p);
  bool found = at(p, TOKEN_USING) && !current(p)->follows_newline && names_resource(peek(p));
  p->lexer.at = at_await;
  return found;
}

bool starts_declaration(Parser *p, VariableKind *kind) {
  switch (current(p)->kind) {
  case TOKEN_VAR: *kind = VARIABLE_VAR; return true;
  case TOKEN_CONST: *kind = VARIABLE_CONST; return true;
  case TOKEN_LET: *kind = VARIABLE_LET; return starts_let(p);
  case TOKEN_USING: *kind = VARIABLE_USING; return names_resource(peek(p));
  case TOKEN_AWAIT: *kind = VARIABLE_AWAIT_USING; return starts_await_using(p);
  default: return false;
  }
}

static void begin_using(Parser *p, VariableKind kind) {
  Scope *scope = p->scope;
  if (scope->kind == SCOPE_SCRIPT || scope->kind == SCOPE_EVAL || scope->kind == SCOPE_SWITCH)
    FAIL(p, "A using declaration must be in a block, a function or a module");
  scope->has_using = true;
  if (kind == VARIABLE_USING) return;
  scope->has_await_using = p->in.function->is_async = true;
  advance(p);
}

static Node *declarator_of(Parser *p, Node *target, Node *value) {
  Node *node = node_new(p, NODE_DECLARATOR, target->start);
  node->assign.target = target;
  node->assign.value = value;
  if (value) node->position = value->position;
  return node_finish(p, node);
}

static Node *parse_declarator(Parser *p, VariableKind kind) {
  Variable *last = p->scope->last_variable;
  Node *target =
      kind >= VARIABLE_USING ? parse_binding_identifier(p, kind) : parse_binding_target(p, kind);
  Node *value = take(p, TOKEN_ASSIGN) ? parse_assignment(p) : NULL;
  if (value) name_value_after_target(p, value, target);
  if (kind != VARIABLE_VAR) end_dead_zones(p, last);
  return declarator_of(p, target, value);
}

static void check_missing_value(Parser *p, const Node *declarator, VariableKind kind) {
  if (declarator->assign.target->kind != NODE_IDENTIFIER)
    FAIL_AT(p, declarator, "Missing initializer in destructuring declaration");
  if (kind >= VARIABLE_CONST)
    FAIL_AT(p, declarator, "Missing initializer in %s declaration",
            kind == VARIABLE_CONST ? "const" : "using");
}

Node *parse_declaration(Parser *p, VariableKind kind, bool in_for_head) {
  Node *node = node_new(p, NODE_DECLARATION, current(p)->start);
  node->op = kind;
  if (kind >= VARIABLE_USING) begin_using(p, kind);
  advance(p);
  uint32_t first = p->nodes.count;
  for (bool may_iterate = in_for_head;; may_iterate = false) {
    Node *declarator = parse_declarator(p, kind);
    bool iterates = may_iterate && (at(p, TOKEN_IN) || at(p, TOKEN_OF));
    bool lacks_value = !declarator->assign.value && !iterates;
    if (lacks_value) check_missing_value(p, declarator, kind);
    if (lacks_value && kind == VARIABLE_VAR) {
      p->references.count--; // `var x` neither runs nor uses x
      declarator->assign.target->reference.variable =
          declarator->assign.target->reference.name->binding;
    }
    LIST_ADD(p, declarator);
    if (take(p, TOKEN_COMMA)) continue;
    if (in_for_head && !iterates && (at(p, TOKEN_IN) || at(p, TOKEN_OF)))
      FAIL_AT(p, node_finish(p, node),
              "Invalid left-hand side in for-%s loop: Must have a single binding.",
              token_info[current(p)->kind].text);
    break;
  }
  node->list = list_finish(p, first);
  return node_finish(p, node);
}

Node *parse_declaration_statement(Parser *p, VariableKind kind) {
  Node *node = parse_declaration(p, kind, false);
  expect_semicolon(p);
  return node;
}

Node *declaration_of(Parser *p, Node *target, Node *value, uint32_t start) {
  Node *node = node_new(p, NODE_DECLARATION, start);
  node->op = VARIABLE_LET;
  LIST_ADD(p, declarator_of(p, target, value));
  node->list = list_finish(p, p->nodes.count - 1);
  target->reference.variable->ready_position = previous_end(p);
  return node_finish(p, node);
}
