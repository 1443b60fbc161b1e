// Object literals, and the keys and methods that they share with classes.
#include "number/number.h"
#include "syntax/grammar.h"

#include <gmp.h>

// Keys

static Name *spell_bigint(Parser *p, const Name *digits) {
  const char *text = arena_strndup(p->trees, digits->chars.data, digits->chars.length);
  bool is_octal = digits->chars.length > 2 && (text[1] | 0x20) == 'o'; // GMP knows 0x and 0b
  mpz_t value;
  mpz_init_set_str(value, is_octal ? text + 2 : text, is_octal ? 8 : 0);
  char *decimal = mpz_get_str(arena_alloc(p->trees, mpz_sizeinbase(value, 10) + 2), 10, value);
  mpz_clear(value);
  return intern_ascii(p, decimal);
}

static Node *parse_literal_key(Parser *p) {
  Node *key = parse_literal(p);
  if (key->kind == NODE_BIGINT) key->string = spell_bigint(p, key->string);
  if (key->kind == NODE_NUMBER) {
    char digits[NUMBER_CHARS_MAX];
    number_to_chars(key->number, digits);
    key->string = intern_ascii(p, digits);
  }
  key->kind = NODE_STRING;
  return key;
}

void parse_property_key(Parser *p, Node *property) {
  if (take(p, TOKEN_LEFT_BRACKET)) {
    property->flags |= NODE_IS_COMPUTED;
    property->property.key = parse_enclosed(p, parse_assignment);
    expect(p, TOKEN_RIGHT_BRACKET);
  } else if (at(p, TOKEN_STRING) || at(p, TOKEN_NUMBER) || at(p, TOKEN_BIGINT)) {
    property->property.key = parse_literal_key(p);
  } else {
    property->property.key = parse_member_name(p);
  }
}

void refuse_private_key(Parser *p, const Node *property) {
  const Node *key = property->property.key;
  if (key->kind == NODE_PRIVATE_NAME)
    FAIL_AT(p, key, "Unexpected identifier '%s'", name_for_message(p, key->reference.name));
}

// Methods

static bool take_async_modifier(Parser *p) {
  if (!at(p, TOKEN_ASYNC)) return false;
  Token next = peek(p);
  return !next.follows_newline && (token_starts_key(next.kind) || next.kind == TOKEN_STAR) &&
         take(p, TOKEN_ASYNC);
}

static PropertyKind take_accessor_modifier(Parser *p) {
  if ((!at(p, TOKEN_GET) && !at(p, TOKEN_SET)) || !token_starts_key(peek(p).kind))
    return PROPERTY_VALUE;
  PropertyKind kind = at(p, TOKEN_GET) ? PROPERTY_GETTER : PROPERTY_SETTER;
  advance(p);
  return kind;
}

bool parse_property_head(Parser *p, Node *property, FunctionHead *head) {
  *head = (FunctionHead){.start = current(p)->start};
  head->is_async = take_async_modifier(p);
  head->is_generator = take(p, TOKEN_STAR);
  property->op = head->is_async || head->is_generator ? PROPERTY_METHOD : take_accessor_modifier(p);
  parse_property_key(p, property);
  if (property->op == PROPERTY_VALUE && at(p, TOKEN_LEFT_PAREN)) property->op = PROPERTY_METHOD;
  head->kind = property->op == PROPERTY_GETTER   ? FUNCTION_GETTER
               : property->op == PROPERTY_SETTER ? FUNCTION_SETTER
                                                 : FUNCTION_METHOD;
  return property->op != PROPERTY_VALUE;
}

void parse_method(Parser *p, Node *property, const FunctionHead *head) {
  property->property.value = parse_function(p, head);
  name_value_after_key(p, property);
}

bool property_is_named(const Node *property, const char *name) {
  const Node *key = property->property.key;
  return !(property->flags & NODE_IS_COMPUTED) && key->kind == NODE_STRING &&
         name_is(key->string, name);
}

// Object literals

static void object_unless_pattern(Parser *p, uint32_t start, uint32_t end, const char *message) {
  if (!p->cover.message) p->cover = (CoverError){message, start, end};
}

static Node *parse_shorthand(Parser *p, const Token *name) {
  Node *target = identifier_reference(p, name);
  if (!at(p, TOKEN_ASSIGN)) return target;
  object_unless_pattern(p, current(p)->start, current(p)->end,
                        "Invalid shorthand property initializer");
  convert_to_target(p, target, TARGET_SIMPLE, NULL);
  return parse_default(p, target);
}

static Node *parse_property(Parser *p) {
  Token first = *current(p);
  Node *property = node_new(p, NODE_PROPERTY, first.start);
  FunctionHead head;
  bool is_method = parse_property_head(p, property, &head);
  refuse_private_key(p, property);
  if (is_method) {
    parse_method(p, property, &head);
  } else if (take(p, TOKEN_COLON)) {
    property->property.value = parse_enclosed(p, parse_assignment_or_pattern);
    if (property_is_named(property, "__proto__"))
      property->op = PROPERTY_PROTOTYPE;
    else
      name_value_after_key(p, property);
  } else {
    bool stands_alone = at(p, TOKEN_COMMA) || at(p, TOKEN_RIGHT_BRACE) || at(p, TOKEN_ASSIGN);
    if (!token_is_identifier(first.kind))
      fail_unexpected(p, stands_alone && token_is_word(first.kind) ? &first : current(p));
    property->property.value = parse_shorthand(p, &first);
  }
  return node_finish(p, property);
}

Node *parse_object_literal(Parser *p) {
  Node *node = node_begin(p, NODE_OBJECT);
  uint32_t first = p->nodes.count;
  bool has_prototype = false;
  while (!take(p, TOKEN_RIGHT_BRACE)) {
    Node *item = at(p, TOKEN_ELLIPSIS) ? parse_element(p, parse_assignment) : parse_property(p);
    if (item->kind == NODE_SPREAD) {
      node->flags |= NODE_HAS_SPREAD;
    } else if (item->op == PROPERTY_PROTOTYPE) {
      if (has_prototype)
        object_unless_pattern(p, item->start, item->property.key->end,
                              "Duplicate __proto__ fields are not allowed in object literals");
      has_prototype = true;
    }
    LIST_ADD(p, item);
    if (!at(p, TOKEN_RIGHT_BRACE)) expect(p, TOKEN_COMMA);
  }
  node->list = list_finish(p, first);
  return node_finish(p, node);
}
