// Identifiers, literals and parentheses.
#include "regexp/regexp.h"
#include "syntax/grammar.h"

void check_identifier(Parser *p, const Token *token) {
  if (!token_is_identifier(token->kind)) fail_unexpected(p, token);
  TokenKind word = token->name->token;
  if (LIKELY(word < TOKEN_AWAIT)) return;
  bool is_reserved = word == TOKEN_AWAIT
                         ? p->in.reserves_await
                         : p->in.is_strict || (word == TOKEN_YIELD && p->in.reserves_yield);
  if (!is_reserved) return;
  Token keyword = *token;
  if (token->kind != word) keyword.kind = TOKEN_ESCAPED_KEYWORD;
  fail_unexpected(p, &keyword);
}

Node *identifier_reference(Parser *p, const Token *token) {
  if (UNLIKELY(token->kind != TOKEN_IDENTIFIER || token->name->token != TOKEN_IDENTIFIER)) {
    check_identifier(p, token);
    if (token->name == p->names.arguments && p->in.receiver &&
        function_is_class_initializer(p->in.receiver))
      FAIL_AT(p, token,
              "'arguments' is not allowed in class field initializer or static initialization "
              "block");
  }
  return reference_new(p, NODE_IDENTIFIER, token->name, token);
}

static Node *parse_identifier(Parser *p) {
  Node *node = identifier_reference(p, current(p));
  advance(p);
  return node;
}

// Stands for text that can only be an arrow's parameters, until that is parsed again as such.
static Node *arrow_placeholder(Parser *p) { return node_new(p, NODE_ELISION, current(p)->start); }

static Node *parse_async(Parser *p) {
  if (starts_async_function(p)) return parse_function_expression(p);
  LexerState at_async = p->lexer.at;
  advance(p);
  if (token_is_identifier(current(p)->kind) && !current(p)->follows_newline) {
    advance(p);
    if (at(p, TOKEN_ARROW)) return arrow_placeholder(p);
  }
  p->lexer.at = at_async;
  return parse_identifier(p);
}

Node *parse_literal(Parser *p) {
  const Token *token = current(p);
  if (UNLIKELY(token->objection) && p->in.is_strict) FAIL(p, "%s", token->objection);
  Node *node = node_new(p, NODE_NUMBER, token->start);
  if (token->kind == TOKEN_NUMBER) {
    node->number = token->number;
  } else {
    node->kind = token->kind == TOKEN_STRING ? NODE_STRING : NODE_BIGINT;
    node->string = token->name;
  }
  advance(p);
  return node_finish(p, node);
}

static Node *parse_regexp(Parser *p) {
  Name *pattern, *letters;
  lexer_rescan_regexp(&p->lexer, &pattern, &letters);
  RegExpFlags flags;
  if (!regexp_parse_flags(letters->chars, &flags)) FAIL(p, "Invalid regular expression flags");
  const char *fault = p->is_loading ? NULL : regexp_check(pattern->chars, flags);
  if (fault)
    FAIL(p, "Invalid regular expression: /%s/%s: %s", name_for_message(p, pattern),
         name_for_message(p, letters), fault);
  Node *node = node_begin(p, NODE_REGEXP);
  node->regexp.pattern = pattern;
  node->regexp.flags = letters;
  return node_finish(p, node);
}

static TemplateString template_string(Parser *p, bool is_tagged) {
  const Token *token = current(p);
  if (token->objection && !is_tagged) FAIL(p, "%s", token->objection);
  return (TemplateString){token->name, is_tagged ? lexer_raw_template(&p->lexer) : NULL};
}

Node *parse_template(Parser *p, bool is_tagged) {
  Node *node = node_new(p, NODE_TEMPLATE, current(p)->start);
  VECTOR(TemplateString) strings = {.arena = p->trees};
  uint32_t first = p->nodes.count;
  for (;;) {
    VECTOR_PUSH(&strings, template_string(p, is_tagged));
    bool is_last = current(p)->ends_template;
    advance(p);
    if (is_last) break;
    LIST_ADD(p, parse_enclosed(p, parse_expression));
    if (!at(p, TOKEN_RIGHT_BRACE)) FAIL(p, "Missing } in template expression");
    lexer_rescan_template(&p->lexer);
  }
  node->template_.strings = strings.items;
  node->template_.substitutions = list_finish(p, first);
  return node_finish(p, node);
}

