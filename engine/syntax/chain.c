// Member accesses and calls, and the keywords that only start such a chain: new, super, import.
#include "syntax/grammar.h"

void note_member_not_only_read(Node *node) {
  if (node->kind == NODE_OPTIONAL_CHAIN) node = node->operand;
  if (node->kind == NODE_MEMBER && node->member.object->kind == NODE_IDENTIFIER)
    node->member.object->flags &= ~NODE_IS_ONLY_READ;
}

// Members

Node *parse_member_name(Parser *p) {
  Token *token = current(p);
  Node *key;
  if (at(p, TOKEN_PRIVATE_NAME)) {
    key = reference_new(p, NODE_PRIVATE_NAME, token->name, token);
  } else {
    if (!token_is_word(token->kind)) fail_unexpected(p, token);
    key = node_new(p, NODE_STRING, token->start);
    key->end = token->end;
    key->flags = NODE_IS_WORD;
    key->string = token->name;
  }
  advance(p);
  return key;
}

// At `[`, or at the name after `.` or `?.`.
static Node *parse_member(Parser *p, Node *object, uint32_t start, bool is_computed) {
  Node *node = node_new(p, NODE_MEMBER, start);
  node->position = is_computed ? current(p)->start : p->lexer.at.previous_start;
  node->member.object = object;
  if (object->kind == NODE_IDENTIFIER && object->reference.name == p->names.arguments)
    object->flags |= NODE_IS_ONLY_READ;
  if (is_computed) advance(p);
  node->member.key = is_computed ? parse_enclosed(p, parse_expression) : parse_member_name(p);
  if (is_computed) expect(p, TOKEN_RIGHT_BRACKET);
  return node_finish(p, node);
}

// Calls

// The arguments of `async (...)` may yet be the parameters of an arrow.
static void parse_arguments(Parser *p, Node *call, bool may_be_parameters) {
  uint32_t first = p->nodes.count;
  expect(p, TOKEN_LEFT_PAREN);
  while (!at(p, TOKEN_RIGHT_PAREN)) {
    Node *argument =
        parse_element(p, may_be_parameters ? parse_assignment_or_pattern : parse_assignment);
    if (argument->kind == NODE_SPREAD) call->flags |= NODE_HAS_SPREAD;
    LIST_ADD(p, argument);
    if (!take(p, TOKEN_COMMA)) break;
  }
  if (!at(p, TOKEN_RIGHT_PAREN))
    lexer_fail(&p->lexer, p->lexer.at.previous_start, previous_end(p),
               "missing ) after argument list");
  advance(p);
  call->call.arguments = list_finish(p, first);
  if (call->call.arguments.count > SYNTAX_MAX_ARGUMENTS)
    FAIL_AT(p, node_finish(p, call), "Too many arguments in function call (only %d allowed)",
            SYNTAX_MAX_ARGUMENTS);
  if (may_be_parameters && !at(p, TOKEN_ARROW)) check_cover(p);
}

static Node *parse_call(Parser *p, Node *callee, uint32_t start, bool is_optional) {
  const LexerState *state = &p->lexer.at;
  Node *node = node_new(p, NODE_CALL, start);
  node->position =
      token_is_identifier(state->previous_kind) ? state->previous_start : state->token.start;
  node->call.callee = callee;
  note_member_not_only_read(callee);
  bool is_name = callee->kind == NODE_IDENTIFIER && !is_optional;
  if (is_name && callee->reference.name->token == TOKEN_EVAL) {
    node->flags |= NODE_IS_EVAL;
    note_direct_eval(p);
  }
  parse_arguments(p, node, is_name && state->previous_kind == TOKEN_ASYNC);
  return node_finish(p, node);
}

static Node *parse_tagged_template(Parser *p, Node *tag, uint32_t start) {
  Node *node = node_new(p, NODE_TAGGED_TEMPLATE, start);
  node->position = current(p)->start;
  node->call.callee = tag;
  note_member_not_only_read(tag);
  uint32_t first = p->nodes.count;
  LIST_ADD(p, parse_template(p, true));
  node->call.arguments = list_finish(p, first);
  return node_finish(p, node);
}

// Chains

static Node *parse_optional_link(Parser *p, Node *node, uint32_t start) {
  advance(p);
  if (at(p, TOKEN_TEMPLATE)) FAIL(p, "Invalid tagged template on optional chain");
  node = at(p, TOKEN_LEFT_PAREN) ? parse_call(p, node, start, true)
                                 : parse_member(p, node, start, at(p, TOKEN_LEFT_BRACKET));
  node->flags |= NODE_IS_OPTIONAL;
  return node;
}

static Node *close_optional_chain(Parser *p, Node *last_link) {
  Node *chain = node_new(p, NODE_OPTIONAL_CHAIN, last_link->start);
  chain->position = last_link->position;
  chain->operand = last_link;
  return node_finish(p, chain);
}

