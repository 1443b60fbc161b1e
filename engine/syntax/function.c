// Functions: their parameters, their bodies, and the scopes around both.
#include "syntax/grammar.h"

// Entering and leaving

FunctionNode *function_node_new(Parser *p, Arena *arena, const FunctionHead *head) {
  FunctionNode *function = ARENA_NEW(arena, FunctionNode);
  function->program = p->program;
  function->outer_scope = p->scope;
  function->kind = head->kind;
  function->name = head->name.name ? head->name.name : p->names.empty;
  function->start = head->start;
  function->position = current(p)->start;
  function->is_strict = p->in.is_strict;
  function->is_async = head->is_async;
  function->is_generator = head->is_generator;
  function->is_declaration = head->is_declaration;
  function->is_named_expression = head->name.name && !head->is_declaration;
  function->has_simple_parameters = true;
  return function;
}

Node *node_of_function(Parser *p, FunctionNode *function) {
  Node *node = node_new(p, NODE_FUNCTION, function->start);
  node->function = function;
  return node_finish(p, node);
}

static ScopeKind scope_kind_of(const FunctionNode *function) {
  switch (function->kind) {
  case FUNCTION_SCRIPT: return SCOPE_SCRIPT;
  case FUNCTION_MODULE: return SCOPE_MODULE;
  case FUNCTION_EVAL: return SCOPE_EVAL;
  default: return SCOPE_FUNCTION;
  }
}

static void reserve_words_for_body(Parser *p, const FunctionNode *function) {
  p->in.reserves_yield = function->is_generator;
  p->in.reserves_await = function->is_async || function->kind == FUNCTION_STATIC_BLOCK ||
                         p->program->options.goal == PARSE_MODULE;
}

Surroundings function_enter(Parser *p, FunctionNode *function) {
  Surroundings outer = p->in;
  bool is_arrow = function->kind == FUNCTION_ARROW;
  p->in = (Surroundings){
      .function = function,
      .receiver = function_has_own_this(function) ? function : outer.receiver,
      .is_strict = function->is_strict,
      .allows_in = !is_arrow || outer.allows_in,
  };
  reserve_words_for_body(p, function);
  if (is_arrow) { // its parameters still belong to the code around it
    p->in.reserves_await |= outer.reserves_await;
    p->in.reserves_yield = outer.reserves_yield;
  }
  if (function->body) {
    scope_reopen(p, function->body->scope);
  } else {
    function->body = ARENA_NEW(p->trees, FunctionBody);
    function->body->scope = scope_open(p, scope_kind_of(function));
  }
  if (function->home_scope) p->scope->outer = function->home_scope;
  p->in.var_scope = p->scope;
  return outer;
}

void function_suspend(Parser *p, const Surroundings *outer) {
  scope_close(p);
  p->scope = p->in.function->outer_scope;
  p->in = *outer;
}

void function_leave(Parser *p, const Surroundings *outer) {
  FunctionNode *function = p->in.function;
  function_suspend(p, outer);
  allocate_variables(function);
}

// Parameters

static void add_parameter(Parser *p, FunctionNode *function, bool *counts_to_length) {
  Variable *last = p->scope->last_variable;
  bool is_rest = at(p, TOKEN_ELLIPSIS);
  Node *parameter = is_rest ? parse_binding_rest(p, VARIABLE_PARAMETER)
                            : parse_binding_element(p, VARIABLE_PARAMETER);
  LIST_ADD(p, parameter);
  end_dead_zones(p, last);
  if (parameter->kind != NODE_IDENTIFIER) function->has_simple_parameters = false;
  if (is_rest || parameter->kind == NODE_ASSIGN) *counts_to_length = false;
  function->has_rest_parameter = is_rest;
  function->parameter_count += !is_rest;
  function->length += *counts_to_length;
  if (is_rest && at(p, TOKEN_COMMA)) FAIL(p, "Rest parameter must be last formal parameter");
  if (function->parameter_count > SYNTAX_MAX_ARGUMENTS)
    FAIL(p, "Too many parameters in function definition (only %d allowed)", SYNTAX_MAX_ARGUMENTS);
}