Node *parse_element(Parser *p, Node *(*parse)(Parser *)) {
  if (LIKELY(!at(p, TOKEN_ELLIPSIS))) return parse_enclosed(p, parse);
  Node *spread = node_begin(p, NODE_SPREAD);
  spread->operand = parse_enclosed(p, parse);
  if (at(p, TOKEN_COMMA)) spread->flags = NODE_PRECEDES_COMMA;
  return node_finish(p, spread);
}

static Node *parse_array_literal(Parser *p) {
  Node *node = node_begin(p, NODE_ARRAY);
  uint32_t first = p->nodes.count;
  while (!take(p, TOKEN_RIGHT_BRACKET)) {
    Node *element = at(p, TOKEN_COMMA) ? node_new(p, NODE_ELISION, current(p)->start)
                                       : parse_element(p, parse_assignment_or_pattern);
    if (element->kind == NODE_SPREAD) node->flags |= NODE_HAS_SPREAD;
    LIST_ADD(p, element);
    if (!at(p, TOKEN_RIGHT_BRACKET)) expect(p, TOKEN_COMMA);
  }
  node->list = list_finish(p, first);
  return node_finish(p, node);
}

// Adds the operands between parentheses to the list. Returns the first token that only
// parameters may have there, or one of kind TOKEN_END.
static Token parse_group_items(Parser *p, uint32_t *last_comma) {
  Token parameters_only = {.kind = TOKEN_END};
  for (;;) {
    bool is_closed = at(p, TOKEN_RIGHT_PAREN);
    if ((is_closed || at(p, TOKEN_ELLIPSIS)) && parameters_only.kind == TOKEN_END)
      parameters_only = *current(p);
    if (is_closed) return parameters_only;
    LIST_ADD(p, parse_element(p, parse_assignment_or_pattern));
    if (!take(p, TOKEN_COMMA)) return parameters_only;
    *last_comma = p->lexer.at.previous_start;
  }
}

static Node *parse_group(Parser *p) {
  advance(p);
  uint32_t start = p->group_content = current(p)->start, first = p->nodes.count, last_comma = 0;
  CoverError earlier = p->cover;
  p->cover.message = NULL;
  Token parameters_only = parse_group_items(p, &last_comma);
  uint32_t end = previous_end(p);
  expect(p, TOKEN_RIGHT_PAREN);
  if (at(p, TOKEN_ARROW)) {
    p->nodes.count = first;
    return arrow_placeholder(p);
  }
  if (parameters_only.kind != TOKEN_END) fail_unexpected(p, &parameters_only);
  check_cover(p);
  p->cover = earlier;
  Node *node;
  if (p->nodes.count == first + 1) {
    node = VECTOR_POP(&p->nodes);
  } else {
    node = node_new(p, NODE_SEQUENCE, start);
    node->position = last_comma;
    node->end = end;
    node->list = list_finish(p, first);
  }
  node->flags |= NODE_IS_PARENTHESIZED;
  return node;
}

static Node *parse_this(Parser *p) {
  Node *node = reference_new(p, NODE_THIS, p->names.this_, current(p));
  advance(p);
  return node;
}

Node *parse_primary(Parser *p) {
  switch (current(p)->kind) {
  case TOKEN_THIS: return parse_this(p);
  case TOKEN_NUMBER:
  case TOKEN_BIGINT:
  case TOKEN_STRING: return parse_literal(p);
  case TOKEN_TRUE: return node_finish(p, node_begin(p, NODE_TRUE));
  case TOKEN_FALSE: return node_finish(p, node_begin(p, NODE_FALSE));
  case TOKEN_NULL_WORD: return node_finish(p, node_begin(p, NODE_NULL));
  case TOKEN_LEFT_PAREN: return parse_group(p);
  case TOKEN_LEFT_BRACKET: return parse_array_literal(p);
  case TOKEN_LEFT_BRACE: return parse_object_literal(p);
  case TOKEN_TEMPLATE: return parse_template(p, false);
  case TOKEN_SLASH:
  case TOKEN_ASSIGN_SLASH: return parse_regexp(p);
  case TOKEN_FUNCTION: return parse_function_expression(p);
  case TOKEN_CLASS: return parse_class_expression(p);
  case TOKEN_ASYNC: return parse_async(p);
  default: return parse_identifier(p);
  }
}
