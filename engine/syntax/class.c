// Classes.
#include "syntax/grammar.h"

typedef VECTOR(Node *) Members;

// Work for one of the two initializers. Private methods come before all fields.
typedef struct {
  FunctionNode *function;
  Members methods, fields;
} Initializer;

typedef struct {
  ClassNode *node;
  Initializer instance, statics;
} OpenClass;

// Initializers

static Initializer *initializer_for(Parser *p, OpenClass *class, const Node *member) {
  Initializer *initializer = member->flags & NODE_IS_STATIC ? &class->statics : &class->instance;
  if (!initializer->function) {
    FunctionHead head = {FUNCTION_INITIALIZER, .start = member->start};
    initializer->function = function_node_new(p, p->trees, &head);
    initializer->function->position = member->start;
    initializer->methods.arena = initializer->fields.arena = p->trees;
  }
  return initializer;
}

static void add_initializer_statements(Parser *p, const Members *members) {
  VECTOR_EACH (member, members) {
    Node *statement = node_new(p, NODE_INITIALIZE_MEMBER, (*member)->start);
    statement->end = (*member)->end;
    statement->operand = *member;
    LIST_ADD(p, statement);
  }
}

static FunctionNode *finish_initializer(Parser *p, Initializer *initializer, const char *name) {
  FunctionNode *function = initializer->function;
  if (!function) return NULL;
  function->inferred_name = intern_ascii(p, name);
  function->end = previous_end(p);
  Surroundings outer = function_enter(p, function);
  reference_add(p, p->names.this_, NULL, function->start);
  uint32_t first = p->nodes.count;
  add_initializer_statements(p, &initializer->methods);
  add_initializer_statements(p, &initializer->fields);
  function->body->statements = list_finish(p, first);
  function_leave(p, &outer);
  return function;
}

// Members

static Node *parse_static_block_function(Parser *p) {
  FunctionHead head = {FUNCTION_STATIC_BLOCK, .start = current(p)->start};
  FunctionNode *function = function_node_new(p, p->trees, &head);
  function->inferred_name = intern_ascii(p, "<static_initializer>");
  Surroundings outer = function_enter(p, function);
  uint32_t first = p->nodes.count;
  advance(p);
  while (!take(p, TOKEN_RIGHT_BRACE)) LIST_ADD(p, parse_statement_or_declaration(p));
  function->body->statements = list_finish(p, first);
  function->end = previous_end(p);
  function_leave(p, &outer);
  return node_of_function(p, function);
}

// Queues a field or static block, and parses its value, if any, as part of the initializer.
static void add_field(Parser *p, OpenClass *class, Node *member, Node *(*parse_value)(Parser *)) {
  Initializer *initializer = initializer_for(p, class, member);
  VECTOR_PUSH(&initializer->fields, member);
  if (!parse_value) return;
  Surroundings outer = function_enter(p, initializer->function);
  member->property.value = parse_value(p);
  function_suspend(p, &outer);
}

static VariableKind private_kind(PropertyKind kind) {
  switch (kind) {
  case PROPERTY_METHOD: return VARIABLE_PRIVATE_METHOD;
  case PROPERTY_GETTER: return VARIABLE_PRIVATE_GETTER;
  case PROPERTY_SETTER: return VARIABLE_PRIVATE_SETTER;
  default: return VARIABLE_PRIVATE_FIELD;
  }
}

static bool completes_accessors(const Variable *variable, VariableKind kind, bool is_static) {
  return variable->is_static == is_static &&
         ((variable->kind == VARIABLE_PRIVATE_GETTER && kind == VARIABLE_PRIVATE_SETTER) ||
          (variable->kind == VARIABLE_PRIVATE_SETTER && kind == VARIABLE_PRIVATE_GETTER));
}

static void declare_private_name(Parser *p, const Node *member) {
  const Node *key = member->property.key;
  Name *name = key->reference.name;
  if (name_is(name, "#constructor"))
    FAIL_AT(p, key, "Classes may not have a field named '#constructor'");
  VariableKind kind = private_kind(member->op);
  bool is_static = member->flags & NODE_IS_STATIC;
  Variable *variable = name->binding;
  if (variable && variable->scope == p->scope && completes_accessors(variable, kind, is_static)) {
    variable->kind = VARIABLE_PRIVATE_ACCESSORS;
    return;
  }
  variable =
      declare_variable(p, &(Token){.name = name, .start = key->start, .end = key->end}, kind);
  variable->is_static = is_static;
  variable->is_captured = true;
  variable->ready_position = 0;
}

static void parse_field(Parser *p, OpenClass *class, Node *member) {
  member->op = PROPERTY_FIELD;
  if (property_is_named(member, "constructor"))
    FAIL_AT(p, member->property.key, "Classes may not have a field named 'constructor'");
  if (member->flags & NODE_IS_COMPUTED)
    member->property.storage = declare_hidden_in_context(p, p->scope);
  add_field(p, class, member, take(p, TOKEN_ASSIGN) ? parse_assignment : NULL);
  if (member->property.value) name_value_after_key(p, member);
  expect_semicolon(p);
}

static void parse_constructor(Parser *p, ClassNode *class, const Node *member, FunctionHead *head) {
  const Node *key = member->property.key;
  if (member->op != PROPERTY_METHOD) FAIL_AT(p, key, "Class constructor may not be an accessor");
  if (head->is_generator) FAIL_AT(p, key, "Class constructor may not be a generator");
  if (head->is_async) FAIL_AT(p, key, "Class constructor may not be an async method");
  if (class->constructor) FAIL_AT(p, key, "A class may only have one constructor");
  head->kind = class->heritage ? FUNCTION_DERIVED_CONSTRUCTOR : FUNCTION_BASE_CONSTRUCTOR;
  class->constructor = parse_function(p, head)->function;
}