static void close_parameter_list(Parser *p, const FunctionNode *function) {
  if (!at(p, TOKEN_RIGHT_PAREN) && function->kind == FUNCTION_ARROW)
    FAIL(p, "Malformed arrow function parameter list");
  if (!at(p, TOKEN_RIGHT_PAREN)) FAIL(p, "missing ) after formal parameters");
  const Program *program = p->program;
  if (function == program->root && current(p)->start != program->options.parameters_end)
    FAIL(p, "Arg string terminates parameters early");
  advance(p);
}

static void parse_parameters(Parser *p, FunctionNode *function) {
  uint32_t first = p->nodes.count;
  bool counts_to_length = true;
  function->length = function->parameter_count = 0;
  p->in.in_parameters = true;
  if (function->kind == FUNCTION_ARROW && !at(p, TOKEN_LEFT_PAREN)) {
    if (!token_is_identifier(current(p)->kind)) FAIL(p, "Malformed arrow function parameter list");
    add_parameter(p, function, &counts_to_length);
  } else {
    expect(p, TOKEN_LEFT_PAREN);
    while (!at(p, TOKEN_RIGHT_PAREN)) {
      add_parameter(p, function, &counts_to_length);
      if (!take(p, TOKEN_COMMA)) break;
    }
    close_parameter_list(p, function);
  }
  p->in.in_parameters = false;
  function->body->parameters = list_finish(p, first);
}

static void check_accessor_parameters(Parser *p, const FunctionNode *function) {
  Token list = {.start = function->position, .end = previous_end(p)};
  uint32_t count = function->body->parameters.count;
  if (function->kind == FUNCTION_GETTER && count != 0)
    FAIL_AT(p, &list, "Getter must not have any formal parameters.");
  if (function->kind == FUNCTION_SETTER && count != 1)
    FAIL_AT(p, &list, "Setter must have exactly one formal parameter.");
  if (function->kind == FUNCTION_SETTER && function->has_rest_parameter)
    FAIL_AT(p, &list, "Setter function argument must not be a rest parameter");
}

// Simple parameters have their values from the start. Others are initialized in turn, like `let`s.
static void settle_parameter_kinds(const FunctionNode *function) {
  SCOPE_EACH_VARIABLE(variable, function->body->scope) {
    if (variable->kind != VARIABLE_PARAMETER) continue;
    if (function->has_simple_parameters)
      variable->ready_position = 0;
    else
      variable->kind = VARIABLE_LET;
  }
}

// A directive in the body makes the parameters strict after the fact.
static void check_parameters_after_body(Parser *p, const FunctionNode *function, bool was_strict) {
  const Token *duplicate = &p->in.duplicate_parameter;
  if (duplicate->name && (function->is_strict || function->kind != FUNCTION_NORMAL ||
                          !function->has_simple_parameters))
    FAIL_AT(p, duplicate, "Duplicate parameter name not allowed in this context");
  if (was_strict || !function->is_strict) return;
  NODE_EACH(parameter, function->body->parameters) {
    Name *name = parameter->reference.name;
    check_strict_binding_name(p, &(Token){.kind = name->token,
                                          .name = name,
                                          .start = parameter->start,
                                          .end = parameter->end});
  }
}

// Bodies

static void parse_arrow_sign(Parser *p) {
  if (!at(p, TOKEN_ARROW)) FAIL(p, "Malformed arrow function parameter list");
  if (current(p)->follows_newline) fail_unexpected(p, current(p));
  advance(p);
}

static void parse_body(Parser *p, FunctionNode *function) {
  uint32_t first = p->nodes.count;
  function->has_expression_body = function->kind == FUNCTION_ARROW && !at(p, TOKEN_LEFT_BRACE);
  if (function->has_expression_body) {
    Node *statement = node_new(p, NODE_RETURN, current(p)->start);
    statement->operand = parse_assignment(p);
    LIST_ADD(p, node_finish(p, statement));
  } else {
    p->in.allows_in = true;
    expect(p, TOKEN_LEFT_BRACE);
    parse_body_statements(p, TOKEN_RIGHT_BRACE);
    advance(p);
  }
  function->body->statements = list_finish(p, first);
}