// The callee of `new` is a chain without calls.
ALWAYS_INLINE Node *parse_links(Parser *p, Node *node, uint32_t start, bool allows_calls) {
  for (bool is_optional = false;; count_chain_link(p)) {
    if (take(p, TOKEN_DOT)) {
      node = parse_member(p, node, start, false);
    } else if (at(p, TOKEN_LEFT_PAREN) && allows_calls) {
      node = parse_call(p, node, start, false);
    } else if (at(p, TOKEN_LEFT_BRACKET)) {
      node = parse_member(p, node, start, true);
    } else if (UNLIKELY(at(p, TOKEN_TEMPLATE))) {
      if (is_optional) FAIL(p, "Invalid tagged template on optional chain");
      node = parse_tagged_template(p, node, start);
    } else if (UNLIKELY(at(p, TOKEN_QUESTION_DOT))) {
      if (!allows_calls) FAIL(p, "Invalid optional chain from new expression");
      node = parse_optional_link(p, node, start);
      is_optional = true;
    } else {
      return is_optional ? close_optional_chain(p, node) : node;
    }
  }
}

// Heads

static Node *parse_chain_head(Parser *p, bool allows_calls);

static Node *parse_new_target(Parser *p, uint32_t start) {
  Token whole = {.start = start, .end = current(p)->end};
  expect(p, TOKEN_TARGET);
  if (!p->in.receiver || function_is_top_level(p->in.receiver))
    FAIL_AT(p, &whole, "new.target expression is not allowed here");
  return reference_new(p, NODE_NEW_TARGET, p->names.new_target, &whole);
}

static Node *parse_new(Parser *p) {
  Node *node = node_begin(p, NODE_NEW);
  if (take(p, TOKEN_DOT)) return parse_new_target(p, node->start);
  uint32_t outer = nesting_enter(p), start = current(p)->start;
  node->call.callee = parse_links(p, parse_chain_head(p, false), start, false);
  nesting_leave(p, outer);
  if (at(p, TOKEN_LEFT_PAREN)) parse_arguments(p, node, false);
  return node_finish(p, node);
}

static Node *parse_super(Parser *p, bool allows_calls) {
  Token keyword = *current(p);
  Node *node = node_finish(p, node_begin(p, NODE_SUPER));
  const FunctionNode *receiver = p->in.receiver;
  bool is_member = at(p, TOKEN_DOT) || at(p, TOKEN_LEFT_BRACKET);
  bool is_call = at(p, TOKEN_LEFT_PAREN) && allows_calls;
  if (!receiver || !((is_member && function_has_home_object(receiver)) ||
                     (is_call && receiver->kind == FUNCTION_DERIVED_CONSTRUCTOR)))
    FAIL_AT(p, node, "'super' keyword unexpected here");
  node->super.this_ = reference_new(p, NODE_THIS, p->names.this_, &keyword);
  if (is_member) {
    Token name = peek(p);
    if (at(p, TOKEN_DOT) && name.kind == TOKEN_PRIVATE_NAME)
      FAIL_AT(p, &name, "Unexpected private field");
    node->super.home_object = reference_new(p, NODE_IDENTIFIER, p->names.home_object, &keyword);
  } else {
    node->super.this_->flags = NODE_INITIALIZES;
    node->super.constructor = reference_new(p, NODE_IDENTIFIER, p->names.constructor, &keyword);
    node->super.new_target = reference_new(p, NODE_NEW_TARGET, p->names.new_target, &keyword);
  }
  return node;
}

static Node *parse_import_expression(Parser *p, bool allows_calls) {
  bool in_module = p->program->options.goal == PARSE_MODULE;
  Node *node = node_finish(p, node_begin(p, NODE_IMPORT_CALL));
  if (take(p, TOKEN_DOT)) {
    if (!in_module && at(p, TOKEN_META)) FAIL(p, "Cannot use 'import.meta' outside a module");
    expect(p, TOKEN_META);
    node->kind = NODE_IMPORT_META;
    return node_finish(p, node);
  }
  if (!in_module && !at(p, TOKEN_LEFT_PAREN))
    FAIL_AT(p, node, "Cannot use import statement outside a module");
  if (!allows_calls) FAIL_AT(p, node, "Cannot use new with import");
  expect(p, TOKEN_LEFT_PAREN);
  if (at(p, TOKEN_RIGHT_PAREN)) FAIL(p, "import() requires a specifier");
  node->pair.left = parse_enclosed(p, parse_assignment);
  if (take(p, TOKEN_COMMA) && !at(p, TOKEN_RIGHT_PAREN)) {
    node->pair.right = parse_enclosed(p, parse_assignment);
    take(p, TOKEN_COMMA);
  }
  expect(p, TOKEN_RIGHT_PAREN);
  return node_finish(p, node);
}

static Node *parse_native_call(Parser *p) {
  if (!p->program->options.allow_natives) fail_unexpected(p, current(p));
  Node *node = node_begin(p, NODE_NATIVE_CALL);
  if (!token_is_word(current(p)->kind)) fail_unexpected(p, current(p));
  node->call.callee = parse_member_name(p);
  parse_arguments(p, node, false);
  return node_finish(p, node);
}

static Node *parse_chain_head(Parser *p, bool allows_calls) {
  switch (current(p)->kind) {
  case TOKEN_NEW: return parse_new(p);
  case TOKEN_SUPER: return parse_super(p, allows_calls);
  case TOKEN_IMPORT: return parse_import_expression(p, allows_calls);
  case TOKEN_PERCENT: return parse_native_call(p);
  default: return parse_primary(p);
  }
}

Node *parse_left_hand_side(Parser *p) {
  uint32_t start = current(p)->start;
  return parse_links(p, parse_chain_head(p, true), start, true);
}