static bool take_static_modifier(Parser *p) {
  if (!at(p, TOKEN_STATIC)) return false;
  TokenKind next = peek(p).kind;
  return (token_starts_key(next) || next == TOKEN_STAR || next == TOKEN_LEFT_BRACE) &&
         take(p, TOKEN_STATIC);
}

// Returns NULL for the constructor.
static Node *parse_member(Parser *p, OpenClass *class) {
  Node *member = node_new(p, NODE_PROPERTY, current(p)->start);
  bool is_static = take_static_modifier(p);
  if (is_static) member->flags |= NODE_IS_STATIC;
  if (is_static && at(p, TOKEN_LEFT_BRACE)) {
    member->op = PROPERTY_STATIC_BLOCK;
    add_field(p, class, member, parse_static_block_function);
    return node_finish(p, member);
  }
  FunctionHead head;
  bool is_method = parse_property_head(p, member, &head);
  bool is_private = member->property.key->kind == NODE_PRIVATE_NAME;
  if (is_private) declare_private_name(p, member);
  if (is_static && property_is_named(member, "prototype"))
    FAIL_AT(p, member->property.key, "Classes may not have a static property named 'prototype'");
  if (!is_method) {
    parse_field(p, class, member);
  } else if (!is_static && property_is_named(member, "constructor")) {
    parse_constructor(p, class->node, member, &head);
    return NULL;
  } else {
    parse_method(p, member, &head);
  }
  if (is_method && is_private) {
    member->property.storage = declare_hidden_in_context(p, p->scope);
    Initializer *initializer = initializer_for(p, class, member);
    VECTOR_PUSH(&initializer->methods, member);
  }
  return node_finish(p, member);
}

// Classes

static FunctionNode *default_constructor(Parser *p, bool is_derived, uint32_t start) {
  FunctionHead head = {.kind =
                           is_derived ? FUNCTION_DERIVED_CONSTRUCTOR : FUNCTION_BASE_CONSTRUCTOR};
  FunctionNode *function = function_node_new(p, p->trees, &head);
  function->position = start;
  function->is_default_constructor = true;
  Surroundings outer = function_enter(p, function);
  if (is_derived) {
    reference_add(p, p->names.constructor, NULL, start);
    reference_add(p, p->names.new_target, NULL, start);
  }
  function_leave(p, &outer);
  return function;
}

static void parse_class_body(Parser *p, ClassNode *node, uint32_t start) {
  OpenClass class = {.node = node};
  uint32_t first = p->nodes.count;
  p->scope->start = current(p)->start;
  expect(p, TOKEN_LEFT_BRACE);
  while (!take(p, TOKEN_RIGHT_BRACE)) {
    Node *member = take(p, TOKEN_SEMICOLON) ? NULL : parse_member(p, &class);
    if (member) LIST_ADD(p, member);
  }
  node->members = list_finish(p, first);
  node->instance_initializer =
      finish_initializer(p, &class.instance, "<instance_members_initializer>");
  node->static_initializer = finish_initializer(p, &class.statics, "<static_initializer>");
  if (node->instance_initializer)
    p->scope->instance_initializer = declare_hidden_in_context(p, p->scope);
  if (!node->constructor) node->constructor = default_constructor(p, node->heritage, start);
  if (!p->is_loading || node->constructor->is_default_constructor)
    node->constructor->this_assignment_count +=
        class.instance.fields.count + class.instance.methods.count;
}

static Node *parse_heritage(Parser *p) {
  CoverError earlier = p->cover;
  p->cover.message = NULL;
  Node *heritage = parse_enclosed(p, parse_left_hand_side);
  check_cover(p);
  p->cover = earlier;
  return heritage;
}

// Sets `name` to the class's name, if it has one.
static Node *parse_class(Parser *p, Token *name) {
  uint32_t height = nesting_enter(p);
  bool was_strict = p->in.is_strict;
  p->in.is_strict = true;
  Node *node = node_begin(p, NODE_CLASS);
  ClassNode *class = node->class_ = ARENA_NEW(p->trees, ClassNode);
  class->scope = scope_open(p, SCOPE_CLASS);
  if (!at(p, TOKEN_EXTENDS) && !at(p, TOKEN_LEFT_BRACE)) {
    *name = *current(p);
    class->variable = parse_binding_identifier(p, VARIABLE_CONST)->reference.variable;
  }
  if (take(p, TOKEN_EXTENDS)) class->heritage = parse_heritage(p);
  parse_class_body(p, class, node->start);
  node_finish(p, node);
  class->constructor->start = node->start;
  class->constructor->end = node->end;
  if (class->variable) class->constructor->name = class->variable->name;
  scope_close(p);
  p->in.is_strict = was_strict;
  nesting_leave(p, height);
  return node;
}

Node *parse_class_expression(Parser *p) { return parse_class(p, &(Token){0}); }

Node *parse_class_declaration(Parser *p, Name *default_name) {
  Token name = peek(p);
  if (!default_name && !token_is_identifier(name.kind)) fail_unexpected(p, &name);
  name.name = default_name;
  Node *value = parse_class(p, &name);
  if (name.name == default_name) name_value(value, intern_ascii(p, "default"));
  Node *target = initializing_reference(p, declare_variable(p, &name, VARIABLE_LET), &name);
  return declaration_of(p, target, value, value->start);
}
