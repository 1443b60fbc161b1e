// Starts the parser on a program or on one function's body, and words its errors.
#include "syntax/grammar.h"

#define SIZE_WITH(member) (offsetof(Node, member) + sizeof(((Node *)0)->member))

static const char *const commonjs_parameters[] = {"exports", "require", "module", "__filename",
                                                  "__dirname"};

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Woverride-init"
const uint8_t node_sizes[] = {
    [0 ... NODE_INITIALIZE_MEMBER] = SIZE_WITH(pair),
    [NODE_TEMPLATE] = SIZE_WITH(template_),
    [NODE_SUPER] = SIZE_WITH(super),
    [NODE_CALL... NODE_NATIVE_CALL] = SIZE_WITH(call),
    [NODE_CONDITIONAL] = SIZE_WITH(branch),
    [NODE_PROPERTY] = SIZE_WITH(property),
    [NODE_CASE] = SIZE_WITH(clause),
    [NODE_FUNCTION_DECLARATION] = SIZE_WITH(declared_function),
    [NODE_BLOCK] = SIZE_WITH(block),
    [NODE_IF] = SIZE_WITH(branch),
    [NODE_DO_WHILE... NODE_FOR_OF] = sizeof(Node), // `for` learns its kind late
    [NODE_WITH] = SIZE_WITH(with),
    [NODE_SWITCH] = SIZE_WITH(switch_),
    [NODE_TRY] = SIZE_WITH(try_),
};
#pragma GCC diagnostic pop

NodeList list_finish(Parser *p, uint32_t first) {
  uint32_t count = p->nodes.count - first;
  p->nodes.count = first;
  if (!count) return (NodeList){0};
  Node **items = ARENA_ARRAY(p->trees, Node *, count);
  for (uint32_t i = 0; i < count; i++) items[i] = p->nodes.items[first + i];
  return (NodeList){items, count};
}

Name *intern_ascii(Parser *p, const char *text) {
  return name_intern(&p->program->names, chars_of_ascii(text));
}

// Errors

const char *name_for_message(Parser *p, const Name *name) {
  enum { LONGEST = 60 };
  Text text = {0};
  text_add_chars(&text, chars_slice(name->chars, 0, MIN(name->chars.length, LONGEST)));
  if (name->chars.length > LONGEST) text_add(&text, "...");
  const char *copy = arena_strdup(p->trees, text_string(&text));
  text_free(&text);
  return copy;
}

static const char *describe_unexpected(const Parser *p, TokenKind kind) {
  switch (kind) {
  case TOKEN_END: return "Unexpected end of input";
  case TOKEN_NUMBER:
  case TOKEN_BIGINT: return "Unexpected number";
  case TOKEN_STRING: return "Unexpected string";
  case TOKEN_TEMPLATE: return "Unexpected template string";
  case TOKEN_ESCAPED_KEYWORD: return "Keyword must not contain escaped characters";
  case TOKEN_AWAIT:
  case TOKEN_ENUM: return "Unexpected reserved word";
  case TOKEN_YIELD ... TOKEN_PUBLIC:
    return p->in.is_strict ? "Unexpected strict mode reserved word" : NULL;
  default: return NULL;
  }
}

void fail_unexpected(Parser *p, const Token *token) {
  const char *message = describe_unexpected(p, token->kind);
  if (message) FAIL_AT(p, token, "%s", message);
  if (token_is_identifier(token->kind) || token->kind == TOKEN_PRIVATE_NAME)
    FAIL_AT(p, token, "Unexpected identifier '%s'", name_for_message(p, token->name));
  FAIL_AT(p, token, "Unexpected token '%s'", token_info[token->kind].text);
}

void fail_too_deep(Parser *p) {
  CHECK(p->lexer.error);
  p->lexer.error->is_too_deep = true;
  FAIL(p, "Maximum call stack size exceeded");
}

void expect_semicolon(Parser *p) {
  if (take(p, TOKEN_SEMICOLON)) return;
  if (current(p)->follows_newline || at(p, TOKEN_RIGHT_BRACE) || at(p, TOKEN_END)) return;
  const LexerState *state = &p->lexer.at;
  if (state->previous_kind == TOKEN_AWAIT)
    lexer_fail(&p->lexer, state->previous_start, state->previous_end,
               "await is only valid in async functions and the top level bodies of modules");
  fail_unexpected(p, current(p));
}

// Programs

static void declare_commonjs_parameters(Parser *p, FunctionNode *function) {
  uint32_t first = p->nodes.count;
  for (uint32_t i = 0; i < COUNT_OF(commonjs_parameters); i++) {
    Token token = {.name = intern_ascii(p, commonjs_parameters[i])};
    LIST_ADD(p, initializing_reference(p, declare_variable(p, &token, VARIABLE_PARAMETER), &token));
  }
  function->body->parameters = list_finish(p, first);
  function->length = function->parameter_count = COUNT_OF(commonjs_parameters);
}