void parse_function_contents(Parser *p) {
  FunctionNode *function = p->in.function;
  bool was_strict = function->is_strict;
  parse_parameters(p, function);
  check_accessor_parameters(p, function);
  settle_parameter_kinds(function);
  if (function->kind == FUNCTION_ARROW) parse_arrow_sign(p);
  reserve_words_for_body(p, function);
  if (!function->has_simple_parameters)
    p->in.var_scope = function->body->body_scope = scope_open(p, SCOPE_BODY);
  parse_body(p, function);
  if (!p->is_loading) function->end = previous_end(p);
  check_parameters_after_body(p, function, was_strict);
  if (!function->has_simple_parameters) scope_close(p);
}

// Whole functions

Node *parse_function(Parser *p, const FunctionHead *head) {
  FunctionNode *function = summary_skip_function(p);
  if (function) return node_of_function(p, function);
  // A function in parentheses is most likely called at once, so its tree is worth keeping.
  bool is_grouped = p->group_content == head->start;
  uint32_t height = nesting_enter(p), first_reference = p->references.count;
  function = function_node_new(p, &p->program->arena, head);
  Arena before_tree = *p->trees;
  Surroundings outer = function_enter(p, function);
  parse_function_contents(p);
  if (head->name.name && function->is_strict) check_strict_binding_name(p, &head->name);
  function_leave(p, &outer);
  nesting_leave(p, height);
  bool drops_tree = !is_grouped && !at(p, TOKEN_LEFT_PAREN);
  summary_record(p, function, first_reference, drops_tree);
  if (drops_tree) {
    function->body = NULL;
    arena_rewind(p->trees, &before_tree);
  }
  return node_of_function(p, function);
}

bool starts_async_function(Parser *p) {
  if (!at(p, TOKEN_ASYNC)) return false;
  Token next = peek(p);
  return next.kind == TOKEN_FUNCTION && !next.follows_newline;
}

// Up to the parameters.
static FunctionHead parse_function_head(Parser *p, bool is_declaration) {
  FunctionHead head = {FUNCTION_NORMAL, .is_declaration = is_declaration,
                       .start = current(p)->start};
  head.is_async = take(p, TOKEN_ASYNC);
  advance(p);
  head.is_generator = take(p, TOKEN_STAR);
  if (at(p, TOKEN_LEFT_PAREN)) return head;
  // An expression's name is bound inside it, so its own kind decides which words are reserved.
  Surroundings outer = p->in;
  if (!is_declaration) {
    p->in.reserves_yield = head.is_generator;
    p->in.reserves_await = head.is_async || p->program->options.goal == PARSE_MODULE;
  }
  head.name = *current(p);
  check_binding_name(p, &head.name);
  p->in = outer;
  advance(p);
  return head;
}

Node *parse_function_expression(Parser *p) {
  FunctionHead head = parse_function_head(p, false);
  return parse_function(p, &head);
}

Node *parse_function_declaration(Parser *p, Name *default_name) {
  FunctionHead head = parse_function_head(p, true);
  if (!head.name.name && !default_name) FAIL(p, "Function statements require a function name");
  Node *node = node_new(p, NODE_FUNCTION_DECLARATION, head.start);
  FunctionNode *function = node->declared_function.function = parse_function(p, &head)->function;
  if (!head.name.name) {
    head.name.name = default_name;
    function->name = intern_ascii(p, "default");
  }
  declare_function(p, node, &head.name);
  return node_finish(p, node);
}

Node *parse_arrow(Parser *p) {
  FunctionHead head = {FUNCTION_ARROW, .start = current(p)->start};
  if (at(p, TOKEN_ASYNC) && peek(p).kind != TOKEN_ARROW) {
    advance(p);
    if (current(p)->follows_newline) FAIL(p, "Malformed arrow function parameter list");
    head.is_async = true;
  }
  p->arrow_count++;
  return parse_function(p, &head);
}
