// Targets and patterns: parsed as such where they declare, converted from expressions elsewhere.
#include "syntax/grammar.h"

static const char invalid_pattern[] = "Invalid destructuring assignment target";
static const char strict_eval_or_arguments[] = "Unexpected eval or arguments in strict mode";

static bool is_eval_or_arguments(const Name *name) {
  return name->token == TOKEN_EVAL || name->token == TOKEN_ARGUMENTS;
}

static bool is_literal_for_pattern(const Node *node) {
  return node_is_bare(node, NODE_ARRAY) || node_is_bare(node, NODE_OBJECT);
}

// Assignment targets

static void convert_nested_target(Parser *p, Node *node) {
  convert_to_target(p, node, is_literal_for_pattern(node) ? TARGET_OR_PATTERN : TARGET_SIMPLE,
                    invalid_pattern);
}

static void convert_element(Parser *p, Node *element) {
  if (!node_is_bare(element, NODE_ASSIGN))
    convert_nested_target(p, element);
  else if (element->op != OP_NONE || element->assign.target->kind == NODE_CALL)
    FAIL_AT(p, element, invalid_pattern);
}

static void convert_rest(Parser *p, Node *rest, bool in_object) {
  if (rest->flags & NODE_PRECEDES_COMMA) FAIL_AT(p, rest, "Rest element must be last element");
  if (in_object)
    convert_to_target(p, rest->operand, TARGET_SIMPLE,
                      "`...` must be followed by an assignable reference in assignment contexts");
  else
    convert_nested_target(p, rest->operand);
}

static void convert_to_pattern(Parser *p, Node *node) {
  node->flags |= NODE_IS_PATTERN;
  NODE_EACH(item, node->list) {
    if (item->kind == NODE_SPREAD) {
      convert_rest(p, item, node->kind == NODE_OBJECT);
    } else if (item->kind == NODE_PROPERTY) {
      if (item->op == PROPERTY_PROTOTYPE) item->op = PROPERTY_VALUE;
      convert_element(p, item->property.value);
    } else if (item->kind != NODE_ELISION) {
      convert_element(p, item);
    }
  }
}

void convert_to_target(Parser *p, Node *node, TargetForm form, const char *objection) {
  if (node->kind == NODE_IDENTIFIER) {
    if (p->in.is_strict && is_eval_or_arguments(node->reference.name))
      FAIL_AT(p, node, strict_eval_or_arguments);
    node->flags |= NODE_IS_WRITTEN;
  } else if (node->kind == NODE_MEMBER) {
    note_member_not_only_read(node);
  } else if (form == TARGET_OR_PATTERN && is_literal_for_pattern(node)) {
    convert_to_pattern(p, node);
  } else if (node->kind != NODE_CALL || form == TARGET_SIMPLE || p->in.is_strict ||
             node->call.callee->kind == NODE_SUPER) {
    FAIL_AT(p, node, "%s", objection);
  }
}

// Bindings

void check_strict_binding_name(Parser *p, const Token *token) {
  if (is_eval_or_arguments(token->name)) FAIL_AT(p, token, strict_eval_or_arguments);
  if (token->name->token >= TOKEN_YIELD) FAIL_AT(p, token, "Unexpected strict mode reserved word");
}

void check_binding_name(Parser *p, const Token *token) {
  check_identifier(p, token);
  if (p->in.is_strict) check_strict_binding_name(p, token);
}

static Node *bind_name(Parser *p, const Token *token, VariableKind kind) {
  check_binding_name(p, token);
  Variable *variable = declare_variable(p, token, kind);
  if (kind != VARIABLE_VAR) return initializing_reference(p, variable, token);
  // A `with` or a catch parameter may stand between a var and its initializer.
  Node *node = reference_new(p, NODE_IDENTIFIER, token->name, token);
  node->flags = NODE_IS_WRITTEN;
  return node;
}

Node *parse_binding_identifier(Parser *p, VariableKind kind) {
  Node *node = bind_name(p, current(p), kind);
  advance(p);
  return node;
}

Node *parse_default(Parser *p, Node *target) {
  if (!at(p, TOKEN_ASSIGN)) return target;
  Node *node = node_begin(p, NODE_ASSIGN);
  node->start = target->start;
  node->assign.target = target;
  node->assign.value = parse_enclosed(p, parse_assignment);
  name_value_after_target(p, node->assign.value, target);
  return node_finish(p, node);
}

Node *parse_binding_element(Parser *p, VariableKind kind) {
  return parse_default(p, parse_binding_target(p, kind));
}

Node *parse_binding_rest(Parser *p, VariableKind kind) {
  Node *rest = node_begin(p, NODE_SPREAD);
  rest->operand = parse_binding_target(p, kind);
  if (at(p, TOKEN_ASSIGN)) FAIL(p, "Rest parameter may not have a default initializer");
  return node_finish(p, rest);
}

static Node *parse_binding_property(Parser *p, VariableKind kind) {
  Token first = *current(p);
  Node *property = node_new(p, NODE_PROPERTY, first.start);
  parse_property_key(p, property);
  refuse_private_key(p, property);
  property->property.value = take(p, TOKEN_COLON) ? parse_binding_element(p, kind)
                                                  : parse_default(p, bind_name(p, &first, kind));
  return node_finish(p, property);
}

static Node *parse_pattern_item(Parser *p, Node *pattern, VariableKind kind) {
  bool in_object = pattern->kind == NODE_OBJECT;
  if (at(p, TOKEN_ELLIPSIS)) {
    Node *rest = parse_binding_rest(p, kind);
    if (in_object && rest->operand->kind != NODE_IDENTIFIER)
      FAIL_AT(p, rest->operand, "`...` must be followed by an identifier in declaration contexts");
    if (at(p, TOKEN_COMMA)) FAIL_AT(p, rest, "Rest element must be last element");
    pattern->flags |= NODE_HAS_SPREAD;
    return rest;
  }
  if (in_object) return parse_binding_property(p, kind);
  return at(p, TOKEN_COMMA) ? node_new(p, NODE_ELISION, current(p)->start)
                            : parse_binding_element(p, kind);
}

static Node *parse_binding_pattern(Parser *p, VariableKind kind) {
  uint32_t outer = nesting_enter(p), first = p->nodes.count;
  TokenKind closer = at(p, TOKEN_LEFT_BRACE) ? TOKEN_RIGHT_BRACE : TOKEN_RIGHT_BRACKET;
  Node *node = node_begin(p, closer == TOKEN_RIGHT_BRACE ? NODE_OBJECT : NODE_ARRAY);
  node->flags = NODE_IS_PATTERN;
  while (!take(p, closer)) {
    LIST_ADD(p, parse_pattern_item(p, node, kind));
    if (!at(p, closer)) expect(p, TOKEN_COMMA);
  }
  node->list = list_finish(p, first);
  nesting_leave(p, outer);
  return node_finish(p, node);
}

Node *parse_binding_target(Parser *p, VariableKind kind) {
  bool is_pattern = at(p, TOKEN_LEFT_BRACKET) || at(p, TOKEN_LEFT_BRACE);
  return is_pattern ? parse_binding_pattern(p, kind) : parse_binding_identifier(p, kind);
}