static FunctionNode *parse_top_level(Parser *p, SyntaxFunctionKind kind) {
  FunctionNode *root = function_node_new(p, &p->program->arena, &(FunctionHead){.kind = kind});
  root->position = 0;
  root->end = p->lexer.source.length;
  Surroundings outer = function_enter(p, root);
  if (kind == FUNCTION_NORMAL) declare_commonjs_parameters(p, root);
  if (kind == FUNCTION_MODULE)
    parse_module_items(p);
  else
    parse_body_statements(p, TOKEN_END);
  root->body->statements = list_finish(p, 0);
  function_leave(p, &outer);
  return root;
}

static FunctionNode *parse_dynamic_function(Parser *p) {
  FunctionHead head = {.kind = FUNCTION_NORMAL, .is_async = take(p, TOKEN_ASYNC)};
  expect(p, TOKEN_FUNCTION);
  head.is_generator = take(p, TOKEN_STAR);
  Name *name = current(p)->name;
  expect(p, TOKEN_IDENTIFIER);
  FunctionNode *root = function_node_new(p, &p->program->arena, &head);
  p->program->root = root;
  root->name = name;
  Surroundings outer = function_enter(p, root);
  parse_function_contents(p);
  function_leave(p, &outer);
  if (!at(p, TOKEN_END)) fail_unexpected(p, current(p));
  return root;
}

static FunctionNode *parse_root(Parser *p) {
  switch (p->program->options.goal) {
  case PARSE_SCRIPT: return parse_top_level(p, FUNCTION_SCRIPT);
  case PARSE_MODULE: return parse_top_level(p, FUNCTION_MODULE);
  case PARSE_EVAL: return parse_top_level(p, FUNCTION_EVAL);
  case PARSE_COMMONJS: return parse_top_level(p, FUNCTION_NORMAL);
  case PARSE_DYNAMIC_FUNCTION: return parse_dynamic_function(p);
  }
  UNREACHABLE();
}

static void stand_in_scope(Parser *p, Scope *scope, bool is_strict) {
  p->scope = scope;
  p->in = (Surroundings){.receiver = scope_receiver(scope), .is_strict = is_strict};
}

static Parser *parser_new(Program *program) {
  Parser *p = ARENA_NEW(&program->arena, Parser);
  p->program = program;
  p->trees = &program->trees;
  lexer_init(&p->lexer, program->source, &program->names);
  p->lexer.allows_html_comments = program->options.goal != PARSE_MODULE;
  p->names.empty = intern_ascii(p, "");
  p->names.this_ = intern_ascii(p, "this");
  p->names.arguments = intern_ascii(p, "arguments");
  p->names.new_target = intern_ascii(p, "new.target");
  p->names.home_object = intern_ascii(p, ".home_object");
  p->names.constructor = intern_ascii(p, ".constructor");
  p->names.hidden = intern_ascii(p, ".hidden");
  return p;
}

static Program *program_new(Chars source, const ParseOptions *options) {
  Program *program = xcalloc(1, sizeof *program);
  program->source = source;
  program->options = *options;
  program->names.arena = &program->arena;
  program->requests.arena = program->imports.arena = program->exports.arena = &program->arena;
  program->parser = parser_new(program);
  return program;
}

static bool run_first_pass(Parser *p) {
  if (setjmp(p->lexer.on_error)) return false;
  const ParseOptions *options = &p->program->options;
  stand_in_scope(p, options->eval_scope, options->is_strict || options->goal == PARSE_MODULE);
  lexer_start(&p->lexer);
  p->program->root = parse_root(p);
  resolve_in_closed_scopes(p, options->eval_scope);
  return true;
}

Program *parser_parse(Chars source, const ParseOptions *options, ParseError *error) {
  Program *program = program_new(source, options);
  Parser *p = program->parser;
  *error = (ParseError){0};
  p->lexer.error = error;
  if (!run_first_pass(p)) {
    program_free(program);
    return NULL;
  }
  p->lexer.error = NULL;
  p->is_loading = true;
  return program;
}

FunctionBody *parser_load_body(FunctionNode *function) {
  if (function->body) return function->body;
  Parser *p = function->program->parser;
  stand_in_scope(p, function->outer_scope, function->is_strict);
  p->in.allows_in = function->summary->allows_in;
  p->height = 0;
  lexer_seek(&p->lexer, function->position);
  Surroundings outer = function_enter(p, function);
  parse_function_contents(p);
  function_leave(p, &outer);
  resolve_in_closed_scopes(p, function->outer_scope);
  return function->body;
}

void program_free(Program *program) {
  Parser *p = program->parser;
  lexer_free(&p->lexer);
  VECTOR_FREE(&p->nodes);
  VECTOR_FREE(&p->references);
  VECTOR_FREE(&p->declared_functions);
  VECTOR_FREE(&p->hoisted_functions);
  map_free(&p->functions);
  map_free(&p->known_arrows);
  map_free(&p->export_names);
  name_table_free(&program->names);
  arena_free(&program->trees);
  arena_free(&program->arena);
  free(program);
}
